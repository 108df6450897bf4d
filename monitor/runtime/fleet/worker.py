"""A fleet's worker: it probes its partitions' captures and appends records. It keeps nothing on disk."""

import asyncio
import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from importlib.metadata import version

from flipgap.exporters.model.period import Period
from flipgap.exporters.model.snapshot import Activity, HistoryPoint, Snapshot
from flipgap.monitor.admin import serve_admin
from flipgap.monitor.config import Config
from flipgap.monitor.config.resolve import Watch
from flipgap.monitor.errors import UserError
from flipgap.monitor.probing.job import Counts
from flipgap.monitor.probing.reserve import Reserve
from flipgap.monitor.probing.templates import Templates
from flipgap.monitor.runtime.fleet.control import ControlState
from flipgap.monitor.runtime.fleet.follower import TopicFollower, follower
from flipgap.monitor.runtime.fleet.journal import TopicJournal
from flipgap.monitor.runtime.fleet.roles import fleet_config
from flipgap.monitor.runtime.fleet.session import WorkerSession, inherited_spend
from flipgap.monitor.runtime.lifecycle import Reloader, tune_gc, until_stopped
from flipgap.monitor.sources.kafka.assignment import Assignment
from flipgap.monitor.sources.kafka.client import retry_forever
from flipgap.monitor.sources.kafka.group import GroupMember
from flipgap.monitor.sources.kafka.topics import require_topics
from flipgap.monitor.sources.kafka.writer import Writer, writer
from flipgap.monitor.tracker.entry import Action, Release
from flipgap.monitor.tracker.holdings import Holding
from flipgap.probes.record import ProbeRecord
from flipgap.probes.series import SeriesKey
from flipgap.probes.trial import Exhibit

log = logging.getLogger(__name__)

# Enough to know every record that a dead worker wrote after its last commit. The tracker knows older repeats.
_REREAD_MESSAGES = 10_000
_ASK_THE_TRACKER = "this is a fleet's worker; ask the tracker's admin port"
_NOT_HERE = "this is a fleet's worker; send actions to the tracker's admin port"


async def run_worker(settings: Reloader) -> None:
    await until_stopped(_start(settings))


async def _start(settings: Reloader) -> None:
    kafka = fleet_config(settings.config)
    await require_topics(kafka, [kafka.captures_topic, kafka.records_topic, kafka.control_topic])
    async with (
        follower(kafka, kafka.control_topic) as control,
        follower(kafka, kafka.records_topic) as records,
        writer(kafka) as out,
    ):
        await Worker(settings, control, records, out).run()


