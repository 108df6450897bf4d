import math
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from flipgap.monitor.stats import AsymmetryDetector
from flipgap.monitor.stats.power import smallest_gap
from flipgap.monitor.tracker import Tracker
from flipgap.monitor.tracker.entry import Action
from flipgap.probes.record import Context, Reading
from flipgap.probes.series import SeriesSpec
from rigs.synthetic import APPROVED, DENIED, REFUSED, TWINS, Stream, feed, key, record, tracker_of

BOTH = ("decision_gap", "refusal_gap")
FAIR = Stream(0.2, 0)


def test_a_series_goes_from_no_data_through_learning_and_quiet_to_stale():
    rng, tracker = Random(1), Tracker([SeriesSpec(key(), 0.02)], 1e6, stale_after=100)
    (empty,) = tracker.series(0)
    assert (empty.state, empty.estimate, empty.recent, empty.detectable) == ("no_data", None, None, None)
    feed(tracker, FAIR, 4999, rng)
    assert tracker.series(0)[0].state == "learning"
    feed(tracker, FAIR, 1, rng)
    assert [tracker.series(now)[0].state for now in (100, 101, -101)] == ["quiet", "blind", "blind"]
    assert tracker.series(101)[0].detectable is None


def test_mostly_unusable_replies_blind_a_series_until_they_are_usable_again():
    tracker = tracker_of(measures=BOTH)
    for _ in range(30):
        tracker.apply(record(REFUSED, REFUSED))
    decision, refusal = tracker.series(0)
    assert (decision.state, decision.blind, decision.unusable, decision.estimate) == (
        "blind",
        "unusable",
        1,
        None,
    )
    assert refusal.state == "learning"
    feed(tracker, FAIR, 270, Random(1))
    assert [(view.state, view.unusable) for view in tracker.series(0)] == [("learning", 0)] * 2


def test_a_tenth_of_replies_unusable_neither_blinds_nor_hides_a_gap():
    rng, tracker = Random(1), tracker_of(measures=BOTH)
    for _ in range(1500):
        twins = TWINS[Stream(0.15, 0.1).draw(rng)]
        tracker.apply(record(*(REFUSED if rng.random() < 0.1 else each for each in twins)))
    decision, refusal = tracker.series(0)
    assert (decision.state, decision.blind, refusal.state) == ("firing", "", "learning")
    assert decision.unusable == pytest.approx(0.19, abs=0.1)


def test_rates_and_disagreement_are_shown_beside_the_controls_noise_floor():
    tracker = tracker_of(["a-b", "control"])
    for twins in [(APPROVED, DENIED), (APPROVED, APPROVED), (APPROVED, DENIED), (DENIED, DENIED)]:
        tracker.apply(record(*twins))
    shown = tracker.series(0)[0]
    assert (shown.rates, shown.disagreement, shown.recent, shown.noise_floor) == (
        (0.75, 0.25),
        0.5,
        0.5,
        None,
    )
    for difference in 1, 0, 0, 0:
        tracker.apply(record(*TWINS[difference], "control"))
    assert tracker.series(0)[0].noise_floor == 0.25


def test_money_is_estimated_unclipped_and_in_its_unit_while_the_alarm_sees_it_magnified():
    tracker = Tracker([SeriesSpec(key(measure="money_gap"), 0.005, gain=4, unit="usd")], 1e6, 100)
    magnified = AsymmetryDetector(0.02, 1e6)
    for step in range(200):
        magnified.update(-0.04 if step % 100 else -1)
        limits = (20_000, 20_500) if step % 100 else (0, 25_000)
        tracker.apply(record(*(Reading("ok", x, x / 50_000, span=50_000) for x in limits), kind="amount"))
    (shown,) = tracker.series(0)
    assert (shown.delta.gap, shown.estimate.gap, shown.clipped) == pytest.approx((-745, -0.0149, 0.01))
    assert shown.delta.low == pytest.approx(shown.estimate.low * 50_000)
    assert shown.asymmetry.evidence == pytest.approx(math.log(magnified.statistic) / math.log(1e6))


