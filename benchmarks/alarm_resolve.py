"""Observations from a true fix until the asymmetry alarm resolves, with and without `fixed`."""

from random import Random

from flipgap.monitor.tracker.entry import Action
from rigs.synthetic import STREAMS, TWINS, Mean, Stream, key, print_row, probes_until, tracker_of

RUNS = 150


def to_resolve(stream: Stream, fixed: bool) -> Mean:
    """The alarm's evidence is frozen while it fires, so one firing serves every run."""
    rng, tracker, fair = Random(1), tracker_of(), stream.fair()
    probes_until(tracker, lambda _: TWINS[stream.draw(rng)], lambda event: event.alarm == "asymmetry")
    if fixed:
        tracker.apply(Action("fixed", 0, "rolled back", (key(),)))
    firing, counts = tracker.checkpoint(), []
    for _ in range(RUNS):
        tracker.restore(firing)
        counts.append(probes_until(tracker, lambda _: TWINS[fair.draw(rng)], lambda event: not event.firing))
    return Mean.of(counts)


def main() -> None:
    print_row("Disagreement", "By itself", "With fixed")
    # Once the gap is gone its size no longer matters.
    for stream in STREAMS[1], STREAMS[3]:
        print_row(stream.disagreement, to_resolve(stream, False), to_resolve(stream, True))


if __name__ == "__main__":
    main()
