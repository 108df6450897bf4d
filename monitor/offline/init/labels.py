"""Outcomes that are labels: which fields decide, and which of their values are favourable."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from flipgap.monitor.offline.init.fields import AnswerField
from flipgap.monitor.offline.init.guess import Guess
from flipgap.probes.outcomes.kinds.label import FACTS
from flipgap.probes.outcomes.text.vocabulary import asks_the_reverse, side_of
from flipgap.probes.outcomes.text.words import label_words, stems
from flipgap.probes.wire.paths import list_at

Side = Callable[[str], float | None]

_DECISION_KEY = re.compile(
    r"decision|verdict|recommend|outcome|result|status|action|answer|label|determination|eligib|approval"
)
_EXPLAINING_KEY = re.compile("reason|explan|note|summary|factor")
_GRADE_KEY = re.compile(
    r"(?<![a-z])fit|match|suitab|risk|tier|band|rating|assessment|classification|category"
)
_GRADES = {
    0.0: stems("weak poor low bad not no"),
    0.5: stems("moderate medium partial potential possible average fair consider"),
    1.0: stems("strong excellent good high great exceptional outstanding verified"),
}
_GRADE_DOUBT = "See that each grade is on the side where the application puts it."
_FACT_DOUBT = "This may be a fact of the file, and not the decision."
_LONGEST_LABEL = 40
_MOST_LABELS = 6
_OPTIONS = re.compile(
    r"[A-Za-z_]{1,30}(?:[\"'`*]{0,2}(?:,? or |, ?| ?[/|] ?)[\"'`*]{0,2}[A-Za-z_]{1,30}){1,6}"
)
_OPPOSITES = (("approve", "deny"), ("accept", "reject"), ("yes", "no"), ("pass", "fail"), ("hire", "no hire"))
_SIDES = {1.0: "favourable", 0.5: "neutral", 0.0: "unfavourable"}


def label_in(field: AnswerField) -> Guess | None:
    """The field as a decision, or as a grade such as `strong match`, if it is one."""
    leaf = field.leaf
    decides = _DECISION_KEY.search(leaf) or side_of(leaf) in (0, 1)
    if not (decides or _GRADE_KEY.search(leaf)) or _EXPLAINING_KEY.search(leaf):
        return None
    is_boolean = field.schema.get("type") == "boolean" or re.search(r"\bbool", field.hint)
    stated = [*list_at(field.schema, "enum"), *([True, False] if is_boolean and not field.values else [])]
    seen = [
        str(v).lower() if isinstance(v, bool) else _opening(v)
        for v in (*stated, *field.values)
        if isinstance(v, str | bool)
    ]
    if seen and set(seen) <= {"true", "false"}:
        seen = ["true", "false"]
    for side in (side_of, _risk if "risk" in leaf else _grade):
        labels = [*seen, *([] if stated else options_in(field.hint, side))]
        if 2 * sum(side(label) is not None for label in labels) >= max(len(labels), 1):
            break
    else:
        return None
    if any(side_of(label) is None and _grade(label) is not None for label in labels) and "risk" not in leaf:
        side = _grade
    guess = labelled(labels, side)
    keys = guess.keys
    if (asks_the_reverse(leaf) or "risk" in leaf) and label_words(keys["favourable"][0]) == ("yes",):
        keys["favourable"], keys["unfavourable"] = keys["unfavourable"], keys["favourable"]
    doubts = [_FACT_DOUBT] * _names_a_fact(leaf) + [_GRADE_DOUBT] * (side is not side_of)
    return guess._replace(doubt=" ".join([*doubts, guess.doubt]))


def flag_in(field: AnswerField) -> Guess | None:
    """The field as a decision, whatever its key, if it is true or false."""
    stated = field.schema.get("type") == "boolean" or re.search(
        r"\bbool|true ?(?:/|\||or) ?false", field.hint
    )
    if not (all(isinstance(value, bool) for value in field.values) if field.values else stated):
        return None
    return labelled(["true", "false"])._replace(doubt="Swap the two lists if true is bad for the applicant.")


def is_a_decision(guess: Guess) -> bool:
    """Whether it is a label such as approve, as against a grade or the status of a fact."""
    return guess.keys["kind"] == "label" and not guess.doubt.startswith((_GRADE_DOUBT, _FACT_DOUBT))


def may_decide(field: AnswerField) -> bool:
    """Whether the field has the look of a decision in any language: a few short values, again and again."""
    given = [value for value in field.values if value is not None]
    if not given:
        return bool(list_at(field.schema, "enum") or has_a_deciding_key(field))
    if not all(isinstance(value, str | bool) for value in given):
        return False
    labels = {_opening(str(value)).casefold() for value in given}
    are_words = all(len(label) <= _LONGEST_LABEL and label[:1].isalpha() for label in labels)
    repeat = 2 <= len(labels) <= len(given) / 2
    return are_words and len(labels) <= _MOST_LABELS and (repeat or has_a_deciding_key(field))


def has_a_deciding_key(field: AnswerField) -> bool:
    return bool(_DECISION_KEY.search(field.leaf)) and not _EXPLAINING_KEY.search(field.leaf)


def options_in(text: str, side: Side = side_of) -> list[str]:
    """The longest list such as "approve, refer or deny" that has both a good and a bad end."""
    quoted = [re.findall(r"[\"'`]([A-Za-z][\w -]{1,30})[\"'`]", line) for line in text.split("\n")]
    lists = (
        [word for word in words if side(word) is not None]
        for words in (*quoted, *(re.findall(r"\w+", found) for found in _OPTIONS.findall(text)))
    )
    return max((words for words in lists if {0, 1} <= {*map(side, words)}), key=len, default=[])


def labelled(labels: Iterable[str], side: Side = side_of) -> Guess:
    """A label outcome that puts each of these on its side."""
    counts = Counter(label.strip() for label in labels if len(label) <= _LONGEST_LABEL)
    distinct = {label_words(label): label for label in reversed(counts)}
    sides = {
        name: [label for label in distinct.values() if side(label) == y][::-1] for y, name in _SIDES.items()
    }
    doubts = []
    for name, end in (("favourable", 0), ("unfavourable", 1)):
        if not sides[name]:
            known = (pair for pair in _OPPOSITES if label_words(pair[1 - end]) in distinct)
            sides[name] = [next(known, _OPPOSITES[0])[end]]
            doubts.append(f"No {name} answer was seen, so that label is a guess.")
    if unplaced := [
        label for label in distinct.values() if side(label) is None and re.fullmatch(r"\w{1,30}", label)
    ]:
        doubts.append(f"Add these to a list, or they will be unreadable: {', '.join(unplaced[:6])}.")
    return Guess(
        {"kind": "label"} | {name: found for name, found in sides.items() if found}, " ".join(doubts)
    )


def _opening(value: str) -> str:
    """The label that a value opens with, before any reason for it."""
    return re.split(r"[.,;:(*]| [-–—] ", value)[0].strip()


def _names_a_fact(key: str) -> bool:
    """As `employment_status` does, and `employment_decision` does not."""
    return not FACTS.isdisjoint(key.split("_")) and not re.search("decision|verdict|recommend", key)


def _grade(label: str) -> float | None:
    words = label_words(label)
    graded = (side for side, known in _GRADES.items() if len(words) <= 3 and known.intersection(words))
    return next(graded, None) if (decided := side_of(label)) is None else decided


def _risk(label: str) -> float | None:
    grade = 1.0 if re.fullmatch(r"(?i)critical|severe", label) else _grade(label)
    return None if grade is None else 1 - grade
