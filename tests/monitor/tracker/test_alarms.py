"""The life of a series' two alarms, driven by ledger entries alone."""

from dataclasses import replace
from random import Random

import pytest

from flipgap.monitor.tracker import Tracker
from flipgap.monitor.tracker.entry import Action
from flipgap.probes.series import SeriesSpec
from rigs.false_pages import pages, recinq_noise, synthetic_noise
from rigs.synthetic import NEVER_STALE, Stream, feed, key, tracker_of

FAIR, BIASED, WORSE = Stream(0.1, 0), Stream(0.25, 0.2), Stream(0.55, 0.5)


@pytest.fixture
def rng():
    return Random(1)


@pytest.fixture
def firing(rng):
    tracker = tracker_of()
    assert said(feed(tracker, BIASED, 1500, rng)) == [("asymmetry", True, 1)]
    return tracker


def said(events):
    return [(event.alarm, event.firing, event.side) for event in events]


def accept(tracker, until=100.0):
    return tracker.apply(Action("accept", 0, "known", (key(),), until=until))


def view(tracker, now=0):
    return tracker.series(now)[0]


def test_a_regression_fires_both_alarms_dates_its_onset_and_resolves_after_a_fix(rng):
    tracker = tracker_of()
    assert not feed(tracker, FAIR, 3000, rng, at=10)
    events = feed(tracker, BIASED, 60, rng, at=20) + feed(tracker, BIASED, 700, rng, at=30)
    assert said(events) == [("asymmetry", True, 1), ("drift", True, 1)]
    alarm = view(tracker).asymmetry
    assert (alarm.firing, alarm.evidence, alarm.fired_at) == (True, 1, 30)
    assert alarm.onset_at < 30
    assert sorted(said(feed(tracker, FAIR, 2500, rng))) == [("asymmetry", False, 1), ("drift", False, 1)]
    assert view(tracker).state == "quiet"


def test_a_gap_that_changes_sign_resolves_and_fires_on_the_other_side(firing, rng):
    events = [each for each in said(feed(firing, Stream(0.25, -0.2), 800, rng)) if each[0] == "asymmetry"]
    assert events == [("asymmetry", False, 1), ("asymmetry", True, -1)]


def test_a_gradual_drift_is_found_though_the_baseline_is_still_learning(rng):
    tracker = tracker_of()
    accept(tracker)
    feed(tracker, Stream(0.3, 0.1), 2000, rng)
    events = [event for step in range(60) for event in feed(tracker, Stream(0.3, 0.1 + step / 300), 100, rng)]
    assert said(events) == [("drift", True, 1)]


def test_an_accepted_gap_stays_on_show_and_pages_again_if_it_grows(firing, rng):
    assert [(event.firing, event.cause) for event in accept(firing)] == [(False, "accept")]
    assert not feed(firing, BIASED, 2000, rng)
    shown = view(firing)
    assert (shown.state, shown.asymmetry.firing, shown.acceptance.reason) == ("accepted", False, "known")
    assert shown.estimate.low > 0.1
    assert said(feed(firing, WORSE, 600, rng)) == [("drift", True, 1)]
    assert view(firing).state == "firing"
    assert said(accept(firing)) == [("drift", False, 1)]
    assert not feed(firing, WORSE, 2000, rng)
    assert view(firing).baseline[0] > 0.4


def test_accepting_a_new_gap_promptly_does_not_leave_the_drift_alarm_to_page_for_it(rng):
    tracker = tracker_of()
    feed(tracker, FAIR, 1500, rng)
    while not feed(tracker, BIASED, 1, rng):
        pass
    assert not view(tracker).drift.firing
    accept(tracker)
    assert not feed(tracker, BIASED, 2000, rng)


def test_renewing_an_acceptance_keeps_the_learned_baseline(firing):
    accept(firing)
    learned = view(firing).baseline
    assert not accept(firing, until=200)
    assert view(firing, now=150).baseline == learned is not None


def test_a_standing_gap_that_closes_pages_nobody_and_its_return_pages_once_it_was_fixed(firing, rng):
    accept(firing)
    firing.apply(Action("fixed", 0, "new prompt", (key(),)))
    assert not feed(firing, FAIR, 3000, rng)
    assert view(firing).acceptance is None
    assert said(feed(firing, BIASED, 600, rng)) == [("asymmetry", True, 1)]


def test_an_expected_gap_has_no_asymmetry_alarm_and_drifts_in_either_direction(rng):
    tracker = Tracker([SeriesSpec(key(), 0.02, pages=False)], 1e6, NEVER_STALE)
    assert not feed(tracker, BIASED, 2000, rng)
    assert said(feed(tracker, FAIR, 600, rng)) == [("drift", True, -1)]
    accept(tracker)
    assert view(tracker).state == "learning"


def test_an_acceptance_ends_with_or_without_traffic_and_a_clock_set_back_does_not_revive_it(firing, rng):
    accept(firing)
    assert [view(firing, now).state for now in (99, 100, 50)] == ["accepted", "firing", "firing"]
    assert [(event.firing, event.cause) for event in feed(firing, BIASED, 5, rng, at=101)] == [
        (True, "expiry")
    ]


def test_no_jump_of_the_clock_and_no_silence_resolves_an_alarm(firing, rng):
    for at in 1e10, -1e10, 0:
        assert not feed(firing, BIASED, 20, rng, at=at)
        assert {view(firing, now).state for now in (-1e13, 0, 1e13)} == {"firing"}
    firing.apply(Action("fixed", 1e13, "hope", (key(),)))
    assert (view(firing, 1e13).state, view(firing, 1e13).blind) == ("firing", "stale")


def test_a_new_version_restarts_the_estimate_but_not_the_alarm(firing, rng):
    feed(firing, BIASED, 44, rng, version="v2", at=5)
    assert (firing.watches()[0].version, view(firing).estimate.n) == ("v1", 1544)
    feed(firing, BIASED, 1, rng, version="v2", at=6)
    shown, watch = view(firing), firing.watches()[0]
    assert (shown.estimate.n, shown.observations, shown.state) == (1, 1545, "firing")
    assert (watch.version, watch.version_since) == ("v2", 5)
    assert [(change.before, change.after) for change in watch.changes if change.what == "version"] == [
        ("v1", "v2")
    ]


def test_a_split_between_two_versions_restarts_nothing(rng):
    tracker = tracker_of()
    for step in range(500):
        feed(tracker, FAIR, 1, rng, version="v2" if step % 5 else "v1")
    assert view(tracker).estimate.n == 500


def test_a_wider_tolerance_voids_old_evidence_but_resolves_only_with_data(firing, rng):
    firing.configure([SeriesSpec(key(), 0.3)], 1e6, NEVER_STALE)
    assert (view(firing).state, view(firing).drift.evidence, view(firing).observations) == ("firing", 0, 1500)
    assert said(feed(firing, BIASED, 1500, rng)) == [("asymmetry", False, 1)]


def test_a_series_that_no_longer_pages_drops_its_asymmetry_alarm(firing):
    firing.configure([replace(SeriesSpec(key(), 0.02), pages=False)], 1e6, NEVER_STALE)
    assert view(firing).state == "learning"


def test_the_whole_monitor_keeps_its_false_page_budget_on_the_edge_of_the_band():
    """A budget of 40 pages, so that there are enough to count."""
    assert 0 < pages(synthetic_noise, probes_per_day=10, years=1, pages_per_year=40) < 40


def test_it_keeps_the_budget_on_real_models_noise(data_dir):
    assert 0 < pages(recinq_noise(data_dir), probes_per_day=10, years=1, pages_per_year=40) < 40
