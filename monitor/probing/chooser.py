"""Chooses the next probe. The choice rests on past records and the budget, never on a capture's content."""

import time
from collections.abc import Callable, Collection, Sequence
from random import Random
from typing import NamedTuple

from flipgap.monitor.config import Config
from flipgap.monitor.config.resolve import BankWatch, LiveWatch, Watch
from flipgap.monitor.ledger import Journal
from flipgap.monitor.probing.backlog import Backlog
from flipgap.monitor.probing.budget import Budget
from flipgap.monitor.probing.intake import Admitted
from flipgap.monitor.probing.job import NextPair
from flipgap.monitor.probing.pacing import Pacer
from flipgap.monitor.probing.reserve import Reserve
from flipgap.monitor.probing.scheduler import Scheduler
from flipgap.probes.results import CaptureResult
from flipgap.probes.series import Target

# A backlog that the hours outside the office day can clear does not make the budget short.
_NIGHT = 16 * 3600


class Choice(NamedTuple):
    """What the next probe asks, and of which capture."""

    watch: Watch
    targets: Sequence[Target]
    admitted: Admitted | None = None
    """None for a bank."""
    turn: NextPair | None = None
    """Set if the capture is from the reserve."""


class Chooser:
    """The dispatcher's choices, with no I/O and no waiting, so that a simulation can run them too.

    With the reserve on, its pacer chooses. Otherwise a capture feeds every series of its watch while the
    budget has room, and one pair when it is short.
    """

    def __init__(
        self,
        journal: Journal,
        backlog: Backlog,
        reserve: Reserve,
        budget: Budget,
        rng: Random,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._journal, self._backlog, self._reserve, self._budget = journal, backlog, reserve, budget
        self._clock = clock
        self.pacer = Pacer(reserve, budget, journal.priorities, clock)
        self._scheduler = Scheduler(rng)
        self._turn = 0
        self._bank_due: dict[str, float] = {}
        self.full_calls: dict[str, int] = {}
        """For each watch, the most calls that a probe of all its targets takes."""

    def configure(self, config: Config, watches: Sequence[Watch]) -> None:
        self._config, self._watches = config, watches
        self.reserving = config.budget.calls_per_capture is not None
        live = [watch for watch in watches if isinstance(watch, LiveWatch)]
        self.full_calls = {watch.name: watch.probes.max_calls(2 * len(watch.targets)) for watch in live}
        reserved = live if self.reserving else []
        self._reserve.configure(config.limits, {watch.name: watch.targets for watch in reserved})
        self.pacer.configure(config, reserved)

    def stock(self, watch: LiveWatch, admitted: Admitted, possible: Collection[Target]) -> CaptureResult:
        """Puts a capture in the reserve for those `possible` targets that it has not fed before."""
        keys, recorded = self._journal.keys, self._journal.has
        seen = recorded(keys.of_reserved(admitted.key))
        unfed = {t for t in possible if not (seen and recorded(keys.of_pair(admitted.key, *t)))}
        if not unfed:
            return CaptureResult.DUPLICATE
        self._reserve.add(admitted, set(watch.targets) - unfed)
        if not seen:
            self.pacer.earn(watch.name)
        return CaptureResult.RESERVED

    def rest(self, bank: str, seconds: float) -> None:
        self._bank_due[bank] = self._clock() + seconds

    def ready(self) -> list[Watch]:
        """The watches that have something to ask now."""
        self._backlog.expire()
        self._reserve.expire()
        self.pacer.pay()
        return [watch for watch in self._watches if self._has_work(watch)]

    def choose(self, ready: Sequence[Watch]) -> Choice | None:
        """Takes the capture out of the backlog or the reserve. None if there was none after all."""
        if self.reserving:
            if turn := self.pacer.choose([watch for watch in ready if isinstance(watch, LiveWatch)]):
                name = turn.watch.name
                admitted = self._reserve.get(name, turn.file) or self._reserve.take(name, turn.target)
                return Choice(turn.watch, [turn.target], admitted, turn._replace(file=admitted.key))
            if not (ready := [watch for watch in ready if isinstance(watch, BankWatch)]):
                return None
        if not self._short():
            self._turn += 1
            ready = [watch := ready[self._turn % len(ready)]]
            if isinstance(watch, LiveWatch) and self.full_calls[watch.name] <= _at_once(self._config):
                return self._from_backlog(watch, watch.targets)
        candidates = [(watch.name, target) for watch in ready for target in watch.targets]
        name, target = self._scheduler.pick(candidates, self._journal.priorities())
        watch = next(watch for watch in ready if watch.name == name)
        return (
            Choice(watch, [target]) if isinstance(watch, BankWatch) else self._from_backlog(watch, [target])
        )

    def _has_work(self, watch: Watch) -> bool:
        if self._journal.paused(watch.name):
            return False
        if isinstance(watch, BankWatch):
            # A bank never runs out of items, so it would leave nothing for a burst.
            if self.reserving and not self._budget.half_left():
                return False
            return watch.config.sample_rate > 0 and self._clock() >= self._bank_due.get(watch.name, 0)
        if self.reserving:
            return self.pacer.has_work(watch.name)
        return self._backlog.sizes.get(watch.name, 0) > 0

    def _short(self) -> bool:
        wanted = sum(size * self.full_calls.get(watch, 0) for watch, size in self._backlog.sizes.items())
        return self._backlog.overflowing or wanted > self._budget.calls_within(_NIGHT)

    def _from_backlog(self, watch: LiveWatch, targets: Sequence[Target]) -> Choice | None:
        admitted = self._backlog.take(watch.name)
        return Choice(watch, targets, admitted) if admitted else None


def _at_once(config: Config) -> float:
    """The most calls that one probe should make: within the burst, and well within its timeout."""
    budget = config.budget
    burst = budget.burst_share * budget.calls_per_day
    return min(burst, budget.calls_per_minute * (1 + config.limits.probe_seconds / 120))
