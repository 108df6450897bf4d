"""The settings of the reserve and of the scheduler, and forecasts of what they lead to."""

from math import exp, expm1, inf, log1p
from statistics import NormalDist, fmean
from typing import NamedTuple

RESERVE_DAYS = 7
TRICKLE_SHARE = 0.2
"""The part of a watch's calls that goes round its targets. The rest pays for rechecks and checks."""
RECHECK_SHARE = 0.3
"""The part that asks close calls again, while the watch's spend is even."""
CONTROL_SHARE = 0.5
"""The control's trickle, beside any other target's."""
MOST_OF_FILES = 0.5
"""A quiet watch uses no more than this share of its files, so that a check finds some left."""
SHARE_OF_LIMITS = 0.75
"""The reserve's part of the queue's limits. The rest is left for captures on their way in."""
QUIET_SHARE = 0.9
"""Of the calls that refill the budget. With the rest it recovers from a burst."""
BY_TURNS = 8
"""One pair of a burst in so many goes by turns, so that a small gap's long check starves no other."""
IN_TURN = 0.1
"""Without the reserve, the share of a short budget's pairs that go by turns. The rest follow leads."""

_CAPTURES_TO_NOTICE = 5
# The trickle, and what is left of the rechecks once checks have overspent.
_LEAST_QUIET_SHARE = TRICKLE_SHARE + 0.3 * RECHECK_SHARE
# From simulation: the pairs that clear one target after a harmless release, and how they grow with the noise.
_CHECK_PAIRS, _CHECK_PAIRS_PER_NOISE = 80, 2200
# The quiet pairs that pass before a lead takes hold, as a share of the pairs that the page needs.
_LEAD_SHARE = 0.1
# Rechecks lean once so many more go the gap's way. If all do, that takes the calls of so many quiet rounds.
_RECHECKS_TO_A_LEAN, _ROUNDS_TO_A_LEAN = 3, 3.5
# The pairs to a page vary from run to run: this is the standard deviation of their logarithm.
_SPREAD = 0.33
_LUCK = tuple((step + 0.5) / 50 for step in range(50))
_MINUTES_A_DAY = 1440


def focused_pace(quiet: float, focused: float) -> float:
    """The pairs a day at which a gap reaches its page, if it gets so many before and after it takes the lead.

    >>> round(focused_pace(quiet=65, focused=1100))
    424
    """
    return 1 / (_LEAD_SHARE / quiet + (1 - _LEAD_SHARE) / focused)


class ReserveForecast(NamedTuple):
    """One watch with the reserve on, and a release every week.

    >>> budget = dict(afforded_a_day=675, burst_calls=3000, refill_a_day=2000, calls_per_minute=60)
    >>> watch = dict(captures_a_day=150, targets=4, pair_calls=4, noise=0.04, max_files=7500)
    >>> forecast = ReserveForecast(calls_per_capture=4.5, **budget, **watch)
    >>> gap = dict(pairs=300, calls=2, telling=0.6)
    >>> release, silence = forecast.after_release(**gap), forecast.after_silence(**gap)
    >>> round(forecast.calls_a_day), round(release), round(silence)
    (675, 8, 100)
    """

    captures_a_day: float
    targets: int
    """Not counting the control."""
    pair_calls: float
    noise: float
    calls_per_capture: float
    afforded_a_day: float
    """The most quiet calls that the budget leaves this watch."""
    burst_calls: float
    refill_a_day: float
    calls_per_minute: float
    max_files: float

    @property
    def calls_a_day(self) -> float:
        """The mean while it is fair. Checks of releases are made even if they cost more than was earned."""
        most = min(self.captures_a_day * self._round_calls, self.refill_a_day)
        return min(self._quiet_calls + self._check_calls, most)

    @property
    def share_asked(self) -> float:
        """The share of the captures that feed any one target while it is fair."""
        return self.calls_a_day / self._round_calls / self.captures_a_day

    def after_release(self, pairs: float, calls: float, telling: float) -> float:
        """The mean captures from a release to its page, if that needs so many pairs of so many calls.

        `telling` is the share of differing decisions that the gap causes, and 0 where there is no decision.
        """
        burst = self._during_burst(pairs, calls, rivals=self.targets - 1)
        return min(_CAPTURES_TO_NOTICE + burst, self.after_silence(pairs, calls, telling))

    def after_silence(self, pairs: float, calls: float, telling: float) -> float:
        """The same from a change that nothing announces. It shows in the quiet calls, or at a release."""
        rounds_a_capture = self._quiet_calls / self._round_calls / self.captures_a_day
        leads_a_round = 1 / (_LEAD_SHARE * pairs) + telling**_RECHECKS_TO_A_LEAN / _ROUNDS_TO_A_LEAN
        lead = 1 / (leads_a_round * rounds_a_capture) if pairs < inf else inf
        week = RESERVE_DAYS * self.captures_a_day
        # The mean of the earlier of an exponential wait for a lead and a uniform one for the release.
        first = lead * (1 + lead / week * expm1(-week / lead)) if lead < inf else week / 2
        # For a part of each week, the release's check has emptied the burst and takes what refills it.
        emptied = min(self._check_calls / self.refill_a_day, 1.0)
        spent = self._replace(burst_calls=0)._during_burst(pairs, calls, rivals=0)
        full = self._during_burst(pairs, calls, rivals=0)
        return first + emptied * spent + (1 - emptied) * full if pairs < inf else inf

    @property
    def _round_calls(self) -> float:
        return self.pair_calls * (self.targets + CONTROL_SHARE)

    @property
    def _check_pairs(self) -> float:
        return _CHECK_PAIRS + _CHECK_PAIRS_PER_NOISE * self.noise

    @property
    def _check_calls(self) -> float:
        return min(self._check_pairs / RESERVE_DAYS, self.captures_a_day) * self.targets * self.pair_calls

    @property
    def _quiet_calls(self) -> float:
        each = min(self.calls_per_capture, MOST_OF_FILES * self._round_calls)
        earned = min(each * self.captures_a_day, self.afforded_a_day)
        return max(earned - self._check_calls, _LEAST_QUIET_SHARE * earned)

    def _during_burst(self, pairs: float, calls: float, rivals: int) -> float:
        """The mean over lucky and unlucky runs. A run that outlasts the burst waits far longer than others.

        `rivals` are checked at the same time. They go first for as long as the gap's own pairs hide it, which
        is an exponential time, and then get their turns.
        """
        if pairs == inf:
            return inf
        captures = []
        for luck in _LUCK:
            own = pairs * exp(_SPREAD * NormalDist().inv_cdf(luck) - _SPREAD**2 / 2)
            hidden = -log1p(-luck) * _LEAD_SHARE * pairs
            # What each target gets, with all its rounds, beside the pairs that follow the lead.
            each = min(hidden + own / BY_TURNS / (rivals + 1), self._check_pairs, own)
            captures.append(self._wait(own, (own - each) * calls + (rivals + 1) * each * self.pair_calls))
        return fmean(captures)

    def _wait(self, pairs: float, calls: float) -> float:
        """A burst is held up by the files, the cap a minute or the daily caps, whichever is slowest."""
        files = min(RESERVE_DAYS * self.captures_a_day, self.max_files) * (1 - self.share_asked)
        days = max(
            calls / self.calls_per_minute / _MINUTES_A_DAY, (calls - self.burst_calls) / self.refill_a_day
        )
        return max(pairs - files, days * self.captures_a_day)
