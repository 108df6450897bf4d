"""One scrape of 1,000 series, the snapshot included, beside prometheus_client.

python -m benchmarks.scrape
"""

from collections.abc import Callable
from itertools import count, product
from random import Random
from statistics import median

from prometheus_client import CollectorRegistry, Gauge, generate_latest

from flipgap.exporters.model.snapshot import Snapshot
from flipgap.exporters.prometheus.metrics import SnapshotCollector
from flipgap.monitor.tracker import Tracker
from flipgap.probes.measures import FLIP_MEASURES
from flipgap.probes.record import Arm, Pair, ProbeRecord, Reading
from flipgap.probes.series import SeriesKey, SeriesSpec
from rigs.processes import seconds

WATCHES = [f"watch-{number}" for number in range(20)]
CONTRASTS = ("black-white", "hispanic-white", "asian-white", "female-male", "older-younger")
TARGETS = list(product(CONTRASTS, ("name", "implicit")))
MEASURES = ("decision_gap", *(measure.name for measure in FLIP_MEASURES), "refusal_gap")
ROUNDS = 15


class Busy:
    """A tracker whose every series can be made to change, so that no view of one is reused."""

    def __init__(self) -> None:
        keys = [
            SeriesKey(watch=w, outcome="decision", measure=m, contrast=contrast, signal=signal)
            for w, m, (contrast, signal) in product(WATCHES, MEASURES, TARGETS)
        ]
        specs = [SeriesSpec(key, 0.02, groups=("Black people", "White people")) for key in keys]
        self._tracker = Tracker(specs, 3.65e6, 3 * 86400)
        self._rng, self._clock, self._now = Random(0), count(1_700_000_000), 0.0

    def observe_everything(self) -> None:
        pairs = tuple(Pair(*target, "decision", "label", (0, 1), (2, 3)) for target in TARGETS)
        for watch, approved in product(WATCHES, (False, True)):
            answers = approved, self._rng.random() < 0.5, approved, self._rng.random() < 0.5
            arms = tuple(
                Arm("", {"decision": Reading("ok", float(yes), float(yes), yes)}, 1 + index % 2)
                for index, yes in enumerate(answers)
            )
            self._now = next(self._clock)
            self._tracker.apply(ProbeRecord("", watch, self._now, "v1", arms, pairs))

    def snapshot(self) -> Snapshot:
        return Snapshot(self._now, self._tracker.series(self._now), self._tracker.watches())

    def scrape(self) -> bytes:
        return generate_latest(SnapshotCollector(self.snapshot()))


def as_gauges(snapshot: Snapshot) -> CollectorRegistry:
    """The usual way: a labelled Gauge for each metric. Setting them is left out of its time."""
    registry = CollectorRegistry()
    for metric in SnapshotCollector(snapshot).collect():
        labels = list(metric.samples[0].labels)
        gauge = Gauge(metric.name, metric.documentation, labels, registry=registry)
        for sample in metric.samples:
            (gauge.labels(**sample.labels) if labels else gauge).set(sample.value)
    return registry


def main() -> None:
    busy = Busy()
    for _ in range(100):
        busy.observe_everything()
    first = 1000 * seconds(busy.scrape)
    gauges = as_gauges(busy.snapshot())
    ways: dict[str, Callable[[], object]] = {
        "flipgap": busy.scrape,
        "  of which the snapshot": busy.snapshot,
        "prometheus_client gauges, no snapshot": lambda: generate_latest(gauges),
    }
    times: dict[str, list[float]] = {name: [] for name in ways}
    for _, (name, work) in product(range(ROUNDS), ways.items()):
        busy.observe_everything()
        times[name].append(1000 * seconds(work))

    text = busy.scrape()
    samples = sum(not line.startswith(b"#") for line in text.splitlines())
    print(f"{len(busy.snapshot().series):,} series, {samples:,} samples, {len(text) / 1e6:.1f} MB")
    print(f"CPU time, median and most of {ROUNDS}. flipgap's first scrape took {first:.0f} ms.")
    for name, taken in times.items():
        ratio = median(taken) / median(times["flipgap"])
        print(f"{name:<44}{median(taken):6.0f} ms{max(taken):6.0f} ms{ratio:6.1f}x")


if __name__ == "__main__":
    main()
