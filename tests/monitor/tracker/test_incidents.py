"""Which alarms make one incident, what an action on it reaches, and its size."""

from dataclasses import replace
from random import Random

import pytest

from flipgap.monitor.tracker import Tracker
from flipgap.monitor.tracker.entry import Action, Heartbeat, Release
from flipgap.probes.series import SeriesSpec
from rigs.gap_sizes import size_errors
from rigs.synthetic import NEVER_STALE, THRESHOLD, TOLERANCE, TWINS, Stream, key, record

FAIR, GAP, WIDER, REVERSED = Stream(0.04, 0), Stream(0.24, 0.2), Stream(0.74, 0.7), Stream(0.24, -0.2)


class Lender:
    """The whole watch gets every pair, and each of its two segments the pairs that name it."""

    def __init__(self):
        self.specs = [SeriesSpec(key(name), TOLERANCE, segments=("car", "home")) for name in ("a-b", "c-d")]
        self.tracker, self.now, self._rng = Tracker(self.specs, THRESHOLD, NEVER_STALE), 1e9, Random(1)

    def feed(self, stream, pairs, segments=("car",), contrast="a-b"):
        """Gives the alarms that began to page."""
        events = []
        for number in range(pairs):
            self.now += 60
            probed = record(*TWINS[stream.draw(self._rng)], contrast, self.now)
            events += self.tracker.apply(replace(probed, segment=segments[number % len(segments)]))
        return [event for event in events if event.firing]

    def incidents(self):
        return self.tracker.incidents(self.now)

    def accept(self):
        incident = self.incidents()[0].id
        self.tracker.apply(Action("accept", self.now, "known", until=self.now + 1e7, incident=incident))


def test_an_incident_is_one_contrast_and_direction_and_outlasts_a_restart():
    lender = Lender()
    lender.feed(GAP, 400)
    lender.feed(REVERSED, 400, ("home",))
    lender.feed(GAP, 400, contrast="c-d")
    found = lender.incidents()
    assert sorted((one.contrast, one.direction) for one in found) == [("a-b", -1), ("a-b", 1), ("c-d", 1)]
    restarted = Tracker(lender.specs, THRESHOLD, NEVER_STALE)
    restarted.restore(lender.tracker.checkpoint())
    assert restarted.incidents(lender.now) == found


def test_an_acceptance_covers_a_series_that_fires_later_for_the_same_gap_but_not_a_gap_that_grows():
    lender, mostly_cars = Lender(), ("car",) * 3 + ("home",)
    lender.feed(FAIR, 600, mostly_cars)
    while not lender.feed(GAP, 4, mostly_cars):
        pass
    assert "home" not in {one.segment for one in lender.incidents()[0].series}
    lender.accept()
    assert lender.feed(GAP, 2000, mostly_cars) == []
    [incident] = lender.incidents()
    assert incident.state == "accepted" and {one.segment for one in incident.series} == {"", "car", "home"}
    assert {event.alarm for event in lender.feed(WIDER, 600, mostly_cars)} == {"drift"}
    assert [(one.id, one.state) for one in lender.incidents()] == [(incident.id, "firing")]


@pytest.mark.parametrize("outcome", ["labels", "money"])
@pytest.mark.parametrize("released", [True, False])
def test_the_size_is_about_right_when_the_alarm_fires(outcome, released):
    errors = size_errors(outcome, 0.2, released, runs=10)
    assert errors.median_at_alarm < 0.3 < errors.median_of_recent
    assert abs(errors.bias_later) < 0.15


def test_the_requests_since_a_release_include_those_that_revealed_it():
    lender = Lender()
    lender.tracker.apply(Heartbeat(lender.now, "run"))
    lender.feed(FAIR, 300)
    lender.tracker.apply(Heartbeat(lender.now, "run", captures={"loans": {"reserved": 305}}))
    lender.tracker.apply(Release("loans", lender.now, "template", captures=5))
    lender.feed(WIDER, 100)
    lender.tracker.apply(Heartbeat(lender.now, "run", captures={"loans": {"reserved": 307}}))
    [incident] = lender.incidents()
    assert incident.cause
    assert incident.decided == 7
