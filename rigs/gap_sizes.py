"""How near an incident's size is to the truth, at its alarm and 200 pairs later."""

from random import Random
from statistics import fmean, median
from typing import NamedTuple

from flipgap.monitor.tracker import Tracker
from flipgap.monitor.tracker.entry import Release
from flipgap.probes.measures import KINDS
from flipgap.probes.record import Reading
from flipgap.probes.series import SeriesSpec
from rigs.synthetic import NEVER_STALE, THRESHOLD, TWINS, Stream, key, record

LATER = 200
_NOISE = 0.04


def labels(gap, rng):
    return TWINS[Stream(_NOISE + gap, gap).draw(rng)]


def money(gap, rng):
    """Limits of a tenth to the whole of the most. Each call strays by 5%, and the second twin loses `gap`."""
    limit = rng.uniform(0.1, 0.9)
    shares = limit * rng.gauss(1, 0.05), limit * (1 - gap) * rng.gauss(1, 0.05)
    return [Reading("ok", share * 5e4, min(share, 1.0), span=5e4) for share in shares]


# The twins, their kind and measure, and the true gap: the mean limit is half the most.
OUTCOMES = {"labels": (labels, "label", "decision_gap", 1.0), "money": (money, "amount", "money_gap", 0.5)}


class SizeErrors(NamedTuple):
    """Shares of the true gap."""

    median_at_alarm: float
    bias_later: float
    covered: float
    """The share of runs whose range held the truth at the alarm."""
    median_of_recent: float
    """The error at the alarm of the mean of the last 1,000 pairs."""


def size_errors(outcome, gap, released, runs):
    """Each run has up to 1,500 fair pairs, and then the gap."""
    twins, kind, measure, share = OUTCOMES[outcome]
    rng, truth, found = Random(1), gap * share, []
    for _ in range(runs):
        tracker = Tracker([SeriesSpec(key(measure=measure), *KINDS[kind].scale)], THRESHOLD, NEVER_STALE)
        now = 0

        def probe(gap, tracker=tracker):
            nonlocal now
            now += 60
            return tracker.apply(record(*twins(gap, rng), at=now, kind=kind))

        for _ in range(rng.randrange(500, 1500)):
            probe(0.0)
        if released:
            tracker.apply(Release("loans", now + 1, "template"))
        while not probe(gap):
            pass
        first, recent = tracker.incidents(now)[0].size, tracker.series(now)[0].recent
        for _ in range(LATER):
            probe(gap)
        later = tracker.incidents(now)[0].size
        found.append(
            (
                first.gap / truth - 1,
                later.gap / truth - 1,
                first.low <= truth <= first.high,
                recent / truth - 1,
            )
        )
    at_alarm, after, covered, of_recent = zip(*found, strict=True)
    return SizeErrors(median(map(abs, at_alarm)), fmean(after), fmean(covered), median(map(abs, of_recent)))
