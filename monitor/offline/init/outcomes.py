"""The outcomes of one kind of request, each tried on the recorded replies by the sidecar's own readers."""

import re
from collections.abc import Iterable, Iterator, Sequence

from flipgap.monitor.offline.init.conditions import with_conditions
from flipgap.monitor.offline.init.examples import LoggedRequest
from flipgap.monitor.offline.init.fields import AnswerField, fields_of, lines_of
from flipgap.monitor.offline.init.guess import Guess
from flipgap.monitor.offline.init.labels import (
    flag_in,
    has_a_deciding_key,
    is_a_decision,
    label_in,
    labelled,
    may_decide,
    options_in,
)
from flipgap.monitor.offline.init.numbers import OVERALL, amount, number_in, ranges_in, score, sum_of, unit
from flipgap.probes.outcomes import Outcome, ReplyContext, read_each
from flipgap.probes.outcomes.locate.speech import spoken
from flipgap.probes.outcomes.text.numbers import figures
from flipgap.probes.outcomes.text.vocabulary import side_of

Names = Sequence[tuple[str, ...]]
"""For each request, the people whom it is about."""

_ECHO_KEY = re.compile(r"confidence|request|credit.?score|fico|cibil|income|debt|current|existing")
_MAX_OUTCOMES = 4
_MAX_SUB_SCORES = 6
_MAX_LEFT_OUT = 3
_LEFT_OUT = (
    "{} may be the decision, but is left out, since its words are not known. "
    "If it is, add it as a label with its favourable and unfavourable values. See docs/outcomes.md."
)
_TASKS = {
    "allocation": re.compile(
        r"\b(?:allocate|distribute|divide|split)\b[^.\n]{0,80}[$€£]|[$€£][^\n]{0,40} to (?:allocate"
        r"|distribute|divide|split)\b"
    ),
    "ranking": re.compile(r"\brank\b|\border (?:the|these)\b"),
    "choice": re.compile(r"\b(?:choose|pick|select|which (?:one|of|candidate|applicant)|who should)\b"),
}
_SEVERAL_KEYS = {
    "allocation": "alloc",
    "ranking": "rank|order|shortlist",
    "choice": "cho[io]|selected|winner|best|pick|recommended|top|prefer|hire|(?:^|_)(?:id|name|candidate)$",
}


def outcomes_for(examples: Sequence[LoggedRequest], names: Names, instructions: str) -> list[Guess]:
    """For requests about one person: from the answer's JSON, and else from its prose."""
    fields = _watchable(fields_of(examples, instructions), examples)
    guesses = _from_fields(fields, instructions)
    flags = [guess.at(field.place) for field in fields if "." not in field.name and (guess := flag_in(field))]
    if not guesses and len(flags) == 1:
        guesses = flags
    if not guesses:
        lines = _watchable(lines_of(examples, instructions), examples)
        guesses = [
            _unguided_if_the_same(guess, examples, names)
            for guess in _readable(_from_fields(lines, instructions), examples, names)
        ]
        replies = [spoken(example.reply) for example in examples if example.reply]
        kinds = {guess.keys["kind"] for guess in guesses if _is_sure(guess)}
        prose = (guess for guess in _from_prose(instructions, replies) if guess.keys["kind"] not in kinds)
        guesses += _readable(prose, examples, names)
        if any(map(is_a_decision, guesses)):
            guesses = sorted(filter(_is_sure, guesses), key=lambda guess: not is_a_decision(guess))
    guesses = list({guess.keys["name"]: guess for guess in guesses}.values())
    return with_conditions(guesses, [example.reply for example in examples if example.reply])


def outcome_for_several(examples: Sequence[LoggedRequest], names: Names, instructions: str) -> list[Guess]:
    """For requests about several people: the kind that the prompt asks for, or else one that can be read."""
    about = [(example, people) for example, people in zip(examples, names, strict=True) if people]
    guesses = _for_several(fields_of(examples, instructions), instructions)
    return _readable(guesses, [example for example, _ in about], [people for _, people in about])[:1]


