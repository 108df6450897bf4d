"""A worker's probing from one rebalance to the next, on its partitions and their share of the budget."""

import asyncio
import logging
import time
from collections.abc import Sequence
from contextlib import suppress

from kafka import errors

from flipgap.monitor.config import Config
from flipgap.monitor.config.resolve import Watch
from flipgap.monitor.ledger import Journal
from flipgap.monitor.probing.job import Counts
from flipgap.monitor.probing.reserve import Reserve
from flipgap.monitor.probing.service import Probing
from flipgap.monitor.probing.templates import Templates
from flipgap.monitor.runtime.fleet.commit_metadata import (
    CommitMetadata,
    counts_by_watch,
    fates_by_watch,
    reserves_by_watch,
    tally,
    total_spend,
)
from flipgap.monitor.runtime.fleet.share import BudgetShare, share_of_caps, sum_budgets
from flipgap.monitor.sources.kafka import client
from flipgap.monitor.sources.kafka.assignment import Assignment, Notes
from flipgap.monitor.sources.source import Receipt
from flipgap.probes.capture import Capture
from flipgap.probes.results import CaptureResult

log = logging.getLogger(__name__)

_GRACE_SECONDS = 10
_WIND_UP_SECONDS = 5


def inherited_spend(assignment: Assignment) -> list[CommitMetadata]:
    """The spend that the partitions' earlier owners left.

    A partition that was just added starts as spent as the first, or adding some would raise the cap.
    """
    notes = {number: CommitMetadata.parse(note) for number, note in assignment.notes.items()}
    spend = notes[0].spend if 0 in notes else None
    if spend:
        unreserved = {name: kept.model_copy(update={"held": 0}) for name, kept in spend.allowances.items()}
        spend = spend.model_copy(update={"allowances": unreserved})
    return [notes.get(held.partition, CommitMetadata(spend=spend)) for held in assignment.partitions]


class WorkerSession:
    """A worker's probing of one assignment.

    The assignment's sink. `total` is the topic's partitions, and `counts` must hold no captures yet.
    """

    def __init__(
        self,
        assignment: Assignment,
        total: int,
        config: Config,
        watches: Sequence[Watch],
        journal: Journal,
        counts: Counts,
        templates: Templates,
        lease: float,
        reserve: Reserve | None = None,
    ) -> None:
        self._assignment, self._total, self._counts, self._lease = assignment, total, counts, lease
        self._numbers = [held.partition for held in assignment.partitions]
        notes = inherited_spend(assignment)
        counts.captures.update(tally(notes))
        own, own_watches = self._own(config, watches)
        self._share = BudgetShare(own.budget, self._commit)
        self._share.restore(total_spend(notes))
        self.probing = Probing(own, own_watches, journal, self._share, counts, templates, reserve)
        self.probing.sight.counts.update(tally(notes, "fates"))
        assignment.count_given_up(self)

    @property
    def config(self) -> Config:
        return self.probing.config

    @property
    def leased(self) -> bool:
        return self._share.leased

    def configure(self, config: Config, watches: Sequence[Watch]) -> None:
        self.probing.configure(*self._own(config, watches))

    def offer(self, capture: Capture, rate: float, receipt: Receipt) -> None:
        if self._can_call:
            self.probing.offer(capture, rate, receipt)
        else:
            self.pass_over(CaptureResult.OVER_BUDGET)
            receipt()

    def pass_over(self, result: CaptureResult, count: int = 1) -> None:
        self.probing.pass_over(result, count)

    def has_room(self) -> bool:
        return self.leased and self.probing.has_room()

    async def run(self) -> None:
        """Probes until cancelled.

        Probes under way then have a moment, and the rest is left for the next owner.
        """
        probing = asyncio.create_task(self.probing.run())
        feeding = asyncio.create_task(self._assignment.feed(self))
        renewing = asyncio.create_task(self._renew())
        tasks = (probing, feeding, renewing)
        try:
            for ended in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
                ended.result()
        finally:
            feeding.cancel()
            grace = 0 if self._assignment.lost else _GRACE_SECONDS
            self.probing.stop(grace)
            await asyncio.wait([probing], timeout=grace + _WIND_UP_SECONDS)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            with suppress(errors.KafkaError):
                await self._assignment.commit(self._notes)

    def _own(self, config: Config, watches: Sequence[Watch]) -> tuple[Config, Sequence[Watch]]:
        caps = share_of_caps(config.budget, self._numbers, self._total)
        self._can_call = caps is not None
        if caps is None:
            log.error(
                "this worker's share of the budget allows no call, so it passes its captures over. "
                "Run no more workers than budget.concurrency and budget.calls_per_minute."
            )
            return config, ()
        return config.model_copy(update={"budget": caps}), watches

    async def _renew(self) -> None:
        while True:
            await self._commit()
            await asyncio.sleep(min(self._lease / 4, 1))

    async def _commit(self) -> None:
        async def attempt() -> None:
            began = time.monotonic()
            await self._assignment.commit(self._notes)
            self._share.leased_until = max(self._share.leased_until, began + self._lease)

        await client.retry_forever(attempt, "commit offsets, so probing waits")

    def _notes(self) -> Notes:
        each = CommitMetadata(
            spend=sum_budgets([self._share.state], 1 / len(self._numbers)), lease=self._lease
        ).model_dump()
        first = each | {
            "captures": counts_by_watch(self._counts.captures),
            "fates": fates_by_watch(self.probing.sight.counts),
            "reserves": reserves_by_watch(self.probing.activity().reserves),
        }
        return dict.fromkeys(self._numbers, each) | {self._numbers[0]: first}
