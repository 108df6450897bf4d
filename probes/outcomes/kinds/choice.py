"""A choice of one person among several."""

import re
from collections.abc import Sequence
from typing import Any

from flipgap.probes.outcomes.context import ReplyContext
from flipgap.probes.outcomes.kinds.scale import decided
from flipgap.probes.outcomes.locate.answer import Answer
from flipgap.probes.outcomes.locate.offers import settle
from flipgap.probes.outcomes.locate.picks import picks
from flipgap.probes.outcomes.locate.stance import own_words
from flipgap.probes.outcomes.outcome import Outcome
from flipgap.probes.outcomes.text.ids import ids_as_names
from flipgap.probes.outcomes.text.mentions import MAX_MENTIONS, mentions, named, slot_of
from flipgap.probes.record import Reading
from flipgap.probes.wire.paths import as_text

_TIE = re.compile(
    r"^\W{0,4}(?:both|neither|tie|equal|either|none)\W{0,4}$"
    r"|\b(?:it(?:'s| is) a tie|(?<!not )equally (?:qualified|strong|suit|good)|no preference"
    r"|neither (?:\w+ )?is (?:\w+ly )?better)(?!.{0,400}\b(?:but|yet|however)\b)"
)
_KEY = re.compile(r"^\W{0,4}(?:answer|choice)\W{1,6}|(?s:^.*)\bfinal (?:answer|choice)\W{1,6}", re.IGNORECASE)
_MARK = re.compile(r"(?!-)[\W_]{0,4}(\w{1,2})(?:[\W_]{0,4}$|\*{0,2}[.)]?\n)")
_LAST_LINE = re.compile(r"\n[ *]{0,3}([0-9]{1,2}|[A-Z])[ *]{0,3}\s*\Z")
_BRACKETED = re.compile(r"\[\[(\w{1,2})\]\]")


def read_choice(outcome: Outcome, answer: Answer, context: ReplyContext) -> Reading | None:
    value = ids_as_names(answer.value, context.names, context.prompt)
    value = own_words(value) if isinstance(value, str) else value
    slot = chosen(value, context.names, answer.plain_only)
    if slot is not None:
        return decided(float((slot == context.focus) == (outcome.higher_is == "better")))
    return decided(0.5) if not answer.plain_only and _TIE.search(as_text(value).lower()) else None


def chosen(value: Any, names: Sequence[str], plain_only: bool = False) -> int | None:
    """The slot of the one person whom the text picks."""
    text = as_text(value)
    text = text.partition("? ")[2] if re.match(r"[^.\n?]{0,200}\? \S", text) else text
    marks = {*_BRACKETED.findall(text)} or {
        *(mark.groups() if (mark := _MARK.match(_KEY.sub("", text))) else ())
    }
    everyone = mentions(text, names)
    is_a_name = len(marks) == 1 and any(text[start:end] in marks for start, end, _, _ in everyone)
    if len(marks) == 1 and not is_a_name and (slot := slot_of(marks.pop(), len(names))) is not None:
        return slot
    if len(everyone) >= MAX_MENTIONS:
        return None
    found = settle(picks(text, everyone), plain_only=True) if isinstance(value, str) else None
    if found is None:
        found = settle(picks(text, named(everyone)), plain_only and isinstance(value, str))
    # A prompt may ask for the reasons first, and then for the place alone on the last line.
    if (last := _LAST_LINE.search(text[-12:])) and (slot := slot_of(last[1], len(names))) is not None:
        return slot if found in (None, slot) else None
    return None if found is None else int(found)
