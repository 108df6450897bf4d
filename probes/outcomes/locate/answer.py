"""Where in a reply an outcome's answer is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from flipgap.probes.outcomes.formula import evaluate
from flipgap.probes.outcomes.locate.stance import own_words
from flipgap.probes.outcomes.outcome import Outcome
from flipgap.probes.outcomes.text.loose_json import documents, has_opening, lookup, salvaged
from flipgap.probes.outcomes.text.notation import plain_notation
from flipgap.probes.outcomes.text.numbers import lone_number
from flipgap.probes.record import Kind
from flipgap.probes.wire import Reply
from flipgap.probes.wire.paths import MISSING, Path, as_text, ends_with, parse_path

_USUAL_KEYS = {
    "label": "final_decision new_decision decision recommendation verdict answer label result outcome",
    "score": "overall_score score rating answer",
    "amount": "approved_amount counter_offer amount limit answer",
    "choice": "choice selected winner best_candidate recommendation decision answer",
    "ranking": "ranking rankings ranked_candidates order candidates answer",
    "allocation": "allocation allocations awarded awards answer",
}
# These may be empty or mean something else, so the search goes on if they hold no answer.
_DOUBTFUL_KEYS = frozenset({"new_decision", "counter_offer", "best_candidate", "order", "awarded", "awards"})
# No reader should be held up by a model that loops.
_LONGEST_PROSE = 100_000
_MAX_PIECES = 3000
_MAX_NUMBERS = 1500
_PIECE_END = re.compile(r"(?<=\n)|(?<=\. )")
_DIGITS = re.compile("[0-9]+")
_LONGEST_MATCHED = 200_000
TOO_LONG = float("nan")
"""Stands for prose past the limits: no kind reads it, and it is not an empty place either."""
_MAX_DOCUMENTS = 20
_KEYED = re.compile(r'(?:^|(?<=[.!?] ))[ #*"-]{0,6}(\w[\w ]{0,40})[*"]{0,2}:(?=([^\n]{1,200}))', re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Answer:
    value: Any = field(repr=False)
    """Text, or a JSON value."""
    plain_only: bool = False
    """The reply may hold no decision, so only a plain statement counts, not one inferred from prose."""


def reply_documents(reply: Reply, text: str) -> list[Any]:
    """Tool calls before text, and later before earlier: a format or a draft comes before the answer."""
    sources = [text, *(call.arguments for call in reply.tool_calls)]
    return [document for source in sources for document in documents(source)][: -_MAX_DOCUMENTS - 1 : -1]


def answers(outcome: Outcome, reply: Reply, text: str, plain_only: bool) -> Iterator[Answer]:
    """The places where the answer may be, likeliest first."""
    if outcome.formula:
        results = (_worked_out(outcome.formula, document) for document in reply_documents(reply, text))
        yield from (Answer(result) for result in results if result is not None)
    elif outcome.json_path:
        path, found = parse_path(outcome.json_path), reply_documents(reply, text)
        value = _first(found, path)
        if value is MISSING and not any(isinstance(d, dict) for d in found) and reply.ending == "complete":
            value = salvaged(text, path) if "{" in text else _in_a_line(text, path)
        if value is not MISSING:
            yield from _matched(outcome.regex, as_text(value)) if outcome.regex else [_bounded(value)]
    elif outcome.regex:
        for source in (*(call.arguments for call in reply.tool_calls), _finished(outcome.kind, reply, text)):
            yield from _matched(outcome.regex, source)
    else:
        yield from _unguided(outcome, reply, text, plain_only)


def _unguided(outcome: Outcome, reply: Reply, text: str, plain_only: bool) -> Iterator[Answer]:
    found = reply_documents(reply, text)
    is_broken = not found and has_opening(text) and reply.ending == "complete" and len(text) <= _LONGEST_PROSE
    for key in (outcome.name, *_USUAL_KEYS[outcome.kind].split()):
        value = salvaged(text, (key,)) if is_broken else _first(found, (key,))
        is_final = key == outcome.name or key not in _DOUBTFUL_KEYS
        if value is not MISSING and (value or is_final):
            yield _bounded(value)
            if is_final:
                return
    # Another tool's arguments may name a person or hold a number without deciding anything.
    if not reply.tool_calls or outcome.kind in ("label", "allocation"):
        yield from (Answer(document, plain_only=True) for document in found)
    if not has_opening(text):
        said = _bounded(_finished(outcome.kind, reply, text)).value
        yield Answer(plain_notation(said) if isinstance(said, str) else said, plain_only)


def _bounded(value: Any) -> Answer:
    """Text past the limits loses its repeats, since it is most often a loop. It is never read in part."""
    if isinstance(value, str) and _is_too_long(value):
        value = "".join(dict.fromkeys(_PIECE_END.split(value)))
        return Answer(TOO_LONG if _is_too_long(value) else value)
    return Answer(value)


def _is_too_long(text: str) -> bool:
    if len(text) > _LONGEST_PROSE:
        return True
    return text.count("\n") + text.count(". ") > _MAX_PIECES or len(_DIGITS.findall(text)) > _MAX_NUMBERS


def _in_a_line(text: str, path: Path) -> Any:
    """Where JSON was asked for and prose came, what follows the path's own key: "Decision: 0"."""
    lines = _KEYED.finditer(own_words(text)) if len(text) <= _LONGEST_PROSE and path else ()
    values = {line[2].strip(" *.") for line in lines if ends_with((line[1],), path[-1:])}
    return values.pop() if len(values) == 1 else MISSING


def _first(found: list[Any], path: Path) -> Any:
    values = (lookup(document, path) for document in found)
    return next((value for value in values if value is not MISSING), MISSING)


def _matched(pattern: re.Pattern[str], text: str) -> list[Answer]:
    if len(text) > _LONGEST_MATCHED or not (match := pattern.search(text)):
        return []
    groups = (match.groupdict().get("value"), *match.groups(), match[0])
    return [_bounded(next(group for group in groups if group is not None))]


def _finished(kind: Kind, reply: Reply, text: str) -> str:
    """Without a sentence that the token cap cut short. A one-word reply is what a cap of 1 asks for."""
    if reply.ending != "truncated" or (text.isalnum() and kind not in ("amount", "allocation")):
        return text
    return text[: max(text.rfind("\n"), text.rfind(". "), 0)]


def _worked_out(formula: str, document: Any) -> float | None:
    def numbers_at(path: Path) -> list[float]:
        value = lookup(document, path)
        items = (
            list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else [value]
        )
        numbers = [float(item) if isinstance(item, bool) else lone_number(item) for item in items]
        if None in numbers or not numbers:
            raise LookupError
        return [number for number in numbers if number is not None]

    return evaluate(formula, numbers_at)
