import gzip
import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from flipgap.monitor.tracker.entry import Action
from flipgap.probes.record import Context
from flipgap.probes.series import SeriesSpec
from rigs.synthetic import NEVER_STALE, REFUSED, TWINS, Stream, feed, key, record, tracker_of

FORMAT_1 = Path(__file__).parent / "data/format-1.checkpoint"


def new_tracker():
    return tracker_of(["a-b", "control"], threshold=1e4, measures=("decision_gap", "refusal_gap"))


def eventful_ledger():
    rng = Random(1)
    actions = {
        700: Action("accept", 700, "known", (key(),), until=1000),
        1500: Action("fixed", 1500, "rolled back", (key(),)),
        2300: Action("pause", 2300, "quota", watches=("loans",)),
    }
    for step in range(2400):
        contrast = "a-b" if step % 3 else "control"
        first, second = TWINS[Stream(0.4, 0.35 * (contrast == "a-b" and 300 < step < 1500)).draw(rng)]
        probe = record(REFUSED if rng.random() < 0.01 else first, second, contrast, step, f"v{step // 1300}")
        context = Context(2, rng.lognormvariate(step // 2200, 0.3), cached=step % 500 == 0)
        yield actions.get(step, replace(probe, context=context))


def content(checkpoint):
    return json.loads(gzip.decompress(checkpoint.partition(b"\n")[2]))


def holds(new, old):
    """Whether `new` has everything that `old` has. It may have more keys."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_a_checkpoint_and_a_replay_of_the_rest_equal_a_replay_of_all():
    whole, restarted, count = new_tracker(), new_tracker(), 0
    for step, entry in enumerate(eventful_ledger()):
        if step % 97 == 0:
            stored, restarted = restarted.checkpoint(), new_tracker()
            restarted.restore(stored)
            assert (restarted.series(step), restarted.watches()) == (whole.series(step), whole.watches())
            assert restarted.priorities() == whole.priorities()
        events = whole.apply(entry)
        assert restarted.apply(entry) == events
        count += len(events)
    assert count >= 4
    assert restarted.checkpoint() == whole.checkpoint()


def test_a_stored_file_of_format_1_opens_and_loses_nothing():
    tracker = new_tracker()
    tracker.restore(FORMAT_1.read_bytes())
    shown = tracker.series(900)[0]
    assert (shown.state, shown.acceptance.reason, tracker.watches()[0].version) == ("accepted", "known", "v0")
    assert holds(content(tracker.checkpoint()), content(FORMAT_1.read_bytes()))


def test_restoring_under_another_configuration_keeps_the_series_that_remain():
    old, new = tracker_of(["a-b", "c-d"]), tracker_of(["e-f", "a-b"])
    feed(old, Stream(0.5, 0.5), 200, Random(1))
    new.restore(old.checkpoint())
    assert [(view.contrast, view.state) for view in new.series(0)] == [("e-f", "no_data"), ("a-b", "firing")]
    new.configure([SeriesSpec(key("c-d"), 0.02)], 1e5, NEVER_STALE)
    assert [target.contrast for _, target in new.priorities()] == ["c-d"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda stored: b"", "not a flipgap checkpoint"),
        (lambda stored: stored[:-20], "damaged"),
        (lambda stored: stored[:60] + bytes([stored[60] ^ 1]) + stored[61:], "damaged"),
        (lambda stored: b"flipgap-checkpoint 1\n" + gzip.compress(b'{"series": 1}'), "damaged"),
        (lambda stored: stored.replace(b" 2\n", b" 3\n", 1), "format 3"),
    ],
)
def test_an_unreadable_checkpoint_is_refused_and_changes_nothing(damage, message):
    tracker = tracker_of()
    feed(tracker, Stream(0.3, 0), 60, Random(1))
    stored = tracker.checkpoint()
    with pytest.raises(ValueError, match=message):
        tracker.restore(damage(stored))
    assert tracker.checkpoint() == stored


def test_the_state_stops_growing():
    rng, tracker, sizes = Random(1), tracker_of(), []
    for _ in range(2):
        feed(tracker, Stream(0.3, 0), 4000, rng)
        sizes.append(json.dumps(content(tracker.checkpoint())).count(","))
    assert sizes[1] <= 1.02 * sizes[0]
