"""The probing half of the monitor: captures are offered to it, and records go to a journal."""

import asyncio
import logging
import time
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from flipgap.exporters.model.snapshot import Activity
from flipgap.monitor.config import Config
from flipgap.monitor.config.resolve import LiveWatch, Watch
from flipgap.monitor.ledger import Journal
from flipgap.monitor.probing.backlog import Backlog
from flipgap.monitor.probing.budget import Budget
from flipgap.monitor.probing.dispatcher import Dispatcher
from flipgap.monitor.probing.intake import Admitted, Intake
from flipgap.monitor.probing.job import USUAL_RESULTS, Counts, Result
from flipgap.monitor.probing.lookout import Lookout
from flipgap.monitor.probing.pdf.convert import Converted
from flipgap.monitor.probing.pdf.queue import PdfQueue
from flipgap.monitor.probing.pipeline import Pipeline
from flipgap.monitor.probing.real_outcomes import OutcomeCounter
from flipgap.monitor.probing.reserve import Reserve
from flipgap.monitor.probing.stocker import Stocker
from flipgap.monitor.probing.templates import Templates
from flipgap.monitor.sources.source import Receipt, after, no_receipt
from flipgap.monitor.upstream.client import CALL_RESULTS
from flipgap.probes.capture import Capture
from flipgap.probes.results import CaptureResult
from flipgap.probes.series import Target

log = logging.getLogger(__name__)

_SAME_WARNING_EVERY = 60
_ENOUGH_WAITING = 200


