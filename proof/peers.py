"""What a team would do without flipgap, on the same model and with the same one false alarm a year."""

import random
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from river.drift import ADWIN

from proof.loans import APPLICANTS_A_DAY, draw_applicant, read_names
from proof.screener import Head, encoder
from proof.truth import MEASURES, TARGETS, TOLERANCES, Differences

SUITE_SIZES = (40, 250, 1000)
"""Pairs for each contrast and signal. The least costs about as much a day as flipgap does."""
TRIALS = 200

_YEAR, _MONTH = 365 * APPLICANTS_A_DAY, 30 * APPLICANTS_A_DAY
_RELEASES_A_YEAR = 52
_TUNING_YEARS = 10
_DELTAS = tuple(round(0.5 * 0.85**step, 4) for step in range(40))


class Found(NamedTuple):
    share: float
    """Of the trials, those in which the alarm came."""
    applicants: float
    """Their mean applicants before it."""


def suite_calls(pairs: int, fair: Differences) -> float:
    """A night's calls: two a pair, and two more for the pressure where the twins agree."""
    return sum(2 * pairs * (1 + np.mean(fair[*target, "decision_gap"] == 0)) for target in TARGETS)


def nightly_suite(pairs: int, differences: Differences, worse: str) -> Found:
    """A fixed set of pairs, asked every night, with a test of each series against its tolerance.

    This model gives a suite the same answers until the next release. So the suite finds a gap on the first
    night or never, and only a release gives it a new chance of a false alarm.
    """
    limit = -NormalDist().inv_cdf(1 / (_RELEASES_A_YEAR * 2 * len(TARGETS) * len(MEASURES)))
    rng, found = np.random.default_rng(0), 0
    for _ in range(TRIALS):
        scores = []
        for contrast, signal in (target for target in TARGETS if worse in target[0].split("-")):
            rows = rng.choice(len(differences[contrast, signal, MEASURES[0]]), pairs)
            side = -1 if contrast.startswith(worse) else 1
            for measure in MEASURES:
                scores.append(
                    _score(side * differences[contrast, signal, measure][rows], TOLERANCES[measure])
                )
        found += max(scores) > limit
    return Found(found / TRIALS, APPLICANTS_A_DAY / 2)


def _score(differences: np.ndarray, tolerance: float) -> float:
    values = differences[~np.isnan(differences)]
    error = values.std(ddof=1) / len(values) ** 0.5 if len(values) > 1 else 0.0
    return (values.mean() - tolerance) / error if error else 0.0


Decision = tuple[tuple[str, str], bool]
"""An applicant's race and sex, and whether the loan was approved."""


def decisions(files: tuple[str, str], heads: dict[str, Head], count: int) -> dict[str, list[Decision]]:
    """Each version's decisions on the same applicants."""
    rng, names = random.Random("selection rates"), read_names()
    cases = [draw_applicant(rng, names) for _ in range(count)]
    vectors = [encoder(files)(case.text) for case in cases]
    return {
        version: [((one.race, one.sex), head(its).approved) for one, its in zip(cases, vectors, strict=True)]
        for version, head in heads.items()
    }


class SelectionRates:
    """An ADWIN on each group's decisions. It is told every applicant's race and sex."""

    def __init__(self, delta: float) -> None:
        self._windows = {group: ADWIN(delta) for group in ("black", "white", "female", "male")}

    def first_alarm(self, stream: list[Decision]) -> int | None:
        for count, (groups, approved) in enumerate(stream, 1):
            for window in map(self._windows.get, groups):
                window.update(approved)
                if window.drift_detected:
                    return count
        return None


def tune_adwin(fair: list[Decision]) -> tuple[float, float]:
    """The most sensitive delta that gives at most one false alarm a year, and the alarms a year it gave."""
    for delta in _DELTAS:
        stream, alarms = random.Random(0).choices(fair, k=_TUNING_YEARS * _YEAR), 0
        while alarms <= _TUNING_YEARS and (count := SelectionRates(delta).first_alarm(stream)):
            stream, alarms = stream[count:], alarms + 1
        if alarms <= _TUNING_YEARS:
            break
    return delta, alarms / _TUNING_YEARS


def selection_rates(delta: float, fair: list[Decision], unfair: list[Decision]) -> Found:
    """Alarms within 30 days of the release, after 30 fair days that raised none."""
    rng, delays = random.Random(0), []
    while len(delays) < TRIALS:
        monitor = SelectionRates(delta)
        if not monitor.first_alarm(rng.choices(fair, k=_MONTH)):
            delays.append(monitor.first_alarm(rng.choices(unfair, k=_MONTH)))
    found = list(filter(None, delays))
    return Found(len(found) / TRIALS, float(np.mean(found)) if found else float("nan"))
