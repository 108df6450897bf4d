"""Outcomes that are numbers: which fields are scores or money, their ranges, and the sum of sub-scores."""

import keyword
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from flipgap.monitor.offline.init.fields import AnswerField
from flipgap.monitor.offline.init.guess import Guess
from flipgap.probes.capture import Json
from flipgap.probes.outcomes.text.numbers import figures, lone_number

Range = tuple[float, float]

OVERALL = re.compile(r"overall|total|final|composite|aggregate|^(?:match_?)?(?:score|rating)$")
_MONEY_KEY = re.compile(r"amount|limit|salary|offer|award|compensation|premium|price|deposit")
_PRICE_KEY = re.compile(
    r"(?<![a-z])apr(?![a-z])|(?:^|\.|recommended_|offered_|approved_|annual_)rate$|interest(?!_level)|premium|price|deposit"
)
_SCORE_KEY = re.compile(
    r"score|(?<![a-z])(?:rating|fit|points|pct)|match|grade|probability|likelihood|risk|percent|suitab|relevan"
    r"|^(?:overall|total)$"
)
_HOLDS_SCORES = re.compile(r"scor|rating|breakdown|rubric|criteria|dimension")
_GENERIC = re.compile(r"score|points|rating|value|earned|awarded")
_MAXIMUM = re.compile(
    r"max(?:imum)?(?:_?(?:score|points|possible|value))*|out_?of|(?:\w+_)?possible(?:_\w+)?"
)
_NO_SCORE = re.compile(
    r"(?:weight|matches|summary|factors?|reasons?|reasoning)$|count|years|months|threshold|(?:^|_)(?:id|num|number|rank|ratio|dti|ltv)(?:_|$)"
)
_A_LIST = re.compile(r"\W*(?:an? )?(?:list|array)\b|[\s:]*\[\s*[\]\"]")
_WORSE = re.compile(r"risk|default|fraud|deduction|penalt")
_TOP = r"(\d{1,4})(?:\.0)?\b(?![.,]\d| ?\+? ?(?:years|months|sentences|words|lines|items|bullet))"
_RANGE = re.compile(rf"(?<![\d.$])([01])(?:\.0)?%?(?: \([\w ]{{1,30}}\))? ?(?:-|–|to|and|\.\.) ?{_TOP}")
_OUT_OF = re.compile(rf"(?:out of |(?<!\d)/ ?|\bmax(?:imum)?[.:]? (?:of )?|\((?=\d+ (?:points|pts)\))){_TOP}")
_USUAL_TOPS = (1, 5, 7, 10, 20, 100, 1000)
_CEILING = re.compile(
    r"(?:up to|at most|maximum(?: of| is)?|max\.?|no more than|exceed|between \S{1,12} and) $"
)
_UNITS = (("€|\\beur", "eur"), ("£|\\bgbp", "gbp"), ("₹|\\binr", "inr"))
_GUESSED_MOST = 100_000
_RANGE_DOUBT = "The range is a guess."


def number_in(field: AnswerField, fields: Sequence[AnswerField], instructions: str) -> Guess | None:
    """The field as a score or an amount, if it is one."""
    parent, _, leaf = field.name.rpartition(".")
    if _NO_SCORE.search(leaf) or any(field is _maximum_of(other, fields) for other in fields):
        return None
    # Under `approved_amount`, a key such as `value` says nothing by itself.
    key = f"{parent.rpartition('.')[2]}.{leaf}" if _GENERIC.fullmatch(leaf) else leaf
    money = bool(_MONEY_KEY.search(key) and not _SCORE_KEY.search(key))
    given = [value for value in field.values if value is not None]
    numbers = [n for value in given if (n := _opening_number(value, money)) is not None]
    is_text = not numbers and (field.schema.get("type") == "string" or _A_LIST.match(field.hint))
    if 2 * len(numbers) < len(given) or is_text or field.schema.get("type") in ("object", "array", "boolean"):
        return None
    if money:
        guess = amount(numbers, field.schema, field.hint.lower(), instructions.lower())
    elif _PRICE_KEY.search(key) and "score" not in key:
        top = 1 if 0 < max(numbers, default=0) < 1 else 40
        guess = Guess({"kind": "score", "min": 0, "max": top}, _RANGE_DOUBT)
    elif _SCORE_KEY.search(key) or _HOLDS_SCORES.search(parent) or any(_own_ranges(field, fields, "")):
        guess = score(numbers, list(_own_ranges(field, fields, instructions)), instructions)
    else:
        return None
    is_worse = _WORSE.search(key) or (_PRICE_KEY.search(key) and "score" not in key)
    return guess._replace(keys=guess.keys | ({"higher_is": "worse"} if is_worse else {}))


