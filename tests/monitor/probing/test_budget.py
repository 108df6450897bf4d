import asyncio
from bisect import bisect_left
from random import Random

import pytest

from flipgap.monitor.config.schema import BudgetConfig
from flipgap.monitor.probing.budget import Budget, OverBudget, Reservation
from flipgap.monitor.stats.recent import DAY


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


def spend(calls, tokens=0, cost=0):
    return {"calls": calls, "tokens": tokens, "cost": cost}


async def use(budget, amount):
    await budget.take(amount)
    budget.settle(amount, amount)


def most_in_a_window(times, seconds):
    return max(bisect_left(times, start + seconds) - index for index, start in enumerate(times))


async def test_an_hours_share_can_be_spent_at_once_and_no_more():
    budget = Budget(BudgetConfig(calls_per_day=2400), clock=Clock())
    await use(budget, spend(100))
    assert budget.wait(spend(1)) == pytest.approx(DAY / 2300)


@pytest.mark.parametrize("per_day", [10, 240, 5000])
async def test_a_greedy_caller_gets_nearly_the_cap_and_never_more_in_any_24_hours(per_day):
    clock, rng, times = Clock(), Random(1), []
    budget = Budget(BudgetConfig(calls_per_day=per_day), clock=clock)
    while clock.now < 4 * DAY:
        reserved, made = spend(6), rng.randint(2, 6)
        while seconds := budget.wait(reserved):
            clock.now += seconds + 1e-6
        await budget.take(reserved)
        budget.settle(reserved, spend(made))
        times += [clock.now] * made
    assert most_in_a_window(times, DAY) <= per_day
    assert len(times) / 4 >= min(0.95 * per_day, per_day - 6)


def test_no_minute_holds_more_calls_than_its_cap():
    clock, times = Clock(), []
    budget = Budget(BudgetConfig(calls_per_minute=7), clock=clock)
    for _ in range(70):
        clock.now += budget.minute_wait() + 0.3
        budget.count_call()
        times.append(clock.now)
    assert most_in_a_window(times, 60) == 7
    assert times[-1] - times[0] < 10 * 60


@pytest.mark.parametrize(
    ("cap", "amount"),
    [({"tokens_per_day": 24_000}, spend(1, tokens=1000)), ({"cost_per_day": 48}, spend(1, cost=2))],
)
async def test_tokens_and_cost_are_capped_like_calls(cap, amount):
    budget = Budget(BudgetConfig(**cap), clock=Clock())
    await use(budget, amount)
    assert budget.wait(amount) == pytest.approx(DAY / 23)
    assert budget.calls_within(DAY) == pytest.approx(23)


async def test_what_a_probe_did_not_use_is_given_back():
    budget = Budget(BudgetConfig(calls_per_day=240), clock=Clock())
    reservation = Reservation(budget)
    await reservation.open(spend(10))
    await reservation.cover(spend(1))
    reservation.settle(spend(1), spend(1))
    reservation.release()
    assert budget.views()[0].spent == 1
    assert budget.wait(spend(9)) == 0 < budget.wait(spend(10))


async def test_a_crash_counts_every_call_that_began_as_made_and_downtime_frees_nothing():
    stored = []

    async def store(state):
        stored.append(state)

    config, clock = BudgetConfig(calls_per_day=240, calls_per_minute=10), Clock()
    before = Budget(config, store, clock)
    await use(before, spend(4))
    await before.take(spend(6))
    for _ in range(4):
        before.count_call()
    await before.begin(spend(6))

    clock.now += 365 * DAY
    after = Budget(config, store, clock)
    after.restore(stored[-1])
    assert after.views()[0].spent == 10
    assert after.wait(spend(1)) > 300
    assert after.minute_wait() >= 60


async def test_a_jump_of_the_wall_clock_frees_nothing(monkeypatch):
    budget = Budget(BudgetConfig(calls_per_day=240))
    await use(budget, spend(10))
    monkeypatch.setattr("time.time", lambda: 4e9)
    assert budget.wait(spend(1)) > 300


async def test_a_retry_beyond_the_reservation_is_stored_before_it_is_sent():
    stored = []

    async def store(state):
        stored.append(state)

    config = BudgetConfig()
    reservation = Reservation(Budget(config, store))
    await reservation.open(spend(1))
    await asyncio.gather(reservation.cover(spend(1)), reservation.cover(spend(1)))
    await asyncio.gather(reservation.begin(spend(1)), reservation.begin(spend(1)))
    restored = Budget(config)
    restored.restore(stored[-1])
    assert restored.views()[0].spent == 2


async def test_what_is_stored_always_covers_the_calls_made_and_little_more():
    stored, made, config = [], 0, BudgetConfig(calls_per_day=10**6)

    async def store(state):
        await asyncio.sleep(0)
        stored.append(state)

    async def probe(calls):
        nonlocal made
        reservation = Reservation(budget)
        await reservation.open(spend(32))
        for _ in range(calls):
            await reservation.cover(spend(1))
            await reservation.begin(spend(1))
            made += 1
            crashed = Budget(config)
            crashed.restore(stored[-1])
            assert made <= crashed.views()[0].spent + 1e-6 <= 1.1 * made + 5
            await asyncio.sleep(0)
            reservation.settle(spend(1), spend(1))
        reservation.release()

    budget, rng = Budget(config, store), Random(1)
    for _ in range(20):
        await asyncio.gather(*(probe(rng.randint(2, 32)) for _ in range(4)))
    assert len(stored) < made / 8


async def test_a_probe_that_no_day_could_pay_for_is_refused_not_awaited():
    with pytest.raises(OverBudget):
        await Budget(BudgetConfig(tokens_per_day=100)).take(spend(2, tokens=101))


async def test_an_audit_has_a_total_in_place_of_the_daily_caps():
    budget = Budget.finite(BudgetConfig(calls_per_day=24, tokens_per_day=1), 100)
    await use(budget, spend(100, tokens=500))
    with pytest.raises(OverBudget):
        await budget.take(spend(1))
