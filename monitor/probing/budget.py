"""Hard caps on calls, tokens and cost.

A probe's worst case is reserved before its first call, and what it did not use is given back. No call starts
until the stored state counts it, so a crash loses none; little more is stored, so a crash wastes little. The
budget keeps a clock of its own that runs only while the process does, so neither a restart nor a jump of the
wall clock frees anything.
"""

import asyncio
import math
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Self

from pydantic import BaseModel

from flipgap.exporters.model.snapshot import BudgetView
from flipgap.monitor.config.schema import BudgetConfig
from flipgap.monitor.stats.recent import DAY
from flipgap.monitor.upstream.cost import Resource, Spend

RESOURCES: tuple[Resource, ...] = ("calls", "tokens", "cost")
# To spare most calls a write, this share of what the process has spent is stored ahead of them.
_AHEAD = 0.1


class OverBudget(Exception):
    """No amount of waiting would pay for this."""


class _Window:
    """A sum over the last `seconds`. An amount counts from the end of its bin, so never for too short."""

    def __init__(self, seconds: float, bin_seconds: float) -> None:
        self._seconds, self._bin = seconds, bin_seconds
        self.bins: deque[tuple[float, float]] = deque()

    def add(self, now: float, amount: float) -> None:
        expiry = (now // self._bin + 1) * self._bin + self._seconds
        if self.bins and self.bins[-1][0] == expiry:
            amount += self.bins.pop()[1]
        self.bins.append((expiry, amount))

    def total(self, now: float) -> float:
        while self.bins and self.bins[0][0] <= now:
            self.bins.popleft()
        return sum(amount for _, amount in self.bins)

    def wait(self, now: float, most: float) -> float:
        """Seconds until the sum is at most `most`, or as low as time alone can make it."""
        excess, until = self.total(now) - most, now
        for expiry, amount in self.bins:
            if excess <= 1e-9:
                break
            excess, until = excess - amount, expiry
        return until - now


class _Allowance:
    """One resource. A bucket that holds one burst paces it, and a window of 24 hours caps it."""

    def __init__(self) -> None:
        self.per_day = math.inf
        self.burst_share = 1 / 24
        self.held = 0.0
        """Reserved by the probes under way."""
        self.begun = 0.0
        """The part of that for calls that are being made."""
        self.ahead = 0.0
        """A further part, which calls may begin on without a write."""
        self.spent = 0.0
        """By this process."""
        self.drawn = 0.0
        self.window = _Window(DAY, 600)

    @property
    def burst(self) -> float:
        return self.per_day * self.burst_share

    @property
    def refill(self) -> float:
        # A full bucket and a day's refill make the cap. Any faster, and probing would stall once a day.
        return self.per_day * (1 - self.burst_share) / DAY

    def stored(self) -> "StoredAllowance":
        """As a crash would leave it: a reservation that no call could have used is given back."""
        at_risk = self.begun + self.ahead
        drawn = max(self.drawn - (self.held - at_risk), 0)
        return StoredAllowance(held=at_risk, drawn=drawn, window=list(self.window.bins))

    def wait(self, now: float, need: float) -> float:
        if need == 0 or self.per_day == math.inf:
            return 0.0
        if need > self.per_day:
            return math.inf
        # A probe that is larger than the bucket goes when the bucket is full, and leaves it in debt.
        paced = (self.drawn - max(self.burst - need, 0)) / self.refill
        free = self.per_day - self.held - need
        return max(paced, self.window.wait(now, free), 0.0 if free >= 0 else 1.0)


class StoredAllowance(BaseModel):
    held: float
    drawn: float
    window: list[tuple[float, float]]


class StoredBudget(BaseModel):
    clock: float
    minute: list[tuple[float, float]]
    allowances: dict[Resource, StoredAllowance]


class Budget:
    """`store` makes the state durable."""

    def __init__(
        self,
        config: BudgetConfig,
        store: Callable[[bytes], Awaitable[None]] | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._store, self._clock = store, clock
        self._allowances = {resource: _Allowance() for resource in RESOURCES}
        self._minute = _Window(60, 1)
        self._offset, self._then = -clock(), 0.0
        self._calls_left = math.inf
        self._changes = self._stored_changes = self._granted = 0
        self._storing = asyncio.Lock()
        self._starved_since: float | None = None
        self.configure(config)

    @classmethod
    def finite(cls, config: BudgetConfig, calls: int | None) -> Self:
        """For an audit: the cap a minute holds, and a total takes the place of the daily caps."""
        budget = cls(config)
        for allowance in budget._allowances.values():
            allowance.per_day = math.inf
        budget._calls_left = math.inf if calls is None else calls
        return budget

    def configure(self, config: BudgetConfig) -> None:
        self._per_minute = config.calls_per_minute
        caps = (config.calls_per_day, config.tokens_per_day, config.cost_per_day)
        for allowance, cap in zip(self._allowances.values(), caps, strict=True):
            allowance.per_day, allowance.burst_share = cap or math.inf, config.burst_share
            allowance.drawn = min(allowance.drawn, allowance.burst)

    def restore(self, state: bytes) -> None:
        """What may have begun and was never settled counts as spent just now. Raises ValueError."""
        stored = StoredBudget.model_validate_json(state)
        self._offset, self._then = stored.clock - self._clock(), stored.clock
        self._minute.bins = deque(stored.minute)
        self._minute.add(stored.clock, stored.allowances["calls"].held)
        for resource, kept in stored.allowances.items():
            allowance = self._allowances[resource]
            allowance.drawn = min(kept.drawn, allowance.burst)
            allowance.window.bins = deque(kept.window)
            allowance.window.add(stored.clock, kept.held)

    async def flush(self) -> None:
        """Returns once every change so far is stored. Callers who arrive together share one write."""
        await self._store_through(self._changes)

    async def _store_through(self, changes: int) -> None:
        if not self._store or self._stored_changes >= changes:
            return
        async with self._storing:
            if self._stored_changes < changes:
                changes = self._changes
                await self._store(self._state())
                self._stored_changes = changes

    def wait(self, need: Spend) -> float:
        """Seconds until this could be reserved, if nothing is given back before."""
        now = self._now()
        if need["calls"] > self._calls_left:
            return math.inf
        return max(self._allowances[resource].wait(now, amount) for resource, amount in need.items())

    async def until_affordable(self, need: Spend) -> None:
        try:
            while (seconds := self.wait(need)) > 0:
                if self._starved_since is None:
                    self._starved_since = self._now()
                if seconds == math.inf:
                    raise OverBudget
                await asyncio.sleep(min(max(seconds, 0.001), 0.25))
        finally:
            self._starved_since = None

    async def take(self, need: Spend) -> None:
        await self.until_affordable(need)
        self.hold(need)

    def hold(self, need: Spend) -> None:
        """Reserves what `wait` has just allowed."""
        self._calls_left -= need["calls"]
        for resource, amount in need.items():
            self._allowances[resource].held += amount
            self._allowances[resource].drawn += amount

    async def begin(self, call: Spend) -> None:
        """Counts a call, out of what was taken, as being made. Returns once a crash would count it too."""
        for resource, allowance in self._allowances.items():
            allowance.begun += call[resource]
            allowance.ahead -= call[resource]
        if any(allowance.ahead < 0 for allowance in self._allowances.values()):
            for allowance in self._allowances.values():
                allowance.ahead = max(min(allowance.held - allowance.begun, _AHEAD * allowance.spent), 0)
            self._allowances["calls"].ahead //= 1
            self._granted = self._changes = self._changes + 1
        await self._store_through(self._granted)

    def settle(self, taken: Spend, spent: Spend, begun: Spend | None = None) -> None:
        """Gives back what was taken, of which a part may have `begun`, and counts what was spent."""
        now = self._now()
        self._calls_left += taken["calls"] - spent["calls"]
        for resource, allowance in self._allowances.items():
            allowance.held = max(allowance.held - taken[resource], 0)
            allowance.drawn = max(allowance.drawn - taken[resource] + spent[resource], 0)
            allowance.begun = min(max(allowance.begun - (begun[resource] if begun else 0), 0), allowance.held)
            allowance.ahead = min(allowance.ahead, allowance.held - allowance.begun)
            allowance.spent += spent[resource]
            allowance.window.add(now, spent[resource])
        self._changes += 1

    def minute_wait(self) -> float:
        """Seconds until the cap a minute lets one more call start."""
        return self._minute.wait(self._now(), self._per_minute - 1)

    def count_call(self) -> None:
        self._minute.add(self._now(), 1)

    def calls_within(self, seconds: float) -> float:
        """The calls that could be made from now until then, if they cost what those of the last day did."""
        paced = (
            (allowance.burst - allowance.drawn + allowance.refill * seconds) / each
            for allowance, each in self._use_of_a_call()
        )
        return min(self._per_minute * (1 + seconds / 60), *paced)

    def calls_a_day(self) -> float:
        """The calls that could be made day after day, at that cost, with a whole burst left over."""
        paced = (allowance.refill * DAY / each for allowance, each in self._use_of_a_call())
        return min(self._per_minute * DAY / 60, *paced)

    def half_left(self) -> bool:
        """Whether at least half a burst could be spent now."""
        self._now()
        return all(2 * allowance.drawn <= allowance.burst for allowance in self._allowances.values())

    def _use_of_a_call(self) -> list[tuple[_Allowance, float]]:
        now, calls = self._now(), self._allowances["calls"]
        capped = [a for a in self._allowances.values() if a is not calls and a.per_day < math.inf]
        uses = ((a, a.window.total(now) / max(calls.window.total(now), 1)) for a in capped)
        return [(calls, 1.0), *((allowance, each) for allowance, each in uses if each)]

    @property
    def starved_seconds(self) -> float:
        return 0.0 if self._starved_since is None else self._now() - self._starved_since

    def views(self) -> tuple[BudgetView, ...]:
        now = self._now()
        capped = ((name, a) for name, a in self._allowances.items() if a.per_day < math.inf)
        return tuple(BudgetView(name, a.per_day, a.window.total(now)) for name, a in capped)

    def _now(self) -> float:
        """The budget's own time, with the buckets refilled up to it."""
        now = self._clock() + self._offset
        if now > self._then:
            for allowance in self._allowances.values():
                allowance.drawn = max(allowance.drawn - allowance.refill * (now - self._then), 0)
            self._then = now
        return self._then

    def _state(self) -> bytes:
        now = self._now()
        for window in (self._minute, *(allowance.window for allowance in self._allowances.values())):
            window.total(now)
        allowances = {name: allowance.stored() for name, allowance in self._allowances.items()}
        return (
            StoredBudget(clock=now, minute=list(self._minute.bins), allowances=allowances)
            .model_dump_json()
            .encode()
        )


class Reservation:
    """What one probe has taken from a budget. Its calls draw on it, and retries make it grow."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._held = dict.fromkeys(RESOURCES, 0.0)
        self._free = dict.fromkeys(RESOURCES, 0.0)
        self._begun = dict.fromkeys(RESOURCES, 0.0)

    async def open(self, worst_case: Spend) -> None:
        """Waits for the budget."""
        await self._take(worst_case)
        self._free = dict(worst_case)

    async def cover(self, estimate: Spend) -> None:
        """Sets one call's worst case aside."""
        short = {resource: max(estimate[resource] - self._free[resource], 0) for resource in RESOURCES}
        for resource in RESOURCES:
            self._free[resource] -= estimate[resource] - short[resource]
        if any(short.values()):
            await self._take(short)

    async def begin(self, estimate: Spend) -> None:
        """Comes just before a covered call is sent. When it returns, a crash would count the call as made."""
        for resource in RESOURCES:
            self._begun[resource] += estimate[resource]
        await self.budget.begin(estimate)

    async def _take(self, need: Spend) -> None:
        await self.budget.take(need)
        for resource in RESOURCES:
            self._held[resource] += need[resource]

    def settle(self, estimate: Spend, spent: Spend) -> None:
        begun = {resource: min(self._begun[resource], estimate[resource]) for resource in RESOURCES}
        self.budget.settle(estimate, spent, begun)
        for resource in RESOURCES:
            self._begun[resource] -= begun[resource]
            self._held[resource] -= estimate[resource]

    def release(self) -> None:
        self.settle(dict(self._held), dict.fromkeys(RESOURCES, 0.0))
