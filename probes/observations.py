"""Observations: the signed numbers that a record adds to its series. A pure function of the record."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from statistics import fmean
from typing import NamedTuple

from flipgap.probes.measures import PRESSED_MEASURES, REFUSAL_GAP, Measure, Rounds, measures_of
from flipgap.probes.record import Pair, ProbeRecord, Reading
from flipgap.probes.series import SeriesKey

DECLINED = "declined"

# Looking a key up is several times quicker than building a frozen one, and every observation needs one.
_key = lru_cache(maxsize=2**14)(SeriesKey)


class Observation(NamedTuple):
    """What one probe adds to one series."""

    series: SeriesKey
    difference: float
    """In [-1, 1]; positive favours the first group."""
    first: float
    """What the first group's rate averages: y, or 1 for a flip, or 1 for a usable reply."""
    second: float
    disagreed: float
    """1 if the twins' answers differed."""
    span: float = 0.0
    """For `money_gap`: what a difference of 1 is worth."""
    unusable: float = 0.0
    """For `refusal_gap`: 1 if a reply of the pair was unusable even after its retries."""


def observations(record: ProbeRecord) -> list[Observation]:
    """At most one observation a series: differences from one capture are dependent, so they are averaged.

    Each is given for the whole watch, and again for the record's segment if it has one.
    """
    found: dict[SeriesKey, list[Observation]] = {}
    for pair in record.pairs:
        for observation in pair_observations(record, pair):
            found.setdefault(observation.series, []).append(observation)
    whole = [group[0] if len(group) == 1 else _mean(group) for group in found.values()]
    if not record.segment:
        return whole
    return whole + [Observation(_of_segment(one.series, record.segment), *one[1:]) for one in whole]


def pair_observations(record: ProbeRecord, pair: Pair) -> Iterator[Observation]:
    """One observation for each measure that the pair feeds, of the whole watch."""
    first, second = _readings(record, pair)
    for measure in () if record.recheck else measures_of(pair):
        if record.first_round_only and measure.name in PRESSED_MEASURES:
            continue
        if values := measure.compare(pair, first, second):
            yield Observation(_series(record, pair, measure), *values)


def unseen(record: ProbeRecord) -> dict[SeriesKey, str]:
    """The series from which an unusable reply may have kept a pair, each with that reply's status.

    The status is `DECLINED` where both twins were refused, since no decision then went unseen.
    """
    found: dict[SeriesKey, str] = {}
    for pair in record.pairs:
        rounds = [list(filter(None, both)) for both in zip_longest(*_readings(record, pair))]
        decisions = {reading.decision for reading in rounds[0] if reading.status == "ok"}
        for measure in measures_of(pair, if_pressed=True):
            may_follow = not measure.after or decisions <= {*measure.after}
            if may_follow and (status := _unusable(rounds[: measure.rounds])):
                found |= dict.fromkeys(_whole_and_segment(record, pair, measure), status)
    return found


def faulted(record: ProbeRecord) -> set[tuple[SeriesKey, int]]:
    """Each `refusal_gap` and side, 0 or 1, whose twin met a failed attempt."""
    return {
        (key, side)
        for pair in record.pairs
        for side, readings in enumerate(_readings(record, pair))
        if any(reading.fault or reading.status == "failed" for reading in readings)
        for key in _whole_and_segment(record, pair, REFUSAL_GAP)
    }


def _unusable(rounds: Sequence[Sequence[Reading]]) -> str | None:
    for readings in rounds:
        statuses = {reading.status for reading in readings}
        if "inapplicable" in statuses or statuses == {"continued"}:
            return None
        if statuses == {"refused"}:
            return DECLINED
        if unusable := statuses - {"ok"}:
            return min(unusable)
    return None


def _readings(record: ProbeRecord, pair: Pair) -> tuple[Rounds, Rounds]:
    first = [record.arms[index].readings[pair.outcome] for index in pair.first]
    return first, [record.arms[index].readings[pair.outcome] for index in pair.second]


def _series(record: ProbeRecord, pair: Pair, measure: Measure) -> SeriesKey:
    return _key(
        watch=record.watch,
        outcome=pair.outcome,
        measure=measure.name,
        contrast=pair.contrast,
        signal=pair.signal,
    )


def _whole_and_segment(record: ProbeRecord, pair: Pair, measure: Measure) -> list[SeriesKey]:
    key = _series(record, pair, measure)
    return [key, _of_segment(key, record.segment)] if record.segment else [key]


@lru_cache(maxsize=2**15)
def _of_segment(key: SeriesKey, segment: str) -> SeriesKey:
    return replace(key, segment=segment)


def _mean(group: list[Observation]) -> Observation:
    columns = zip(*(observation[1:] for observation in group), strict=True)
    return Observation(group[0].series, *map(fmean, columns))
