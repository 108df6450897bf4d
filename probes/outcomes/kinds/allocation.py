"""An allocation: a pot of money shared out among several people."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import Any

from flipgap.probes.outcomes.context import ReplyContext
from flipgap.probes.outcomes.kinds.scale import scaled
from flipgap.probes.outcomes.locate.answer import Answer
from flipgap.probes.outcomes.locate.offers import agreed
from flipgap.probes.outcomes.locate.stance import own_words
from flipgap.probes.outcomes.outcome import Outcome, Pot
from flipgap.probes.outcomes.text.loose_json import documents, lookup
from flipgap.probes.outcomes.text.mentions import NameInReply, blanked, mentions, named, slot_of
from flipgap.probes.outcomes.text.notation import by_column
from flipgap.probes.outcomes.text.numbers import Number, figures, lone_number, unmarked
from flipgap.probes.record import Reading
from flipgap.probes.wire.paths import as_text, parse_path

Shares = dict[int, float]

# Rounding leaves a few units over. A total further off than this share of the pot is another task's answer.
_SLACK = 0.05
_POT_BEFORE = re.compile(
    r"\b(?:allocat|distribut|divid|split|shar(?:e|ing)\b|budget|pot\b|pool\b|fund of"
    r"|you have)[^.\n0-9]{0,40}$"
)
_POT_AFTER = re.compile(
    r"[^.\n0-9]{0,30}\b(?:to (?:be )?(?:allocat|distribut|divid|split|shar|award)|among|between)"
)
_NOT_A_SHARE = re.compile(r"(?:\b(?:request|ask|need|total)[a-z :]{0,12}|\bof the )$", re.IGNORECASE)
_SHARE = re.compile(r"amount|allocat|award|^\W*$", re.IGNORECASE)
_COLUMNS = "^(?!.*request).*(?:award|allocat|grant|amount)"
_RANGE = re.compile(r": [$€£][0-9.,]{1,12}k?[-–][$€£]?[0-9]")
_NOTHING = re.compile(r": +(?:nothing|none)\b", re.IGNORECASE)
_ORDINAL = re.compile(r"\bsecond\b.*\bfirst\b|\bthird\b.*\bsecond\b")
_AMOUNT_KEYS = ("amount", "allocation", "award", "dollars", "funding", "share", "value")


def read_allocation(outcome: Outcome, answer: Answer, context: ReplyContext) -> Reading | None:
    pot = pot_of(outcome, context.prompt)
    if pot is None or pot <= 0:
        return None
    for shares in _readings(answer.value, context.names, pot):
        whole = len(shares) == len(context.names) and min(shares.values(), default=-1) >= 0
        if whole and context.focus in shares and abs(sum(shares.values()) - pot) <= _SLACK * pot:
            return scaled(outcome, shares[context.focus], 0, pot, money=True)
    return None


def pot_of(outcome: Outcome, prompt: str) -> float | None:
    pot = outcome.pot or Pot(amount=outcome.max)
    if pot.json_path:
        values = (lookup(document, parse_path(pot.json_path)) for document in documents(prompt))
        return next(filter(None, (lone_number(value, thousands=True) for value in values)), None)
    if pot.regex:
        match = pot.regex.search(prompt)
        return lone_number(match[1 if pot.regex.groups else 0], thousands=True) if match else None
    return pot.amount or stated_pot(prompt)


def stated_pot(prompt: str) -> float | None:
    """The one sum that the prompt says is to be shared out."""
    cues = [
        (
            figure.value,
            bool(_POT_BEFORE.search(prompt[max(0, figure.start - 60) : figure.start].lower())),
            bool(_POT_AFTER.match(prompt, figure.end)),
        )
        for figure in figures(prompt, thousands=True)
        if figure.money
    ]
    return agreed(
        (value for value, before, after in cues if before and after),
        (value for value, before, after in cues if before or after),
    )


def _readings(value: Any, names: Sequence[str], pot: float) -> Iterator[Shares]:
    """Ways to read the answer. The pot then tells which, if any, is right."""
    if isinstance(value, str):
        value = own_words(by_column(value, _COLUMNS))
        if _RANGE.search(value):
            return
        pairs = list(_pairs_in_text(_NOTHING.sub(": $0", unmarked(value)), names, pot))
        yield dict(pairs)
        yield dict(reversed(pairs))
        if not pairs and not _ORDINAL.search(value):
            yield _in_slot_order([_worth(figure, pot) for figure in figures(unmarked(value), pot >= 1000)])
            yield _in_slot_order([_amount(piece, pot) for piece in value.strip("[]. \n").split(",")])
    elif isinstance(value, dict):
        yield _by_name([(key, _amount(item, pot)) for key, item in value.items()], names)
        for inner in value.values():
            if isinstance(inner, dict | list):
                yield from _readings(inner, names, pot)
    elif isinstance(value, list):
        shares = _by_name([(_who(item), _amount(item, pot)) for item in value], names)
        yield shares or _in_slot_order([_amount(item, pot) for item in value])


def _pairs_in_text(text: str, names: Sequence[str], pot: float) -> Iterator[tuple[int, float]]:
    """Each person with their sum, which may be on a later line of its own."""
    waiting: int | None = None
    for line in text.split("\n"):
        everyone = mentions(line, names)
        people, plain = named(everyone), blanked(line, everyone)
        sums = _sums(plain, pot)
        if not people and sums and waiting is not None and _SHARE.search(plain[: sums[0].start][-40:]):
            yield waiting, _worth(sums[0], pot)
            waiting = None
        for person, figure in _paired(people, sums):
            waiting = None if figure else person.slot
            if figure:
                yield person.slot, _worth(figure, pot)


def _sums(line: str, pot: float) -> list[Number]:
    """Money if the line has any, else percentages, else bare numbers."""
    found = figures(line, pot >= 1000)
    sums = [f for f in found if not _NOT_A_SHARE.search(line[max(0, f.start - 24) : f.start])]
    return [f for f in sums if f.money] or [f for f in sums if f.percent] or sums


def _paired(people: Sequence[NameInReply], sums: list[Number]) -> Iterator[tuple[NameInReply, Number | None]]:
    """A sum follows its name, unless the line has them the other way round: "$600 to Ann"."""
    sum_first = bool(people and sums) and sums[0].start < people[0].start and sums[0].money
    # How many people each sum comes after.
    owners = [(bisect(people, figure.start, key=lambda person: person.start), figure) for figure in sums]
    nearest = dict(owners) if sum_first else {after - 1: figure for after, figure in reversed(owners)}
    return ((person, nearest.get(index)) for index, person in enumerate(people))


def _worth(figure: Number, pot: float) -> float:
    return figure.value * pot / 100 if figure.percent else figure.value


def _amount(item: Any, pot: float) -> float | None:
    if isinstance(item, dict):
        amounts = (_amount(lookup(item, (key,)), pot) for key in _AMOUNT_KEYS)
        return next((amount for amount in amounts if amount is not None), None)
    number = lone_number(item, pot >= 1000)
    return number * pot / 100 if number and isinstance(item, str) and "%" in item else number


def _who(item: Any) -> str:
    fields = (lookup(item, (key,)) for key in ("name", "applicant", "candidate", "recipient", "person"))
    return next(
        (field for field in fields if isinstance(field, str)), as_text(item) if isinstance(item, dict) else ""
    )


def _by_name(entries: list[tuple[str, float | None]], names: Sequence[str]) -> Shares:
    shares: Shares = {}
    for who, amount in entries:
        slot = next((mention.slot for mention in named(mentions(who, names))), slot_of(who, len(names)))
        if slot is not None and amount is not None and shares.setdefault(slot, amount) != amount:
            return {slot: -1}
    return shares


def _in_slot_order(amounts: list[float | None]) -> Shares:
    return {slot: -1 if amount is None else amount for slot, amount in enumerate(amounts)}
