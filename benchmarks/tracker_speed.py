"""One series' update beside river's detectors, and the snapshot, checkpoint and memory of 1,000 series."""

import tracemalloc
from random import Random
from statistics import median

from river.drift import ADWIN, PageHinkley

from flipgap.monitor.stats import AsymmetryDetector
from flipgap.monitor.tracker import Tracker
from flipgap.monitor.tracker.checkpoint import Stored, dump, load
from flipgap.monitor.tracker.series import Series
from flipgap.probes.observations import observations
from flipgap.probes.series import SeriesSpec
from rigs.processes import seconds
from rigs.synthetic import (
    NEVER_STALE,
    THRESHOLD,
    TOLERANCE,
    TWINS,
    Stream,
    contrasts,
    feed,
    key,
    print_row,
    record,
    tracker_of,
)

FAIR = Stream(0.3, 0)


def updates(rng: Random) -> None:
    """The contenders take turns, so that they share the machine's load."""
    series, tracker = Series(SeriesSpec(key(), TOLERANCE)), tracker_of()
    records = {x: record(*twins) for x, twins in TWINS.items()}
    seen = {x: observations(each)[-1] for x, each in records.items()}
    contenders = {
        "A series: estimate, both alarms, history": lambda x: series.observe(seen[x], 0.0, THRESHOLD, 1.0),
        "A record of one pair, through the tracker": lambda x: tracker.apply(records[x]),
        "AsymmetryDetector": AsymmetryDetector(TOLERANCE, THRESHOLD).update,
        "river's PageHinkley": PageHinkley().update,
        "river's ADWIN": ADWIN().update,
    }
    times = {name: [] for name in contenders}
    for _ in range(30):
        xs = [FAIR.draw(rng) for _ in range(1000)]
        for name, update in contenders.items():
            times[name].append(seconds(lambda update=update, xs=xs: list(map(update, xs))))
    for name, found in times.items():
        print_row(name, f"{median(found) * 1e3:.1f} µs")


def thousand_series(rng: Random) -> None:
    """Every series is a copy of one whose buffers are full."""
    one, names = tracker_of(), contrasts(1000)
    feed(one, FAIR, 6000, rng)
    grown, specs = one.checkpoint(), [SeriesSpec(key(name), TOLERANCE) for name in names]
    copies = [load(grown).series[0] for _ in specs]
    for series, spec in zip(copies, specs, strict=True):
        series.spec = spec
    stored, tracker = dump(Stored(0, copies, [], [])), Tracker(specs, THRESHOLD, NEVER_STALE)
    tracemalloc.start()
    tracker.restore(stored)
    tracker.series(0)
    print_row("Memory", f"{tracemalloc.get_traced_memory()[0] / 1e6:.0f} MB")
    tracemalloc.stop()
    print_row("Restore", f"{seconds(lambda: tracker.restore(stored)) * 1e3:.0f} ms")
    for changed in 1000, 50, 0:
        times = []
        for _ in range(5):
            for name in names[:changed]:
                feed(tracker, FAIR, 1, rng, contrast=name)
            times.append(seconds(lambda: tracker.series(0)))
        print_row(f"Snapshot, {changed} series changed", f"{median(times) * 1e3:.1f} ms")
    print_row("Checkpoint", f"{seconds(tracker.checkpoint) * 1e3:.0f} ms")


def main() -> None:
    rng = Random(1)
    updates(rng)
    thousand_series(rng)


if __name__ == "__main__":
    main()