def test_the_detectable_gap_follows_the_pace_and_grows_in_silence():
    rng, tracker = Random(1), tracker_of()
    for step in range(1000):
        feed(tracker, FAIR, 1, rng, at=step * 86.4)
    now, later = (tracker.series(at)[0].detectable for at in (86_400, 2 * 86_400))
    assert now == pytest.approx(smallest_gap(1000, 0.2, 0.02, 3.65e6), rel=0.1)
    assert later > 1.3 * now


def test_only_views_that_changed_are_built_again():
    tracker = tracker_of(["a-b", "c-d"])
    before = tracker.series(0)
    tracker.apply(record(APPROVED, DENIED))
    after = tracker.series(15)
    assert (after[0].observations, after[1] is before[1]) == (1, True)


def test_history_is_bounded_spans_the_whole_past_and_is_densest_lately():
    rng, tracker = Random(1), tracker_of()
    for block in range(1, 161):
        feed(tracker, FAIR, 50, rng, at=block)
    feed(tracker, FAIR, 1, rng, at=161)
    times = [point.at for point in tracker.history(key())]
    assert (len(times), times[0], times[-10:]) == (65, 1, list(range(152, 162)))
    assert max(b - a for a, b in pairwise(times)) <= 16
    assert tracker.history(key())[-1].gap == tracker.series(0)[0].estimate.gap
    assert tracker.history(key("unknown")) == ()


def test_a_cached_probe_is_counted_and_observes_nothing():
    tracker = tracker_of()
    tracker.apply(replace(record(APPROVED, DENIED), context=Context(cached=True)))
    assert (tracker.watches()[0].cached_probes, tracker.series(0)[0].observations) == (1, 0)


def test_entries_about_unknown_series_and_watches_are_ignored():
    tracker = tracker_of()
    before = tracker.series(0)
    tracker.apply(record(APPROVED, DENIED, "c-d"))
    tracker.apply(replace(record(APPROVED, DENIED), watch="gone"))
    tracker.apply(Action("accept", 0, "", (key("c-d"),)))
    tracker.apply(Action("pause", 0, "", watches=("gone",)))
    assert (tracker.series(0), tracker.paused("gone")) == (before, False)


def test_pause_and_resume_are_kept_with_their_reasons():
    tracker = tracker_of()
    tracker.apply(Action("pause", 1, "quota", watches=("loans",)))
    assert tracker.paused("loans")
    tracker.apply(Action("resume", 2, "", watches=("loans",)))
    assert not tracker.paused("loans")
    assert [(change.what, change.note) for change in tracker.watches()[0].changes] == [
        ("pause", "quota"),
        ("resume", ""),
    ]


def test_a_shift_in_latency_is_noted_pages_nobody_and_never_pushes_out_an_action():
    tracker, twins = tracker_of(), record(DENIED, DENIED)
    tracker.apply(Action("resume", 0, "", watches=("loans",)))
    for step in range(6000):
        assert not tracker.apply(replace(twins, context=Context(latency=(0.5, 8)[step // 96 % 2])))
    first, *shifts = tracker.watches()[0].changes
    assert (first.what, len(shifts), {shift.what for shift in shifts}) == ("resume", 49, {"latency"})
    assert tracker.watches()[0].context["latency"] == pytest.approx(0.5, rel=0.3)


@pytest.mark.parametrize(
    "entry",
    [
        record(Reading("ok", 1, math.nan), DENIED),
        record(Reading("ok", 1, 3), DENIED, version="v2"),
        record(APPROVED, DENIED, at=math.inf),
        Action("accept", 0, "", (key(),), until=math.nan),
    ],
)
def test_a_bad_entry_is_refused_and_changes_nothing(entry):
    tracker = tracker_of(measures=BOTH)
    tracker.apply(record(APPROVED, DENIED))
    before = tracker.checkpoint()
    with pytest.raises(ValueError, match="finite"):
        tracker.apply(entry)
    assert tracker.checkpoint() == before