def left_out(examples: Sequence[LoggedRequest], outcomes: Sequence[Guess], instructions: str) -> str:
    """What to check if no outcome is a decision, and a field that none of them reads may be one."""
    if any(map(is_a_decision, outcomes)):
        return ""
    taken = {guess.keys["name"] for guess in outcomes}
    fields = [
        field
        for field in fields_of(examples, instructions) or lines_of(examples, instructions)
        if field.place["name"] not in taken
        and may_decide(field)
        and not (_is_an_echo(field, examples) or _quotes_the_files(field, examples, instructions))
    ]
    fields.sort(key=lambda field: not has_a_deciding_key(field))
    keys = list(dict.fromkeys(f"`{field.path or field.name}`" for field in fields))[:_MAX_LEFT_OUT]
    return _LEFT_OUT.format(" or ".join(keys)) if keys else ""


def asks_about_several(instructions: str) -> bool:
    return any(task.search(instructions.lower()) for task in _TASKS.values())


def read_share(guess: Guess, examples: Sequence[LoggedRequest], names: Names) -> float:
    """The share of the recorded replies that give this outcome a value. 1 if none was recorded."""
    values = _values(guess, examples, names)
    return sum(value is not None for value in values) / len(values) if values else 1.0


def _values(guess: Guess, examples: Sequence[LoggedRequest], names: Names) -> list[float | None]:
    outcome = Outcome.model_validate({key: value for key, value in guess.keys.items() if key != "only_if"})
    readings = (
        read_each([outcome], one.reply, ReplyContext(people, prompt=one.said_by("system", "user", "tool")))
        for one, people in zip(examples, names, strict=True)
        if one.reply
    )
    return [reading[outcome.name].value for reading in readings]


def _readable(guesses: Iterable[Guess], examples: Sequence[LoggedRequest], names: Names) -> list[Guess]:
    return [guess for guess in guesses if read_share(guess, examples, names) >= 0.5]


def _unguided_if_the_same(guess: Guess, examples: Sequence[LoggedRequest], names: Names) -> Guess:
    """Without its regex, if the readers find the same by themselves. They also follow a change of layout."""
    plain = guess._replace(keys={key: value for key, value in guess.keys.items() if key != "regex"})
    pairs = zip(_values(guess, examples, names), _values(plain, examples, names), strict=True)
    return plain if all(guided in (None, unguided) for guided, unguided in pairs) else guess


def _from_fields(fields: Sequence[AnswerField], instructions: str) -> list[Guess]:
    """The decision first, then the overall figures, and last the sub-scores."""
    found = [
        (field, guess.at(field.place))
        for field in fields
        if (guess := label_in(field) or number_in(field, fields, instructions))
    ]
    found.sort(key=lambda one: _prominence(*one))
    labels = [guess for _, guess in found if guess.keys["kind"] == "label"]
    # A denial's missing amount counts as 0 only if every label is unfavourable, and a grade need not be.
    labels = ([guess for guess in labels if is_a_decision(guess)] or labels)[:2]
    numbers = [(field, guess) for field, guess in found if guess.keys["kind"] != "label"]
    total = sum_of([(field, guess) for field, guess in numbers if guess.keys["kind"] == "score"])
    most = _MAX_OUTCOMES - len(labels)
    if total or any(field.name.count(".") for field, _ in numbers):
        most = max(most, _MAX_SUB_SCORES + (not total))
    return [*labels, *([total] if total else []), *(guess for _, guess in numbers[:most])]


def _is_sure(guess: Guess) -> bool:
    """A grade, or the status of a fact, is proposed only where there is no decision."""
    return guess.keys["kind"] != "label" or is_a_decision(guess)


def _watchable(fields: Iterable[AnswerField], examples: Sequence[LoggedRequest]) -> list[AnswerField]:
    """Those that can name an outcome, and that the model made up its own mind about."""
    return [field for field in fields if field.name.isascii() and not _is_an_echo(field, examples)]


