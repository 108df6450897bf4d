"""Which target the reserve feeds next: a trickle while all is quiet, and a burst for a target under check.

A target is under check while its odds of a change are over a cut. Each pair of the trickle adds a little to
those odds, for the time that has passed, and fair pairs wear them down again. How much it adds follows the
spend: a watch that has saved follows weaker leads, and one that has overspent waits for stronger ones. That
is the same as moving the cut, except that the check of a release keeps its depth. Rechecks of close calls can
raise the odds too.

Banerjee and Veeravalli, "Data-efficient quickest change detection with on-off observation control" (2012).
"""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import exp

from flipgap.exporters.model.snapshot import ReserveView, WaitingFor
from flipgap.monitor.config import Config
from flipgap.monitor.config.resolve import LiveWatch
from flipgap.monitor.probing.budget import Budget
from flipgap.monitor.probing.close_calls import CloseCalls
from flipgap.monitor.probing.job import NextPair
from flipgap.monitor.probing.reserve import Reserve
from flipgap.monitor.stats.checks import (
    BY_TURNS,
    CONTROL_SHARE,
    MOST_OF_FILES,
    QUIET_SHARE,
    RECHECK_SHARE,
    TRICKLE_SHARE,
)
from flipgap.monitor.stats.recent import DAY
from flipgap.monitor.tracker.target import Candidate, Priority
from flipgap.probes.record import ProbeRecord
from flipgap.probes.series import CONTROL, Target

# What a pair of the trickle adds to the odds, as a share of the cut, while the account is even.
_USUAL_PRIOR = 0.1
# What it adds when rechecks of close calls have leant one way.
_LEAD_PRIOR = 10.0
# A balance of so many pairs for each target multiplies that by e. It is more than a release's check costs.
_BALANCE_PAIRS = 150
_LOWEST_BALANCE, _HIGHEST_BALANCE = -2.5, 2.0
# A firing target gets a pair from every other capture: enough to resolve, with files left to check a fix.
_WHILE_FIRING = 0.5
_MAX_OWED_PAIRS = 50
# While captures come, a target is fed so many times in `stale_after_hours`, however thin the trickle.
_PAIRS_BEFORE_STALE = 8
# A pair counts against its target's odds until a record comes: calls may be in flight or failing, and a
# fleet's priorities arrive late.
_PATIENCE = 0.95
_LATE_SECONDS, _LATE_PAIRS = 60, 30
_ODDS_AFTER_FIXED = 2.0
_UNKNOWN = Priority()


@dataclass(slots=True)
class _TargetState:
    share: float
    fed_at: float
    trickle: float = 0.0
    """The pairs that it is owed."""
    follow_up: float = 0.0
    """The pairs that it is owed for a firing alarm."""
    close_calls: CloseCalls = field(default_factory=CloseCalls)
    lead: bool = False
    """Its rechecks call for a check, which its next pair starts."""
    overdue: bool = False
    picked: int = 0
    probes: int = 0
    trust: float = 1.0


@dataclass(slots=True)
class _Account:
    """One watch's calls."""

    watch: LiveWatch
    targets: dict[Target, _TargetState]
    pair_calls: float
    """What a pair with all its rounds has lately cost."""
    due: float = 0.0
    """Earned by captures, and not yet paid out of the budget."""
    balance: float = 0.0
    """Paid, less spent, in units of `_BALANCE_PAIRS` for each target."""
    unfit: bool = False
    """The present check has lost files that did not fit the prompt."""

    @property
    def shares(self) -> float:
        return sum(state.share for state in self.targets.values())

    def book(self, calls: float) -> None:
        balance = self.balance + calls / (_BALANCE_PAIRS * self.pair_calls * len(self.targets))
        self.balance = min(max(balance, _LOWEST_BALANCE), _HIGHEST_BALANCE)


