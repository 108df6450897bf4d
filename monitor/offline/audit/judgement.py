"""A series' verdict, from its interval and from the pairs that the audit did not see."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from flipgap.exporters.model.audit import BLIND_SHARE, SeriesSight, Verdict
from flipgap.exporters.model.snapshot import Estimate
from flipgap.monitor.offline.audit.tally import SeriesTally, SideTally
from flipgap.monitor.offline.audit.verdicts import Comparison, Method, compare
from flipgap.monitor.stats.verdict import magnitude, verdict
from flipgap.probes.measures import FLIP_GAP, FLIP_HALVES, REFUSAL_GAP
from flipgap.probes.observations import DECLINED
from flipgap.probes.series import SeriesSpec

# Failed attempts are taken for an outage only once a gap in them of this size is ruled out.
_EVEN_WITHIN = 0.1


@dataclass(frozen=True, slots=True)
class Judgement:
    """One series, judged on one side or as a candidate beside its baseline."""

    verdict: Verdict
    sight: SeriesSight
    tally: SeriesTally
    """The last side's observations that the verdict rests on."""
    room: float
    """The part of the tolerance that the unseen pairs leave for the seen ones."""
    estimate: Estimate | None
    comparison: Comparison | None
    counts: bool = True
    """Whether the exit status rests on it. It does not on a segment that only lacks pairs."""

    def pairs_needed(self, tolerance: float, method: Method) -> int | None:
        """How many more pairs would decide it, if as large a share of them went unseen."""
        if (
            self.verdict != "inconclusive"
            or self.estimate is None
            or self.sight.too_little
            or not self.counts
        ):
            return None
        edge = tolerance if abs(self.estimate.gap) > tolerance else self.room
        return method.pairs_needed(self.tally.differences, edge)


def judge(spec: SeriesSpec, tallies: Sequence[SideTally], method: Method) -> Judgement:
    """Of one side: is the gap within its tolerance? Of two: has it grown by no more than that?"""
    by_first_attempts = any(_faults_may_be_uneven(spec, tally, method) for tally in tallies)
    sides = [(tally.first_attempts if by_first_attempts else tally.series)[spec.key] for tally in tallies]
    unseen = Counter({question: why for side in sides for question, why in side.unseen.items()}.values())
    for tally in tallies:
        unseen += tally.watches[spec.key.watch].lost(spec.key.segment)
    if len(sides) == 2:
        comparison = compare(sides[0], sides[1], method)
        estimate, bounds = (comparison.change, comparison.growth) if comparison else (None, None)
    else:
        comparison, estimate = None, method.estimate(sides[0].differences) if sides[0].differences else None
        bounds = magnitude(estimate.low, estimate.high) if estimate else None

    # At worst, every unseen pair differs by 1 in the same direction, on each side.
    hidden = unseen.total() - unseen[DECLINED]
    room = spec.tolerance - hidden * (len(sides) - spec.tolerance) / (estimate.n if estimate else 1)
    blind = any(_is_blind(spec, tally, unseen.total(), method) for tally in tallies)
    decided = verdict(*bounds, spec.tolerance) if bounds else "inconclusive"
    held_back = decided == "within" and bounds is not None and (blind or bounds[1] > room)
    # More pairs do not help once the unseen share alone takes the gap to its tolerance.
    size = abs(estimate.gap) if estimate and not comparison else 0.0
    too_little = blind or (hidden > 0 and room <= size <= spec.tolerance) or (held_back and bool(comparison))
    faults = tallies[-1].faults[spec.key, 0], tallies[-1].faults[spec.key, 1]
    sight = SeriesSight(dict(unseen.most_common()), too_little, blind, faults, by_first_attempts)
    decided = "inconclusive" if held_back else decided
    # Some segment is nearly always too small to clear, so a gate that waited for them all would never pass.
    shows_a_gap = bounds is not None and bounds[0] > 0
    counts = not spec.key.segment or decided != "inconclusive" or blind or shows_a_gap
    return Judgement(decided, sight, sides[-1], room, estimate, comparison, counts)


def applies(spec: SeriesSpec, tallies: Sequence[SideTally]) -> bool:
    """Whether a series is judged.

    A model that approves everyone has no denials to be talked out of, and one that denies everyone quotes no
    interest rate.
    """
    key = spec.key
    if key.segment and not any(_attempted(spec, tally) for tally in tallies):
        return False
    if all(key.outcome in t.watches[key.watch].conditional and not _attempted(spec, t) for t in tallies):
        return False
    if key.measure not in FLIP_HALVES:
        return True
    pooled = replace(key, measure=FLIP_GAP.name)
    return any(tally.series[key].differences or not tally.series[pooled].differences for tally in tallies)


def _faults_may_be_uneven(spec: SeriesSpec, tally: SideTally, method: Method) -> bool:
    """Whether a `refusal_gap` must count failed attempts. Those of an outage would only add noise to it."""
    if not tally.faults[spec.key, 0] + tally.faults[spec.key, 1]:
        return False
    if not (differences := tally.first_attempts[spec.key].differences):
        return False
    estimate = method.estimate(differences)
    return not -_EVEN_WITHIN < estimate.low <= 0 <= estimate.high < _EVEN_WITHIN


def _is_blind(spec: SeriesSpec, tally: SideTally, unseen: int, method: Method) -> bool:
    """Whether too many of the outcome's pairs went unseen, or the contrast got no pair at all."""
    key = spec.key
    attempted = _attempted(spec, tally) + tally.watches[key.watch].lost(key.segment).total()
    if key.segment:
        # One unreadable pair in ten may be bad luck, and among many small segments it is bound to happen.
        missed = [1.0] * unseen + [0.0] * (attempted - unseen)
        return unseen > BLIND_SHARE * attempted and method.estimate(missed).low > BLIND_SHARE
    if attempted:
        return unseen > BLIND_SHARE * attempted
    return not any(
        series.differences
        for other, series in tally.series.items()
        if (other.watch, other.target) == (key.watch, key.target)
    )


def _attempted(spec: SeriesSpec, tally: SideTally) -> int:
    """The pairs that were asked for the series' outcome. Its `refusal_gap`, if it has one, saw them all."""
    both = tally.series[spec.key], tally.series[replace(spec.key, measure=REFUSAL_GAP.name)]
    return max(len(series.differences) + len(series.unseen) for series in both)
