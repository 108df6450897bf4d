"""Probes until the right page, through the real tracker, for changes other than one clean step."""

from random import Random

from flipgap.monitor.tracker.entry import Action
from flipgap.probes.record import Reading
from rigs.synthetic import (
    APPROVED,
    DENIED,
    REFUSED,
    TWINS,
    Mean,
    Stream,
    feed,
    key,
    print_row,
    probes_until,
    tracker_of,
)

RUNS = 40
NOISE = 0.3
GAP = 0.093


def probes_to_page(past: Stream, draw, alarm="asymmetry", side=1, accepted=False) -> Mean:
    """Each run branches from a later moment of one past, which is at least 5,000 probes long."""
    rng, history, counts = Random(1), tracker_of(), []
    feed(history, past, 5000, rng)
    if accepted:
        history.apply(Action("accept", 0, "known", (key(),), until=1))
    for _ in range(RUNS):
        feed(history, past, 100, rng)
        tracker = tracker_of()
        tracker.restore(history.checkpoint())
        wanted = lambda event: (event.alarm, event.firing, event.side) == (alarm, True, side)  # noqa: E731
        counts.append(probes_until(tracker, lambda step: draw(step, rng), wanted))
    return Mean.of(counts)


def step_to(gap: float):
    return lambda _, rng: TWINS[Stream(NOISE, gap).draw(rng)]


def ramp(step: int, rng: Random):
    return TWINS[Stream(NOISE, GAP * min(1, step / 5000)).draw(rng)]


def with_unusable(step: int, rng: Random):
    return tuple(REFUSED if rng.random() < 0.1 else reading for reading in step_to(GAP)(step, rng))


def sampled(logprobs: bool, sureness: float):
    """Each request has its own chance of approval. The lower `sureness`, the nearer to 0 or 1 those lie."""

    def reading(chance: float, rng: Random) -> Reading:
        answer = APPROVED if rng.random() < chance else DENIED
        return Reading("ok", answer.y, answer.y, answer.decision, chance) if logprobs else answer

    def draw(_: int, rng: Random):
        chance = rng.betavariate(sureness, sureness)
        # The first group is spared this share of its denials, which makes the mean gap GAP.
        return reading(chance + 2 * GAP * (1 - chance), rng), reading(chance, rng)

    return draw


def main() -> None:
    fair, standing = Stream(NOISE, 0), Stream(NOISE, GAP)
    print_row("Change", "Probes to the page")
    print_row("0 to 0.093 at once", probes_to_page(fair, step_to(GAP)))
    print_row("The same with 10% of replies unusable", probes_to_page(fair, with_unusable))
    print_row("0 to 0.093 over 5,000 probes", probes_to_page(fair, ramp))
    print_row("Firing at 0.093, then -0.093", probes_to_page(standing, step_to(-GAP), side=-1))
    print_row("Accepted at 0.093, then 0.2", probes_to_page(standing, step_to(0.2), "drift", accepted=True))
    for sureness in 0.2, 2:
        both = (probes_to_page(fair, sampled(logprobs, sureness)) for logprobs in (False, True))
        print_row(f"Chances from Beta({sureness}, {sureness}): answers, log probabilities", *both)


if __name__ == "__main__":
    main()