class Pacer:
    """Keeps each watch's mean spend at `budget.calls_per_capture`, and chooses the target of each pair."""

    def __init__(
        self,
        reserve: Reserve,
        budget: Budget,
        priorities: Callable[[], Mapping[Candidate, Priority]],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._reserve, self._budget, self._priorities, self._clock = reserve, budget, priorities, clock
        self._accounts: dict[str, _Account] = {}
        self._unpaid, self._paid_at = 0.0, clock()
        self._picks = 0

    def configure(self, config: Config, watches: Sequence[LiveWatch]) -> None:
        self._calls_per_capture = config.budget.calls_per_capture or 0.0
        self._longest_unfed = config.alerting.stale_after_hours * 3600 / _PAIRS_BEFORE_STALE
        self._accounts = {watch.name: self._account(watch) for watch in watches}

    def earn(self, watch: str) -> None:
        """Credits a watch with one new capture."""
        account, now = self._accounts[watch], self._clock()
        account.due += self._each_capture(account)
        for state in account.targets.values():
            state.overdue = now - state.fed_at > self._longest_unfed

    def pay(self) -> None:
        """Pays the watches what their captures have earned, as fast as the budget allows."""
        owed = sorted((one for one in self._accounts.values() if one.due), key=lambda one: one.due)
        if not owed:
            return
        a_day, now = QUIET_SHARE * self._budget.calls_a_day(), self._clock()
        self._unpaid = min(self._unpaid + a_day * (now - self._paid_at) / DAY, a_day / 3)
        self._paid_at = now
        for place, account in enumerate(owed):
            # In equal parts, so that a busy watch takes only what the quiet ones leave.
            calls = min(account.due, self._unpaid / (len(owed) - place))
            self._unpaid -= calls
            account.due = min(account.due - calls, a_day)
            self._credit(account, calls)

    def spent(self, turn: NextPair, record: ProbeRecord) -> None:
        """Takes in a pair's answers and its cost. That of a firing target is no part of the quiet spend."""
        watch, target, calls = turn.watch.name, turn.target, record.context.calls
        if not (account := self._accounts.get(watch)) or not (state := account.targets.get(target)):
            return
        if not (turn.first_round_only or turn.recheck):
            account.pair_calls += (max(calls, 2) - account.pair_calls) / 20
        if not self._priorities().get((watch, target), _UNKNOWN).firing:
            account.book(-calls)
        if turn.recheck:
            state.lead |= state.close_calls.weigh(turn.recheck, turn.file, record)
        else:
            state.close_calls.learn(turn.file, record)

    def has_work(self, watch: str) -> bool:
        account = self._accounts[watch]
        return any(
            self._reserve.left_for(watch, target)
            and (
                _has_trickle(state)
                or self._odds(watch, target, state) >= 1
                or self._follows_up(state)
                or self._recheck(watch, target, state)
            )
            for target, state in account.targets.items()
        )

    def choose(self, watches: Sequence[LiveWatch]) -> NextPair | None:
        """The trickle and the rechecks come first: they are small, and no check may blind other targets."""
        able = [
            (self._accounts[watch.name], target, state)
            for watch in watches
            for target, state in self._accounts[watch.name].targets.items()
            if self._reserve.left_for(watch.name, target)
        ]
        if trickle := [one for one in able if _has_trickle(one[2])]:
            account, target, state = min(trickle, key=lambda one: one[2].picked)
            prior = _LEAD_PRIOR if state.lead else _USUAL_PRIOR * exp(account.balance)
            return NextPair(account.watch, target, prior)
        for account, target, state in able:
            if number := self._recheck(account.watch.name, target, state):
                file = state.close_calls.take(number)
                return NextPair(account.watch, target, 0.0, number == 1, number, file)
        odds = [self._odds(account.watch.name, target, state) for account, target, state in able]
        if odds and max(odds) >= 1 and self._picks % BY_TURNS:
            account, target, _ = able[odds.index(max(odds))]
            priority = self._priorities().get((account.watch.name, target), _UNKNOWN)
            return NextPair(account.watch, target, first_round_only=priority.first_round_only)
        waiting = [one for one, its in zip(able, odds, strict=True) if its >= 1]
        if waiting := waiting or [one for one in able if self._follows_up(one[2])]:
            account, target, _ = min(waiting, key=lambda one: one[2].picked)
            return NextPair(account.watch, target)
        return None

    def sent(self, turn: NextPair) -> None:
        """Notes that a file was found for the turn. One that gave no twins uses no turn up."""
        account = self._accounts.get(turn.watch.name)
        if turn.recheck or not account or not (state := account.targets.get(turn.target)):
            return
        if turn.prior:
            state.lead = False
            state.trickle = max(state.trickle - 1, 0.0)
        else:
            state.follow_up = max(state.follow_up - 1, 0.0)
        probes = self._priorities().get((turn.watch.name, turn.target), _UNKNOWN).probes
        state.trust = (state.trust if probes == state.probes else 1.0) * _PATIENCE
        self._picks += 1
        state.picked, state.probes, state.fed_at, state.overdue = self._picks, probes, self._clock(), False

    def did_not_fit(self, watch: str) -> None:
        self._accounts[watch].unfit = True

    def views(self) -> dict[str, ReserveView]:
        sizes = self._reserve.sizes
        return {name: self._view(account, sizes[name]) for name, account in self._accounts.items()}

    def _view(self, account: _Account, captures: int) -> ReserveView:
        watch, priorities = account.watch.name, self._priorities()
        checked = [t for t in account.targets if _raw_odds(priorities.get((watch, t), _UNKNOWN)) >= 1]
        waiting: WaitingFor = ""
        if any(not self._reserve.left_for(watch, target) for target in checked):
            waiting = "prompt_changed" if account.unfit else "reserve_empty"
        elif checked and (self._budget.starved_seconds or self._budget.wait({"calls": 2})):
            waiting = "budget_spent"
        elif any(self._unanswered(watch, target, account.targets[target]) for target in checked):
            waiting = "no_answers"
        return ReserveView(captures, len(checked), waiting)

    def _unanswered(self, watch: str, target: Target, state: _TargetState) -> bool:
        """Whether a check has stopped for want of records, and they are not merely on their way."""
        late = self._clock() - state.fed_at > _LATE_SECONDS or state.trust < _PATIENCE**_LATE_PAIRS
        return late and self._odds(watch, target, state) < 1

    def _account(self, watch: LiveWatch) -> _Account:
        account = self._accounts.get(watch.name) or _Account(watch, {}, watch.probes.max_calls(2))
        account.watch = watch
        account.targets = {
            target: account.targets.get(target)
            or _TargetState(CONTROL_SHARE if target.contrast == CONTROL else 1.0, self._clock(), trickle=1)
            for target in watch.targets
        }
        return account

    def _each_capture(self, account: _Account) -> float:
        return min(self._calls_per_capture, MOST_OF_FILES * account.shares * account.pair_calls)

    def _credit(self, account: _Account, calls: float) -> None:
        account.book(calls)
        watch, priorities = account.watch.name, self._priorities()
        pairs = TRICKLE_SHARE * calls / account.pair_calls / account.shares
        rechecks = RECHECK_SHARE * exp(min(account.balance, 0.0) / 2) * calls / account.shares
        follow_up, checking = _WHILE_FIRING * calls / self._each_capture(account), False
        for target, state in account.targets.items():
            priority = priorities.get((watch, target), _UNKNOWN)
            state.trickle = min(state.trickle + pairs * state.share, _MAX_OWED_PAIRS)
            if target.contrast != CONTROL:
                state.close_calls.earn(rechecks)
            state.follow_up = min(state.follow_up + follow_up, _MAX_OWED_PAIRS) if priority.firing else 0.0
            checking |= priority.odds >= 1
        account.unfit &= checking

    def _odds(self, watch: str, target: Target, state: _TargetState) -> float:
        priority = self._priorities().get((watch, target), _UNKNOWN)
        return _raw_odds(priority) * (state.trust if priority.probes == state.probes else 1.0)

    def _recheck(self, watch: str, target: Target, state: _TargetState) -> int | None:
        """The round of a recheck that is due. A target that is under check or firing needs none."""
        priority = self._priorities().get((watch, target), _UNKNOWN)
        if state.lead or priority.firing or priority.odds >= 1:
            return None
        return state.close_calls.due(partial(self._reserve.get, watch))

    def _follows_up(self, state: _TargetState) -> bool:
        return state.follow_up >= 1 and self._budget.half_left()


def _has_trickle(state: _TargetState) -> bool:
    return state.trickle >= 1 or state.overdue or state.lead


def _raw_odds(priority: Priority) -> float:
    """A target whose alarm was said to be fixed is checked too, until it resolves."""
    return max(priority.odds, _ODDS_AFTER_FIXED if priority.fixed else 0.0)
