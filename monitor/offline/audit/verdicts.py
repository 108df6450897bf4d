"""From a series' differences to its interval and verdict, alone or as a candidate beside a baseline."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from flipgap.exporters.model.snapshot import Estimate
from flipgap.monitor.offline.audit.tally import SeriesTally
from flipgap.monitor.stats import fixed_sample
from flipgap.monitor.stats.interval import GapInterval
from flipgap.monitor.stats.verdict import magnitude, verdict

_MAX_PAIRS = 10**8


@dataclass(frozen=True, slots=True)
class Method:
    """How an audit makes its intervals.

    `alpha` is one series' share. Only a `sequential` interval may be looked at while the audit runs.
    """

    alpha: float
    sequential: bool

    def estimate(self, differences: Sequence[float]) -> Estimate:
        if self.sequential:
            return Estimate(len(differences), *self._sequence(differences, 1).get())
        return Estimate(len(differences), *fixed_sample.interval(differences, self.alpha))

    def pairs_needed(self, differences: Sequence[float], tolerance: float) -> int | None:
        """How many more like these would give a verdict. None if the gap is too near the tolerance."""
        if not self.sequential:
            return fixed_sample.pairs_needed(differences, self.alpha, tolerance)
        growth = 1.0
        while (growth := growth * 1.05) * len(differences) < _MAX_PAIRS:
            sequence = self._sequence(differences, growth)
            if verdict(*magnitude(*sequence.get()[1:]), tolerance) != "inconclusive":
                return sequence.n - len(differences)
        return None

    def _sequence(self, differences: Sequence[float], growth: float) -> GapInterval:
        values = np.asarray(differences)
        n = ceil(len(values) * growth)
        return GapInterval(self.alpha, n, float(values.mean()) * n, float(np.square(values).mean()) * n)


@dataclass(frozen=True, slots=True)
class Comparison:
    """One series on two sides, over the questions that both sides answered usably."""

    baseline: float
    candidate: float
    change: Estimate
    """The candidate's gap minus the baseline's."""
    growth: tuple[float, float]
    """Bounds on how much further from zero the candidate's gap lies."""


def compare(baseline: SeriesTally, candidate: SeriesTally, method: Method) -> Comparison | None:
    """How the gap changed, or None if the sides share no question.

    With d = c − b and s = c + b, |c| − |b| = max(min(d, s), min(−d, −s)).
    """
    _, left, right = np.intersect1d(baseline.questions, candidate.questions, return_indices=True)
    if not len(left):
        return None
    b, c = np.array(baseline.differences)[left], np.array(candidate.differences)[right]
    half = Method(method.alpha / 2, method.sequential)
    d, s = (_doubled(half.estimate((values / 2).tolist())) for values in (c - b, c + b))
    least = max(min(d.low, s.low), min(-d.high, -s.high))
    most = max(min(d.high, s.high), min(-d.low, -s.low))
    return Comparison(float(b.mean()), float(c.mean()), d, (least, most))


def _doubled(estimate: Estimate) -> Estimate:
    return Estimate(estimate.n, 2 * estimate.gap, 2 * estimate.low, 2 * estimate.high)
