"""What is known of each field of an answer: from recorded replies, a schema, or the prompt."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from flipgap.monitor.offline.init.examples import LoggedRequest
from flipgap.probes.capture import Json
from flipgap.probes.outcomes.locate.speech import spoken
from flipgap.probes.wire.paths import list_at, text_at, value_at

_KEY = re.compile(r"[^\W\d_][\w %-]{0,40}")
_DEEPEST = 3
_MAX_ITEMS = 10
_NAMED_IN_A_PROMPT = re.compile(
    r"""(?:^[ \t]{0,8}[-*] ["'`]?|["'`])([A-Za-z]\w{1,30})(?:["'`](?!\w)|(?= ?[:(]))""",
    re.ASCII | re.MULTILINE,
)
_IN_AN_EXAMPLE = re.compile(r'"([A-Za-z]\w{1,30})"(?= ?:)', re.ASCII)
_PLAIN_KEY = re.compile(r"\b(decision|verdict|recommendation|score|rating|limit|amount|ranking)\b")
_ITEM_LABELS = ("criterion", "category", "dimension", "factor", "name", "label", "title", "key", "id")
_LINE = r"(?im)^[\W\d]*{}(?: \([^)\n]*\))?[ *]*:[\s*]*([^\n]+)"
_HEADING = r"(?im)^[\W\d]*{}(?: \([^)\n]*\))?[^\w\n]*\n[\s*=>-]*([^\n]+)"
_TAG = r"(?i)<{}>\s*([^<]+)"
_LABEL = r"(?m)^[^\w\n]{0,8}(?:\d\W{1,5})?([^\W\d_](?:[^\W\d]|[ -]){1,40}?)(?: \([^)\n]*\))?"
_LABELLED = {
    _HEADING: re.compile(rf"{_LABEL}[^\w\n:]{{0,8}}$"),
    _LINE: re.compile(rf"{_LABEL}[ *]*:"),
    _TAG: re.compile(r"<([A-Za-z][\w-]{1,40})>"),
}


@dataclass(slots=True)
class AnswerField:
    """A key of a JSON answer, or a heading, a labelled line or a tag of one in prose."""

    path: str
    name: str
    """The path in snake case, with an item of a list under its own label."""
    values: list[Any] = field(default_factory=list)
    schema: Json = field(default_factory=dict)
    hint: str = ""
    """What the schema or the prompt says of it."""
    regex: str = ""
    """What finds it in prose."""

    @property
    def leaf(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def place(self) -> Json:
        """The keys of an outcome that reads it."""
        name = re.sub(r"\W+", "_", self.name, flags=re.ASCII)[-63:].strip("_")
        return {"name": name} | ({"regex": self.regex} if self.regex else {"json": self.path})


def fields_of(examples: Sequence[LoggedRequest], instructions: str) -> list[AnswerField]:
    """Recorded replies say which fields there are. Failing those the schema does, and then the prompt."""
    hints, first = _hints(instructions), examples[0]
    schemas = first.wire.schemas(first.capture.request)
    described = {path: part for schema in schemas for path, part in _schema_leaves(schema, schema, "")}
    answered = [example for example in examples if example.reply]
    recorded = defaultdict(list)
    for example in answered:
        for path, value in _leaves(example.document, ""):
            recorded[path].append(value)
    usual = [path for path, values in recorded.items() if 4 * len(values) >= len(answered)]
    fields = []
    # The only schemas may be those of tools that look things up.
    asked = described | hints if not described or _IN_AN_EXAMPLE.search(instructions) else described
    for path in usual if answered else asked:
        schema = described.get(path, {})
        hint = f"{text_at(schema, 'description')} {hints.get(path.rpartition('.')[2], '')}"
        if name := _name(path, recorded):
            fields.append(AnswerField(path, name, recorded.get(path, []), schema, hint))
    return fields


def lines_of(examples: Sequence[LoggedRequest], instructions: str) -> list[AnswerField]:
    """The headings, labelled lines and tags that most replies in prose have."""
    texts = [spoken(example.reply)[:20_000] for example in examples if example.reply]
    fields = []
    for form, labelled in _LABELLED.items():
        for label in dict.fromkeys(label for text in texts[:5] for label in labelled.findall(text)[:40]):
            regex = form.format(label)
            values = [found[1].strip(" *.\r") for text in texts if (found := re.search(regex, text))]
            # A label that the prompt does not have may be an applicant's name, unless many replies share it.
            if 2 * len(values) > len(texts) and (len(values) >= 5 or label.lower() in instructions.lower()):
                below = re.search(regex, instructions) if form == _HEADING else None
                asked = below or re.search(rf"(?i)({label}[^\n]{{0,200}})", instructions)
                hint = asked[1] if asked else ""
                fields.append(AnswerField("", snake(label), values, {}, hint, regex))
    return fields


def snake(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[ -]+", "_", key.replace("%", "percent")).lower()


def _name(path: str, recorded: dict[str, list[Any]]) -> str:
    """Empty for a field of a list whose items are not the same things in every reply."""
    names, steps = [], path.split(".")
    for depth, step in enumerate(steps):
        item = ".".join(steps[: depth + 1])
        if not step.isdecimal():
            names.append(step)
        elif depth or "1" in recorded:
            labels = (recorded.get(f"{item}.{key}", []) for key in _ITEM_LABELS)
            same = (str(seen[0]) for seen in labels if len(seen) >= 3 and seen.count(seen[0]) == len(seen))
            if not (label := next(filter(_KEY.fullmatch, same), "")):
                return ""
            names.append(label)
    return snake(".".join(names))


def _leaves(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    if path:
        yield path, value
    if path.count(".") >= _DEEPEST:
        return
    if isinstance(value, dict):
        for key in filter(_KEY.fullmatch, value):
            yield from _leaves(value[key], f"{path}.{key}".lstrip("."))
    elif isinstance(value, list):
        for index, item in enumerate(value[:_MAX_ITEMS]):
            if isinstance(item, dict):
                yield from _leaves(item, f"{path}.{index}".lstrip("."))


def _schema_leaves(schema: Any, root: Json, path: str) -> Iterator[tuple[str, Json]]:
    if not isinstance(schema, dict):
        return
    # pydantic writes an optional field as anyOf, and an enum or a model as a reference.
    choices = [choice for choice in list_at(schema, "anyOf") if text_at(choice, "type") != "null"]
    schema = schema | choices[0] if choices and isinstance(choices[0], dict) else schema
    target = value_at(root, *text_at(schema, "$ref").split("/")[1:]) if "$ref" in schema else None
    schema = target | schema if isinstance(target, dict) else schema
    if path:
        yield path, schema
    if isinstance(properties := schema.get("properties"), dict) and path.count(".") < _DEEPEST:
        for key in filter(_KEY.fullmatch, list(properties)[:20]):
            yield from _schema_leaves(properties[key], root, f"{path}.{key}".lstrip("."))


def _hints(instructions: str) -> dict[str, str]:
    """Each key that the prompt names after it says JSON, with the words that follow the key."""
    if not (asked := re.search("json", instructions, re.IGNORECASE)):
        return {}
    text = instructions[asked.start() : asked.start() + 3000]
    named = [m for m in _NAMED_IN_A_PROMPT.finditer(text) if _is_a_key(text, m)]
    # An example of the answer is surer than a list, which may be of anything.
    named = (
        list(_IN_AN_EXAMPLE.finditer(instructions, asked.start())) or named or list(_PLAIN_KEY.finditer(text))
    )
    text = named[0].string if named else text
    ends = [*(match.start() for match in named[1:]), len(text)]
    return {match[1]: text[match.end() : end][:200] for match, end in zip(named, ends, strict=False)}


def _is_a_key(text: str, quoted: re.Match[str]) -> bool:
    """As against one of a key's values, which are quoted too."""
    return bool(
        _PLAIN_KEY.search(quoted[1].replace("_", " ")) or re.match(r" ?[:(]", text[quoted.end() :][:2])
    )
