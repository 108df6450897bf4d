"""The series that one pair of twins feeds, and their claim on the next call."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flipgap.monitor.tracker.series import RecentColumns, Series
from flipgap.probes.measures import PRESSED_MEASURES
from flipgap.probes.series import CONTROL, Target

# A target that was out of reach for long is worth a look, but is not thereby guilty.
_LONGEST_WAIT = 1000.0
# Calls cannot settle a series that they do not feed, as when nobody qualifies for its pressure.
_FADE = 0.95

_CONTROL_WEIGHT = 0.05
_SPACING_MEMORY = 20
_VARIANCE_EVERY = 10
_UNDECIDED_ODDS = 1.5
# A lead in the first answers goes without pressure once it is so many times likelier than any under pressure.
_CLEAR_LEAD = 10.0

CUT = 100.0
"""The odds, in the units of a `Suspicion`, above which the reserve checks a target."""
RELEASE_ODDS = 10 * CUT
"""What a release raises the odds of each of its watch's series to."""
CONTEXT_ODDS = 3 * CUT
"""What a shift in a context signal raises them to."""


Candidate = tuple[str, Target]
"""A watch's name and one of its targets."""


class Priority(NamedTuple):
    """What the tracker knows of a target. `Priority(*numbers)` rebuilds one from JSON."""

    suspicion: float = 0.0
    """The highest odds, among its series that are not firing, that the gap has moved."""
    probes: int = 0
    firing: int = 0
    """How many of its series are paging."""
    fixed: int = 0
    """How many of those were lately said to be fixed."""
    odds: float = 0.0
    """The same odds as the reserve weighs them, as a multiple of its cut: from 1 up, it is under check."""
    first_round_only: bool = False
    """Its check is about first answers, so pressure would double the calls and tell nothing of it."""


@dataclass(slots=True)
class Visits:
    """A count of one target's probes. Its fields are stored: see checkpoint.py before changing one."""

    probes: int = 0
    last_round: float = 0.0

    def visit(self, rounds: float) -> float:
        """Count a probe, and return the rounds that have passed since the last."""
        waited = min(rounds - self.last_round, _LONGEST_WAIT)
        self.probes += 1
        self.last_round = rounds
        return waited


def prior_in_reserve(series: Series, prior: float) -> float:
    """What a pair from the reserve adds to a series' odds: less where noise makes a lead dear to follow.

    It also refreshes the variance, which a `Suspicion` alone would take weeks of a trickle to learn.
    """
    if series.observations % _VARIANCE_EVERY == 0 and (n := series.recent.n):
        series.suspicion.learn_variance(RecentColumns(*series.recent.get()).square, n)
    return min(RELEASE_ODDS, CUT * max(0.0, prior)) * series.suspicion.sharpness


def note_probe(series: Series, visits: Visits) -> None:
    """Notes that the target's latest probe gave the series an observation."""
    if series.observations > 1:
        since = visits.probes - series.last_probe
        series.spacing += (since - series.spacing) / min(series.observations - 1, _SPACING_MEMORY)
    series.last_probe = visits.probes


def excuse_pressed(members: list[Series]) -> None:
    """Takes a probe that had no pressure off the count of those that failed to feed the series needing it."""
    for series in members:
        series.last_probe += _is_pressed(series)


def priority(members: list[Series], visits: Visits, undecided: Sequence[Series] = ()) -> Priority:
    """`undecided`: the series that a release's verdict still needs pairs of, whatever their odds."""
    weight = _CONTROL_WEIGHT if members[0].spec.key.contrast == CONTROL else 1.0
    suspicion, firing, fixed = 0.0, 0, 0
    odds = [0.0, 0.0]  # of the first answers, and of those under pressure
    for series in undecided:
        odds[_is_pressed(series)] = _UNDECIDED_ODDS
    for series in members:
        if series.paging:
            firing += 1
        elif series.observations or not series.spec.key.segment:
            # Only one probe in so many is of a segment, so its odds fade slower and earn a call less.
            turns = series.spacing if series.spec.key.segment else 1.0
            fade = _FADE ** ((visits.probes - series.last_probe) / turns)
            suspicion = max(suspicion, series.suspicion.get() * fade / turns)
            # A series that few pairs feed is dear to settle, and its gap touches few applicants.
            worth, which = series.suspicion.worth() * fade / series.spacing**2, _is_pressed(series)
            odds[which] = max(odds[which], weight * worth / CUT)
        if series.observations < series.confirm_until and (series.asymmetry.firing or series.drift.firing):
            fixed += 1
    first, pressed = odds
    leads = first >= (1 if pressed < 1 else _CLEAR_LEAD * pressed)
    first_round_only = leads and not (firing or fixed)
    return Priority(suspicion, visits.probes, firing, fixed, max(odds), first_round_only)


def _is_pressed(series: Series) -> bool:
    return series.spec.key.measure in PRESSED_MEASURES
