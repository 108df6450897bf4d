from array import array

import numpy as np
import pytest

from flipgap.monitor.offline.audit.tally import SeriesTally
from flipgap.monitor.offline.audit.verdicts import Method, compare
from flipgap.monitor.stats import GapInterval
from flipgap.monitor.stats.verdict import magnitude, verdict

FIXED = Method(0.05, sequential=False)


def stream(rng, gap, n):
    return rng.choice([1.0, -1.0, 0.0], n, p=[(0.3 + gap) / 2, (0.3 - gap) / 2, 0.7])


def tally(differences, start=0):
    return SeriesTally(array("q", range(start, start + len(differences))), array("d", differences))


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (-0.01, 0.02, "within"),
        (0.021, 0.3, "exceeds"),
        (-0.3, -0.021, "exceeds"),
        (0.01, 0.03, "inconclusive"),
        (-0.3, 0.3, "inconclusive"),
    ],
)
def test_a_verdict_needs_the_whole_interval_on_one_side_of_the_tolerance(low, high, expected):
    assert verdict(*magnitude(low, high), 0.02) == expected


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [(0, 0.2, "exceeds"), (0.05, -0.25, "exceeds"), (-0.25, 0, "within"), (0.25, -0.1, "within")],
)
def test_the_gate_fails_a_gap_that_widens_in_either_direction_and_passes_one_that_narrows(
    before, after, expected
):
    rng = np.random.default_rng(1)
    found = compare(tally(stream(rng, before, 4000)), tally(stream(rng, after, 4000)), FIXED)
    assert verdict(*found.growth, 0.02) == expected
    assert found.change.low < after - before < found.change.high


@pytest.mark.parametrize(("before", "after"), [(0, 0), (0.1, -0.1), (0.1, 0.15)])
def test_the_bounds_on_growth_hold_the_truth(before, after):
    rng = np.random.default_rng(2)
    bounds = [
        compare(tally(stream(rng, before, 300)), tally(stream(rng, after, 300)), FIXED).growth
        for _ in range(40)
    ]
    assert sum(low <= abs(after) - abs(before) <= high for low, high in bounds) >= 36


def test_the_gate_pairs_by_question_so_noise_that_both_sides_share_cancels():
    shared = stream(np.random.default_rng(3), 0.1, 2000)
    found = compare(tally(shared), tally(shared[500:], start=500), FIXED)
    assert (found.change.n, found.change.gap) == (1500, 0)
    assert verdict(*found.growth, 0.02) == "within"


def test_the_sequential_method_is_the_sidecars_interval_and_its_forecast_is_enough():
    differences = stream(np.random.default_rng(4), 0.06, 400).tolist()
    interval, method = GapInterval(0.05), Method(0.05, sequential=True)
    for difference in differences:
        interval.update(difference)
    estimate = method.estimate(differences)
    assert (estimate.gap, estimate.low, estimate.high) == pytest.approx(interval.get())

    more = method.estimate(differences * (2 + method.pairs_needed(differences, 0.02) // 400))
    assert verdict(*magnitude(more.low, more.high), 0.02) != "inconclusive"
