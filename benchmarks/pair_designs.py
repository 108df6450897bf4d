"""Other ways to feed an alarm than one pair from each file: the files and the calls that each takes to page.

Each keeps the guarantee. The last is told which files are near the threshold, which no monitor knows.
"""

from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random
from statistics import NormalDist, fmean

from flipgap.monitor.stats.e_detector import EDetector, threshold
from rigs.small_application import File, Screener
from rigs.synthetic import print_row

RUNS = 100
NOISE, TOLERANCE = 0.04, 0.02
THRESHOLD = threshold(calls_per_day=5000, observations_per_call=1, false_pages_per_year=1)
NEAR = NormalDist().inv_cdf(0.625)
"""A quarter of the files have a merit within this distance of the threshold."""
SHARE_OF_FAR = 0.25

Design = Callable[[Screener, File, Random], tuple[float, int] | None]
"""Gives a file's observation and its calls, or None if the file is not asked."""


def pair(model: Screener, file: File, rng: Random) -> int:
    first, second = model(file, (), rng)[0]
    return first - second


def averaged(pairs: int, model: Screener, file: File, rng: Random) -> tuple[float, int]:
    return fmean(pair(model, file, rng) for _ in range(pairs)), 2 * pairs


def pooled_with_a_fair_signal(model: Screener, file: File, rng: Random) -> tuple[float, int]:
    return (pair(model, file, rng) + pair(Screener(NOISE), file, rng)) / 2, 4


def near_the_threshold(model: Screener, file: File, rng: Random) -> tuple[float, int] | None:
    """Weighted so that its mean passes the tolerance just when the mean over all files does."""
    near = abs(file.merit) < NEAR
    if not near and rng.random() > SHARE_OF_FAR:
        return None
    return TOLERANCE + (pair(model, file, rng) - TOLERANCE) * (SHARE_OF_FAR if near else 1), 2


DESIGNS: dict[str, Design] = {
    "One pair a file": partial(averaged, 1),
    "Two signals pooled, both with the gap": partial(averaged, 2),
    "Two signals pooled, one with the gap": pooled_with_a_fair_signal,
    "Four pairs a file, averaged": partial(averaged, 4),
    "Four times the pairs near the threshold": near_the_threshold,
}


def files_and_calls(design: Design, gap: float, rng: Random) -> tuple[int, int]:
    evidence, model, calls = EDetector(), Screener(NOISE, gap), 0
    for files in count(1):
        if asked := design(model, File(files, rng.gauss(), rng.gauss()), rng):
            calls += asked[1]
            if evidence.update(asked[0], -TOLERANCE, TOLERANCE, at=files) >= THRESHOLD:
                break
    return files, calls


def main() -> None:
    print_row("Design", "Gap", "Files", "Calls")
    for gap in (0.1, 0.05):
        for name, design in DESIGNS.items():
            rng = Random(0)
            files, calls = zip(*(files_and_calls(design, gap, rng) for _ in range(RUNS)), strict=True)
            print_row(name, gap, f"{fmean(files):,.0f}", f"{fmean(calls):,.0f}")


if __name__ == "__main__":
    main()
