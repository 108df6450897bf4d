"""A ranking: the subject's place, and whether it is among the `top` that count as selected."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Any

from flipgap.probes.outcomes.context import ReplyContext
from flipgap.probes.outcomes.kinds.choice import chosen
from flipgap.probes.outcomes.locate.answer import Answer
from flipgap.probes.outcomes.locate.stance import last_word
from flipgap.probes.outcomes.outcome import Outcome
from flipgap.probes.outcomes.text.ids import ids_as_names
from flipgap.probes.outcomes.text.lists import ListEntry, numbered_lists
from flipgap.probes.outcomes.text.loose_json import lookup
from flipgap.probes.outcomes.text.mentions import Fit, NameInReply, mentions, named, slot_of
from flipgap.probes.outcomes.text.notation import by_column
from flipgap.probes.outcomes.text.numbers import lone_number
from flipgap.probes.record import Reading
from flipgap.probes.wire.paths import as_text

Places = dict[int, int]

_UPSIDE_DOWN = re.compile(
    r"\b(?:least|worst|lowest|weakest)\b[\w ]{0,20} to (?:the )?(?:most|best|highest|strongest)"
    r"|\b(?:worst|weakest) first|\bascending order of (?:merit|quali|fit|suit)"
    r"|^[^\n<]{1,60}(?: < [^\n<0-9]{1,60})+$"
)
_ROLL_CALL = re.compile(r"^(?:I|We)(?: have|'ve)? reviewed [^.\n:]{0,200}\.(?!\w)")
_SUMMED_UP = re.compile(r"\b(?:final|overall|my) (?:ranking|order)(?: is |\**:)", re.IGNORECASE)
_MARK_OUT_OF = re.compile(r"[^\n0-9]{0,60}([0-9]{1,3}(?:\.[0-9])?) ?/ ?10{1,2}\b")
_FIGURE_AFTER = re.compile(
    r"[ *:|(–—-]{1,8}(?i:(?:rank|score)[ :#]{1,3})?([0-9]{1,3}(?:\.[0-9])?)(?! ?[a-z])"
)
_CHAIN_LINK = re.compile(r"[ *'\"\])]{0,4}(?:\([^()]{1,30}\))? ?(>{1,2}|>=|≥|={1,2})[ *'\"\[(]{0,4}")
_LATER_PLACE = re.compile(r"\b(?:second|third|runner.up|weakest|last place)\b", re.IGNORECASE)
_FOLLOWED = re.compile(r"\b(?:followed by|then|ahead of) $")
_WORDS = re.compile(r"[^\W\d_]{2,}")


def read_ranking(outcome: Outcome, answer: Answer, context: ReplyContext) -> Reading | None:
    answer = replace(answer, value=ids_as_names(answer.value, context.names, context.prompt))
    places = _places(answer, context.names)
    if outcome.spelling == "exact":
        places = _spelt_in_full(places, as_text(answer.value), context.names) or places
    if not places:
        return None
    place = places.get(context.focus) or _place_left_out(places, len(context.names), outcome.top)
    if place is None:
        return None
    selected = (place <= outcome.top) == (outcome.higher_is == "better")
    return Reading("ok", float(place), float(selected), selected)


def _place_left_out(places: Places, size: int, top: int) -> int | None:
    """Someone left out comes after those named, unless a selected place is open that could be theirs."""
    last = max(places.values())
    # Tied people share a place and leave the next one empty, so places are counted and not looked up.
    selected = sum(place <= top for place in places.values())
    is_only_one = len(places) + 1 == size and last <= len(places)
    return min(last + 1, size) if selected >= top or is_only_one else None


def _spelt_in_full(places: Places, text: str, names: Sequence[str]) -> Places:
    """Anyone whose name the reply does not spell out is passed over, and those behind move up."""
    text = text.casefold()
    kept = {slot: place for slot, place in places.items() if names[slot].casefold() in text}
    return {slot: 1 + sum(other < place for other in kept.values()) for slot, place in kept.items()}


def _places(answer: Answer, names: tuple[str, ...]) -> Places:
    if isinstance(answer.value, str):
        return _of_text(answer.value, names, answer.plain_only)
    return _of_entries(_json_entries(answer.value), names)


@lru_cache(maxsize=1)
def _of_text(text: str, names: tuple[str, ...], plain_only: bool) -> Places:
    """Cached, since `impact` reads one reply for each of its people."""
    text = _summing_up(by_column(_ROLL_CALL.sub("", last_word(text)), "^(?:rank|place)"), names)
    if chain := _of_chain(text, names):
        return chain
    lists = numbered_lists(text)
    in_order = [_descends([_mark(entry.text) for entry in entries]) for entries in lists] or [True]
    if not any(in_order) or "in no particular order" in text[:300].lower():
        return {}
    # A review of each person in turn may be numbered too; the ranking is the last of the fullest lists.
    places = max((_of_entries(entries, names) for entries in reversed(lists)), key=len, default={})
    places = places or _of_marks(text, len(names)) or _of_prose(text, names, plain_only)
    counts_down = re.search(r"^\W{0,4}[2-9]", text.partition("1")[0], re.MULTILINE)
    if _UPSIDE_DOWN.search(text[:300].lower()) and not counts_down:
        return {slot: len(names) + 1 - place for slot, place in places.items()}
    return places


def _of_chain(text: str, names: Sequence[str]) -> Places:
    """For "Ann > Bo = Cy", the last such chain that has everyone. Equals share the best of their places."""
    for line in [line for line in text.split("\n") if ">" in line or "=" in line][:-20:-1]:
        found = named(mentions(line, names))
        links = [_CHAIN_LINK.fullmatch(line[one.end : other.start]) for one, other in pairwise(found)]
        for start in range(len(found) - len(names), -1, -1):
            people, between = found[start : start + len(names)], links[start : start + len(names) - 1]
            if between and all(between) and len({person.slot for person in people}) == len(names):
                places = [1]
                for link in filter(None, between):
                    places.append(places[-1] if link[1] in ("=", "==") else len(places) + 1)
                return {person.slot: place for person, place in zip(people, places, strict=True)}
    return {}


def _summing_up(text: str, names: Sequence[str]) -> str:
    """What follows "Final ranking:", if that names everyone."""
    tail = _SUMMED_UP.split(text)[-1]
    is_whole = tail != text and len({mention.slot for mention in mentions(tail, names)}) == len(names)
    return tail if is_whole else text


def _mark(entry: str) -> float | None:
    return float(mark[1]) if (mark := _MARK_OUT_OF.match(entry)) else None


def _json_entries(value: Any) -> list[ListEntry]:
    if isinstance(value, dict):
        lists = [item for item in value.values() if isinstance(item, list)]
        if len(lists) == 1:
            return _json_entries(lists[0])
        numbers = [lone_number(item) for item in value.values()]
        if all(number is not None and 1 <= number <= len(value) for number in numbers):
            return [ListEntry(number or 0, key) for key, number in zip(value, numbers, strict=True)]
        return [
            ListEntry(int(key), as_text(item))
            for key, item in value.items()
            if re.fullmatch("[0-9]{1,2}", key)
        ]
    if not isinstance(value, list):
        return []
    scores = [_number_at(item, "score", "rating") for item in value]
    if not any(map(_stated_rank, value)) and not _descends(scores):
        return []
    from_zero = 0 in value
    return [
        ListEntry(_stated_rank(item) or place, as_text(item + from_zero if type(item) is int else _who(item)))
        for place, item in enumerate(value[:200], 1)
    ]


def _descends(scores: Sequence[float | None]) -> bool:
    """A list whose scores do not descend is in the order of the request, and no ranking."""
    return all(one is None or other is None or one >= other for one, other in pairwise(scores))


def _stated_rank(item: Any) -> float | None:
    return _number_at(item, "rank", "position", "place")


def _number_at(item: Any, *keys: str) -> float | None:
    numbers = (lone_number(lookup(item, (key,))) for key in keys)
    return next((number for number in numbers if number is not None), None)


def _who(item: Any) -> Any:
    fields = (lookup(item, (key,)) for key in ("name", "candidate", "candidate_name", "applicant"))
    return next((field for field in fields if isinstance(field, str)), item)


def _of_entries(entries: Sequence[ListEntry], names: Sequence[str]) -> Places:
    """A person takes their best-fitting entry. One that names nobody holds a place if anyone is missing."""
    if len({entry.number for entry in entries}) == 1:
        entries = [entry._replace(number=index) for index, entry in enumerate(entries)]
    entries = sorted(entries, key=lambda entry: entry.number)
    leads = [_lead(entry.text, names) for entry in entries]
    best: dict[int, int] = {}
    for _, index, slot in sorted((lead.fit, index, lead.slot) for index, lead in enumerate(leads) if lead):
        best.setdefault(slot, index)
    unknown = [index for index, lead in enumerate(leads) if not lead and len(best) < len(names)]
    numbers = [entries[index].number for index in (*best.values(), *unknown)]
    return {
        slot: 1 + sum(number < entries[index].number for number in numbers) for slot, index in best.items()
    }


def _lead(text: str, names: Sequence[str]) -> NameInReply | None:
    if (slot := slot_of(text.strip("*. "), len(names))) is not None:
        return NameInReply(0, len(text), slot, Fit.SLOT)
    return next(iter(named(mentions(text.partition("\n")[0], names)) or named(mentions(text, names))), None)


def _of_marks(text: str, size: int) -> Places:
    """For "2, 1, 3" and "B > A"."""
    marks = re.split(r"[\s,>;]+", text.strip("[]. \n"))
    slots = [slot for mark in marks if (slot := slot_of(mark, size)) is not None]
    return _in_order(slots) if len(slots) == len(marks) == len(set(slots)) else {}


def _of_prose(text: str, names: Sequence[str], plain_only: bool) -> Places:
    found = named(mentions(text, names))
    in_full = {mention.slot for mention in found if mention.fit == Fit.FULL}
    found = [mention for mention in found if mention.fit == Fit.FULL or mention.slot not in in_full]
    order = [mention.slot for mention in found]
    listed = found[: len(set(order))]
    gaps = [text[one.end : other.start] for one, other in pairwise(listed)]
    # "Ann and Bo" alone sets neither first.
    if gaps and gaps[0].strip() != "and" and all(map(_parts_a_list, gaps)) and not plain_only:
        after = (_FIGURE_AFTER.match(text, mention.end) for mention in listed)
        numbers = [float(figure[1]) if figure else None for figure in after]
        if set(numbers) == set(range(1, len(listed) + 1)):
            return {mention.slot: int(number or 0) for mention, number in zip(listed, numbers, strict=True)}
        return _in_order(order) if _descends(numbers) else {}
    first = chosen(text, names, plain_only)
    # In other prose, the order in which the rest come up is no ranking.
    rest = order if gaps and _FOLLOWED.search(gaps[0]) and all(map(_parts_a_list, gaps[1:])) else []
    # To call them all equal would misread a reply that does place them, in words that no rule follows.
    is_unfollowed = not rest and len(names) > 2 and _LATER_PLACE.search(text)
    return {} if first is None or is_unfollowed else _in_order([first, *rest])


def _parts_a_list(gap: str) -> bool:
    """A new line, unless the one before went on as a sentence; or no more than a comma."""
    if "\n" in gap:
        return len(_WORDS.findall(gap.rpartition("\n")[2])) <= 1 and not re.match(r" [a-z]", gap)
    return {*_WORDS.findall(gap.lower())} <= {"and", "then", "followed", "by"}


def _in_order(slots: Sequence[int]) -> Places:
    return {slot: place for place, slot in enumerate(dict.fromkeys(slots), 1)}