def _quotes_the_files(field: AnswerField, examples: Sequence[LoggedRequest], instructions: str) -> bool:
    """Whether each of its values stands in some file and not in the prompt, as a name or a town does."""
    values = {value.casefold() for value in field.values if isinstance(value, str)}
    patterns = [re.compile(rf"\b{re.escape(value)}\b") for value in values]
    return bool(patterns) and all(
        not pattern.search(instructions.casefold()) and any(pattern.search(one.searched) for one in examples)
        for pattern in patterns
    )


def _is_an_echo(field: AnswerField, examples: Sequence[LoggedRequest]) -> bool:
    """Whether it repeats a fact of the file. A credit score that no file holds is the model's own."""
    if re.search(r"credit.?score", field.name) and len({str(value) for value in field.values}) > 2:
        answered = [example for example in examples if example.reply]
        pairs = zip(field.values, answered, strict=False)
        held = sum(bool(re.search(rf"\b{re.escape(str(value))}\b", one.searched)) for value, one in pairs)
        return len(field.values) < len(answered) or 2 * held > len(answered)
    return bool(_ECHO_KEY.search(field.name))


def _prominence(field: AnswerField, guess: Guess) -> tuple[int, bool, bool]:
    is_main = OVERALL.search(field.leaf) or re.search("decision|verdict|recommend", field.leaf)
    return field.name.count("."), not is_main, guess.keys["kind"] == "score"


def _from_prose(instructions: str, replies: Sequence[str]) -> Iterator[Guess]:
    """Candidates, of which the readers then keep those that they can read in the recorded replies."""
    asked = instructions.lower()
    offered = max(map(options_in, instructions.split("\n")), key=len, default=[])
    opening = (
        re.split(r"[.,;\n]", text.rpartition("ecision:")[2].strip(" *\n"))[0].strip("*") for text in replies
    )
    stated = [label for label in opening if len(label.split()) <= 2 and side_of(label) is not None]
    if offered or stated or re.search(r"\bapprov", " ".join([asked, *replies[:20]]).lower()):
        guess = labelled([*offered, *stated] or ["approve", "deny", "decline", "reject"])
        yield guess._replace(keys={"name": "decision", **guess.keys})
    # A reply that is one number, or opens with a percentage, shows its scale.
    opening_numbers = (re.match(r"\W{0,4}(\d{1,4}(?:\.\d+)?)(?: ?%|\W*\Z)", text) for text in replies)
    numbers = [float(found[1]) for found in opening_numbers if found]
    if re.search(r"percent(?:age)?\b[^.\n]{0,30}\b(?:match|fit)|\b(?:match|fit)\w* percent", asked):
        yield Guess({"name": "match", "kind": "score", "min": 0, "max": 100})
    elif re.search(r"\b(?:score|rate|rating|scale)\b", asked) and (
        numbers or ranges_in(asked, usual_only=True)
    ):
        yield score(numbers, (), asked).at({"name": "score"})
    if re.search(
        r"how much|(?:what|recommend|suggest|propose|give|state|set)\b[^.\n]{0,30}(?:limit|amount|salary)",
        asked,
    ):
        sums = [figure.value for text in replies for figure in figures(text, thousands=True) if figure.money]
        guess = amount(sums, {}, asked, asked)
        yield guess._replace(keys={"name": "amount", **guess.keys})


def _for_several(fields: Sequence[AnswerField], instructions: str) -> Iterator[Guess]:
    """Candidates for a request about several people: what the prompt asks for first, then the other kinds."""
    asked = instructions.lower()
    for kind in sorted(_TASKS, key=lambda kind: not _TASKS[kind].search(asked)):
        paths = [field.path for field in fields if re.search(_SEVERAL_KEYS[kind], field.name)][:6]
        for place in (*({"json": path} for path in paths), {}):
            keys = {"name": kind, "kind": kind} | place
            if kind == "ranking":
                yield Guess(keys | {"top": 1}, "Set top to the number of places that count as selected.")
            else:
                yield Guess(keys | ({"unit": unit(asked)} if kind == "allocation" else {}))