class Worker:
    """A fleet's worker process. As the admin port's `Monitor`, it has its own calls and no series."""

    def __init__(
        self, settings: Reloader, control: TopicFollower, records: TopicFollower, out: Writer
    ) -> None:
        self._settings, self._control_topic, self._records, self._out = settings, control, records, out
        self._kafka = fleet_config(settings.config)
        self._control, self._counts = ControlState(), Counts()
        self._member = GroupMember(self._kafka, self._kafka.workers_group, self._serve)
        self._session: WorkerSession | None = None
        self._reserve = Reserve()
        self._ready = False

    async def run(self) -> None:
        async with serve_admin(self), asyncio.TaskGroup() as group:
            group.create_task(self._settings.on_hangup(self._reload))
            group.create_task(
                self._control_topic.follow(await self._control_topic.start(), self._control.take)
            )
            await self._wait_for_a_tracker()
            self._journal = TopicJournal(self._kafka, self._control, self._out)
            self._journal.on_forget = self._drop_reserved
            self._templates = Templates(self._journal.keys)
            self._journal.on_release = self._templates.releases.hear
            start = max(await self._records.start(), await self._records.wait_for_end() - _REREAD_MESSAGES)
            group.create_task(self._records.follow(start, self._journal.take))
            group.create_task(self._journal.send_watermarks(lambda: self.config, self._oldest_dispatch))
            group.create_task(self._apply_pauses())
            group.create_task(self._expire_reserve())
            await self._records.catch_up()
            tune_gc()
            self._ready = True
            log.info("ready", extra={"admin": str(self.config.listen.admin)})
            try:
                await self._member.run()
            finally:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._journal.mark(None, self.config), 2)

    @property
    def config(self) -> Config:
        return self._settings.config

    def ready(self) -> bool:
        return self._ready

    def snapshot(self) -> Snapshot:
        """This worker's activity.

        Captures, reserves and the budget are the whole fleet's, so the tracker shows them.
        """
        session = self._session
        activity = replace(
            session.probing.activity() if session else Activity(),
            captures={},
            budget=(),
            reserves={},
            calls=dict(self._counts.calls),
            tokens=dict(self._counts.tokens),
            reload_ok=self._settings.ok,
            reloaded_at=self._settings.at,
            ledger_ok=self._out.ok and (session is None or session.leased),
            lag=self._member.lag,
        )
        return Snapshot(at=time.time(), activity=activity, release=version("flipgap"))

    def history(self, key: SeriesKey) -> Sequence[HistoryPoint]:
        return ()

    def holdings(self) -> Sequence[Holding]:
        raise UserError(_ASK_THE_TRACKER)

    async def period(self, first: date, last: date, *, figures: bool = True) -> Period:
        raise UserError(_ASK_THE_TRACKER)

    async def act(self, action: Action | Release) -> None:
        raise UserError(_NOT_HERE)

    async def records(self, watch: str, limit: int) -> list[ProbeRecord]:
        return []

    async def exhibits(self, record_key: str) -> Sequence[Exhibit]:
        return ()

    async def forget(self, capture_id: str | None = None, watch: str | None = None) -> int:
        raise UserError(_NOT_HERE)

    async def _wait_for_a_tracker(self) -> None:
        await self._control_topic.catch_up()
        if not self._control.steering:
            log.warning("waiting for this fleet's first `flipgap tracker` to start")
        while not (self._control.salt and self._control.steering):
            self._control.changed.clear()
            await self._control.changed.wait()

    async def _serve(self, assignment: Assignment) -> None:
        await asyncio.sleep(
            max((note.lease for note in inherited_spend(assignment) if note.reserved), default=0)
        )
        # Asked anew: the consumer may not have heard of added partitions, which make every share smaller.
        topic = self._kafka.captures_topic
        total = (await retry_forever(lambda: require_topics(self._kafka, [topic]), f"look up {topic}"))[topic]
        await asyncio.gather(self._records.catch_up(), self._control_topic.catch_up())
        counts = Counts(calls=self._counts.calls, tokens=self._counts.tokens)
        lease = self._kafka.session_seconds / 3
        self._session = WorkerSession(
            assignment,
            total,
            self.config,
            self._settings.watches,
            self._journal,
            counts,
            self._templates,
            lease,
            self._reserve,
        )
        try:
            await self._session.run()
        finally:
            self._session = None

    def _drop_reserved(self, watch: str | None, aliases: Sequence[str] | None) -> None:
        (self._session.probing if self._session else self._reserve).forget(watch, aliases)

    async def _expire_reserve(self) -> None:
        """A worker that holds no partition probes nothing, and must still let old captures go."""
        while True:
            await asyncio.sleep(60)
            self._reserve.expire()

    def _oldest_dispatch(self) -> float | None:
        return self._session.probing.oldest_dispatch if self._session else None

    async def _apply_pauses(self) -> None:
        probing: set[str] = set()
        while await self._control.changed.wait():
            self._control.changed.clear()
            before, probing = probing, set(self._control.steering.probing if self._control.steering else ())
            if before - probing and self._session:
                self._session.probing.reconsider()

    async def _reload(self, config: Config, watches: Sequence[Watch]) -> None:
        if self._session:
            self._session.configure(config, watches)