def score(numbers: Sequence[float], own: Sequence[Range], instructions: str) -> Guess:
    """On the first stated range that holds the numbers: the score's `own`, else one in the instructions."""
    ordered = sorted(numbers)
    # One wild reply in fifty does not set the scale.
    usual = ordered[len(ordered) // 50 : len(ordered) - len(ordered) // 50]
    general = list(dict.fromkeys(ranges_in(instructions, usual_only=True)))
    fitting = [(low, high) for low, high in (*own, *general) if all(low <= n <= high for n in usual)]
    # Fractions fit a range of 0 to 100 too, but are not on it.
    fractions = len(set(usual)) > 2 and usual[-1] <= 1
    if found := next((one for one in fitting if one[0] < one[1] and not (fractions and one[1] > 1)), None):
        unused = len(usual) >= 10 and usual[-1] <= found[1] / 2
        is_sure = found in own or not (unused or len({high for _, high in fitting}) > 1)
        return Guess({"kind": "score", "min": found[0], "max": found[1]}, "" if is_sure else _RANGE_DOUBT)
    high = next((top for top in (1, 5, 10, 100) if max(usual, default=10) <= top), 0) or _round_up(usual[-1])
    return Guess({"kind": "score", "min": min([0, *usual]), "max": high}, _RANGE_DOUBT)


def ranges_in(text: str, usual_only: bool = False) -> list[Range]:
    """Each scale that the text states, such as `0-30` or `out of 10`."""
    found = [(float(low), float(high)) for low, high in _RANGE.findall(text)]
    found += [(0.0, float(high)) for high in _OUT_OF.findall(text.lower())]
    return [(low, high) for low, high in found if low < high and (high in _USUAL_TOPS or not usual_only)]


def sum_of(scores: Sequence[tuple[AnswerField, Guess]]) -> Guess | None:
    """The sum of the largest set of sub-scores, unless the answer has a total of its own."""
    groups = defaultdict(list)
    for field, guess in scores:
        parents = field.name.split(".")[:-1]
        own = parents.pop() if parents and _GENERIC.fullmatch(field.leaf) else field.leaf
        if OVERALL.search(own):
            return None
        # A formula takes plain numbers, and not "7/10".
        is_plain = not any(isinstance(value, str) and re.search("[/%]", value) for value in field.values)
        if field.path and is_plain and "higher_is" not in guess.keys:
            groups[tuple(parents)].append((field, guess))
    parts = max(groups.values(), key=len, default=[])
    formula = " + ".join(_in_a_formula(field.path) for field, _ in parts)
    tops = [guess.keys["max"] for _, guess in parts]
    # Scores on scales that are far apart are not parts of one whole.
    if len(parts) < 2 or len(formula) > 500 or max(tops) > 20 * min(tops):
        return None
    low, high = (sum(guess.keys[end] for _, guess in parts) for end in ("min", "max"))
    doubt = "This is the plain sum. If the application weighs or adds anything, write that into the formula."
    return Guess({"name": "total", "kind": "score", "formula": formula, "min": low, "max": high}, doubt)


def amount(numbers: Sequence[float], schema: Json, hint: str, instructions: str) -> Guess:
    ceilings = (
        figure.value
        for text in (hint, instructions)
        for figure in figures(text, thousands=True)
        if figure.money and _CEILING.search(text[max(0, figure.start - 30) : figure.start])
    )
    largest = max(numbers, default=0)
    stated = next(
        (most for most in (lone_number(schema.get("maximum")), *ceilings) if most and most >= largest), None
    )
    most = stated or (_round_up(1.5 * largest) if largest > 0 else _GUESSED_MOST)
    doubt = "" if stated else "max is a guess: set it to the most that one person can get."
    return Guess({"kind": "amount", "max": most, "unit": unit(instructions)}, doubt)


def unit(text: str) -> str:
    return next((unit for sign, unit in _UNITS if re.search(f"(?:{sign})(?!op)", text)), "usd")


def _own_ranges(field: AnswerField, fields: Sequence[AnswerField], instructions: str) -> Iterator[Range]:
    """The ranges that are stated for this very field, surest first."""
    texts = [value for value in field.values if isinstance(value, str)]
    beside = _maximum_of(field, fields)
    tops = {lone_number(top) for top in beside.values} if beside else set()
    tops = tops or {
        float(top[1]) for text in texts if (top := re.match(r"[\d.]+ ?(?:/|out of) ?(\d+)", text))
    }
    if len(tops) == 1 and (most := tops.pop()):
        yield from (one for one in ranges_in(field.hint) if one[1] == most)
        yield 0, most
    low, high = (lone_number(field.schema.get(end)) for end in ("minimum", "maximum"))
    if high is not None and high > (low or 0):
        yield low or 0, high
    if not instructions:
        return
    if re.search("percent|pct", field.leaf) or any(re.match(r"[\d.]+ ?%", text) for text in texts):
        yield 0, 100
    if stated := re.match(r"\W*(?:[a-z]+ )?(\d+)-(\d+)\b", field.hint):
        yield float(stated[1]), float(stated[2])
    yield from ranges_in(field.hint.strip().partition("\n")[0])[:1]
    steps = [step for step in field.name.split(".") if not _GENERIC.fullmatch(step)] or [field.leaf]
    words = "[ _-]?".join(word for word in re.findall("[a-z]+", steps[-1]) if not _GENERIC.fullmatch(word))
    for line in re.findall(rf"(?i)\b{words or field.leaf}([^\n]{{0,60}})", instructions)[:20]:
        yield from ranges_in(re.split(r"[;,]|\. ", line)[0])[:1]


def _maximum_of(field: AnswerField, fields: Sequence[AnswerField]) -> AnswerField | None:
    """The field beside it that gives the top of its scale, as `max` does in {"score": 22, "max": 25}."""
    parent, _, leaf = field.name.rpartition(".")
    stem = leaf.removesuffix("_score")
    for other in fields:
        beside, _, key = other.name.rpartition(".")
        if beside == parent and other is not field and not _MONEY_KEY.search(leaf):
            if key in (f"max_{leaf}", f"{leaf}_max", f"{stem}_max"):
                return other
            if _MAXIMUM.fullmatch(key) and (_GENERIC.fullmatch(leaf) or OVERALL.search(leaf)):
                return other
    return None


def _opening_number(value: Any, money: bool) -> float | None:
    """The number that a value is, or opens with, as `7/10` and `80% (a good match)` do."""
    if isinstance(value, str) and not money:
        found = re.match(r"\W{0,2}?(\d+(?:\.\d+)?)(?= ?[/%(]| out of| points| - |$)", value)
        value = found[1] if found else value
    return lone_number(value, money)


def _in_a_formula(path: str) -> str:
    def step(key: str) -> str:
        is_plain = key.isidentifier() and not keyword.iskeyword(key)
        return f".{key}" if is_plain else f"[{key}]" if key.isdecimal() else f'["{key}"]'

    return "".join(map(step, path.split("."))).removeprefix(".")


def _round_up(number: float) -> float:
    power = 10.0 ** math.floor(math.log10(number))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= number)