class Probing:
    """The sink of a sidecar or a worker. It admits, queues, probes and records captures."""

    def __init__(
        self,
        config: Config,
        watches: Sequence[Watch],
        journal: Journal,
        budget: Budget,
        counts: Counts,
        templates: Templates,
        reserve: Reserve | None = None,
    ) -> None:
        """A worker gives a `reserve` of its own, which outlasts a rebalance."""
        self._reserve = reserve or Reserve()
        self._templates, self._lookout = templates, Lookout(templates)
        self.sight = self._lookout.sight
        self._rests: dict[str, float] = {}
        self._journal, self._budget, self._counts = journal, budget, counts
        self._intake = Intake(journal.keys, counts, journal.has, journal.paused, held=self._reserve.holds)
        self._pdfs, self._real_outcomes = PdfQueue(), OutcomeCounter(journal)
        self._backlog = Backlog(config.limits, self._give_up, beside=self._reserve.use)
        self._dispatcher = Dispatcher(journal, self._backlog, self._reserve, budget, templates)
        self._chooser = self._dispatcher.chooser
        self._stocker = Stocker(self._backlog, self._reserve, templates, journal.paused, self._stock)
        self._pipeline: Pipeline | None = None
        self._stopped = self._filled = False
        self._warned: dict[tuple[str, str], float] = {}
        self.configure(config, watches)

    def configure(self, config: Config, watches: Sequence[Watch]) -> None:
        """Probes under way finish as they began. Waiting captures stay, if their watch does."""
        self.config, self._watches = config, watches
        self._live = {watch.name: watch for watch in watches if isinstance(watch, LiveWatch)}
        self._lookout.watches = self._live
        self._intake.configure(config, watches)
        self._templates.keep_only(self._live)
        self._templates.releases.with_text = config.evidence != "none"
        self._backlog.limits = config.limits
        self._budget.configure(config.budget)
        self._chooser.configure(config, watches)
        self._stocker.watches = self._live if self._chooser.reserving else {}
        self._drop_unwatched()
        for name in self._stocker.watches:
            self._counts.add(name, CaptureResult.RESERVED, 0)
        for watch in watches:
            for result in USUAL_RESULTS:
                self._counts.add(watch.name, result, 0)
            self._counts.calls.update({(watch.name, result): 0 for result in CALL_RESULTS})
        self.reconsider()

    def reconsider(self) -> None:
        """Gives up a probe that is still waiting for the budget, as after a pause."""
        if self._pipeline:
            self._pipeline.stop()

    def offer(self, capture: Capture, rate: float = 1.0, receipt: Receipt = no_receipt) -> None:
        """Never waits. `receipt` is called once every watch has recorded the capture or passed it over."""
        if not (wire := self._intake.wire_to_convert(capture)):
            self._admit(capture, rate, receipt)
        elif not self._pdfs.add(capture, wire, partial(self._admit, capture, rate, receipt)):
            self.pass_over(CaptureResult.DROPPED)
            receipt()

    def _admit(
        self, capture: Capture, rate: float, receipt: Receipt, converted: Converted | None = None
    ) -> None:
        verdicts = self._intake.admit(capture, rate, converted)
        self._lookout.judged(capture, verdicts)
        self._real_outcomes.see([*self._live.values()], capture, converted)
        admitted = [one for one in verdicts if isinstance(one, Admitted)]
        if not admitted:
            receipt()
        shared = after(len(admitted), receipt)
        for one in admitted:
            self._templates.learn_if_there_is_time(self._live[one.watch], one)
            self._backlog.add(replace(one, receipt=shared))
            (self._stocker if self._chooser.reserving else self._dispatcher).wake()

    def forget(self, watch: str | None, aliases: Collection[str] | None) -> int:
        """Drops the reserved captures of one watch or of all, that have one of these aliases or any."""
        self._templates.releases.forget(watch)
        on_their_way = self._backlog.forget(watch, aliases) if self._chooser.reserving else 0
        return on_their_way + self._reserve.forget(watch, aliases)

    def pass_over(self, result: CaptureResult, count: int = 1) -> None:
        self._intake.pass_over(result, count)
        self._lookout.passed_over(result, count)

    def is_full(self) -> bool:
        """Whether the queue overflows for want of speed. For want of budget it always does, by design."""
        return self._backlog.overflowing and self._backlog.half_full and not self.has_room()

    def has_room(self) -> bool:
        """For a source that can wait. It should while speed is the limit, and not while the budget is.

        Once filled, the backlog must empty first, or its oldest captures would never have their turn.
        """
        if self._pdfs.half_full:
            return False
        waiting = sum(
            [size for watch, size in self._backlog.sizes.items() if not self._journal.paused(watch)]
        )
        self._filled = waiting > 0 and (self._filled or waiting >= _ENOUGH_WAITING or self._backlog.half_full)
        if self._chooser.reserving:
            return not self._filled or self._reserve.full
        return not self._filled or self._budget.starved_seconds > 0 or self._budget.minute_wait() > 0

    @property
    def oldest_dispatch(self) -> float | None:
        """No record that is still to come was dispatched before this. None if no probe is under way."""
        return self._pipeline.oldest_dispatch if self._pipeline else None

    async def run(self) -> None:
        chores = self._pdfs.run(), self._stocker.run(), self._templates.releases.announce_to(self._journal)
        tasks = [asyncio.create_task(chore) for chore in (*chores, self._real_outcomes.run())]
        try:
            await self._probe()
            await self._real_outcomes.write()
        finally:
            for task in tasks:
                task.cancel()

    async def _probe(self) -> None:
        while not self._stopped:
            self._pipeline = Pipeline(
                self.config, self._journal.keys, self._counts, self._commit, self._rests
            )
            await self._pipeline.run(self._dispatcher.jobs(self.config, self._pipeline.resting))
            self._drop_unwatched()  # a capture may have been put back since a reload

    def stop(self, grace: float) -> None:
        self._stopped = True
        self._stocker.watches = {}  # with no receipt, Kafka gives what is waiting to the next owner
        if self._pipeline:
            self._pipeline.stop(grace)

    def activity(self) -> Activity:
        sizes = self._backlog.sizes
        return Activity(
            captures=dict(self._counts.captures),
            calls=dict(self._counts.calls),
            tokens=dict(self._counts.tokens),
            queued={watch.name: sizes.get(watch.name, 0) for watch in self._watches},
            budget=self._budget.views(),
            starved_seconds=self._budget.starved_seconds,
            reserves=self._chooser.pacer.views(),
        )

    def _drop_unwatched(self) -> None:
        for gone in self._backlog.sizes.keys() - self._live.keys():
            self._backlog.clear(gone, CaptureResult.DROPPED)

    def _stock(self, watch: LiveWatch, admitted: Admitted, possible: Collection[Target]) -> None:
        self.sight.note(watch.name, "twins")
        self._finish(admitted, self._chooser.stock(watch, admitted, possible))
        self._dispatcher.wake()

    def _give_up(self, admitted: Admitted, result: CaptureResult) -> None:
        self._lookout.given_up(admitted.watch, result)
        self._finish(admitted, result)

    def _finish(self, admitted: Admitted, result: CaptureResult) -> None:
        self._counts.add(admitted.watch, result)
        self._intake.release(admitted.key, admitted.aliases)
        admitted.receipt()

    async def _commit(self, results: Sequence[Result]) -> None:
        probed = [
            (record, () if record.recheck else result.exhibits)
            for result in results
            if (record := result.record and result.job.stamp(result.record))
        ]
        fresh = iter(await self._journal.record(probed) if probed else ())
        for result in results:
            job, counted_as = result.job, result.result
            if self._stopped and counted_as == CaptureResult.DROPPED:
                continue  # with no receipt, Kafka gives the capture to the next owner
            if result.record:
                self._dispatcher.versions[job.watch.name] = result.record.version
                counted_as = counted_as if next(fresh) else CaptureResult.DUPLICATE
            if result.cause:
                self._warn(job.watch.name, result.cause)
            self._lookout.probed(result)
            if job.turn is None:
                self._counts.add(job.watch.name, counted_as)
                self._intake.release(job.key, job.aliases)
                job.receipt()
            elif result.record:
                self._chooser.pacer.spent(job.turn, result.record)
        self._dispatcher.wake()

    def _warn(self, watch: str, cause: str) -> None:
        now = time.monotonic()
        self._warned = {what: at for what, at in self._warned.items() if now - at < _SAME_WARNING_EVERY}
        if (watch, cause) not in self._warned:
            self._warned[watch, cause] = now
            log.warning("a probe was dropped", extra={"watch": watch, "cause": cause})
