"""Keeps the ledger and its fold in step: nothing is shown until it is on the disk."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext, suppress
from datetime import date
from itertools import compress
from typing import Protocol, TypeVar

from flipgap.exporters.model.period import Period
from flipgap.monitor.config import Config
from flipgap.monitor.errors import UserError
from flipgap.monitor.ledger.checks import LedgerError
from flipgap.monitor.ledger.exhibits import ExhibitFile
from flipgap.monitor.ledger.file import LedgerFile
from flipgap.monitor.ledger.folding import fold, log_dropped_alarms
from flipgap.monitor.ledger.hasher import Hasher
from flipgap.monitor.ledger.history import period_in
from flipgap.monitor.ledger.preview import open_to_look
from flipgap.monitor.stats.recent import DAY
from flipgap.monitor.tracker import Tracker
from flipgap.monitor.tracker.entry import Action, Entry, Heartbeat, OutcomeCounts, Release
from flipgap.monitor.tracker.target import Candidate, Priority
from flipgap.probes.record import ProbeRecord
from flipgap.probes.trial import Exhibit

log = logging.getLogger(__name__)
T = TypeVar("T")

CHECKPOINT_EVERY = 2_000
_RECORDS_PER_READ = 100


class Ledger:
    """A sidecar's stored records, actions, spend and evidence, kept in step with its tracker.

    Opening it restores the tracker. Writes run on a thread, so a slow disk never holds up a scrape.
    """

    def __init__(self, config: Config, tracker: Tracker) -> None:
        self.config = config
        self._refused = self._last = self._checkpointed = 0
        self._tracker = tracker
        self._file = LedgerFile(config.state_dir)
        try:
            self.keys = Hasher(self._file.salt)
            self.spend = self._replay()
            self._learned = {name: self._file.state(name) for name in ("templates", "releases", "sight")}
            self._file.open_to_write()
        except BaseException:
            self._file.close()
            raise
        self._exhibits = ExhibitFile(config.state_dir)
        self._thread = ThreadPoolExecutor(1, "ledger")
        self._order = asyncio.Lock()
        self._forgotten: set[str] = set()
        self.after_release: Callable[[], Awaitable[None]] | None = None
        """Awaited once a release that was found is stored."""

    def close(self) -> None:
        self._thread.shutdown()
        self._file.close()

    @property
    def ok(self) -> bool:
        """False while probing waits for the disk to take a write."""
        return not self._refused

    def has(self, key: str) -> bool:
        return self._file.has(key)

    def paused(self, watch: str) -> bool:
        return self._tracker.paused(watch)

    def priorities(self) -> Mapping[Candidate, Priority]:
        return self._tracker.priorities()

    async def record(self, probed: Sequence[tuple[ProbeRecord, tuple[Exhibit, ...]]]) -> list[bool]:
        """Stores and folds the records.

        Says of each record whether it was new. On a full disk it waits, and probing with it.
        """
        records = [record for record, _ in probed]
        fresh = await self._until_written(lambda: self._append(records))
        kept = [one for one in compress(probed, fresh) if self._forgotten.isdisjoint(one[0].aliases)]
        if kept and self.config.evidence == "full":
            await self._best_effort(lambda: self._exhibits.add(kept))
        if self._last - self._checkpointed >= CHECKPOINT_EVERY:
            await self.checkpoint_and_prune()
        return fresh

    async def act(self, action: Action | Release) -> None:
        await self._append([action])

    async def beat(self, heartbeat: Heartbeat) -> None:
        """One that the disk refuses is left out: the next has its counts, and the time is down time."""
        with suppress(UserError):
            await self._append([heartbeat])

    async def period(self, first: date, last: date, *, figures: bool) -> Period:
        path, unstored = self._file.path, self._tracker.unstored_pages(time.time())

        def read() -> Period:
            with closing(open_to_look(path)) as database:
                return period_in(database, path, unstored, first, last, figures=figures)

        try:
            return await asyncio.to_thread(read)
        except (sqlite3.Error, ValueError) as error:
            raise UserError(f"the history in {path} cannot be read: {error}") from None

    async def announce(self, entry: Release | OutcomeCounts, key: str) -> None:
        await self._until_written(lambda: self._append([entry]))
        if isinstance(entry, Release) and self.after_release:
            await self.after_release()

    async def store_spend(self, state: bytes) -> None:
        await self._until_written(lambda: self._on_thread(lambda: self._file.put("spend", state)))

    def learned(self, name: str) -> bytes:
        """What was last stored of something that can be learned again from the traffic."""
        return (self._learned[name] or (0, b"{}"))[1]

    async def store_learned(self, name: str, body: bytes) -> None:
        if body != self.learned(name):
            self._learned[name] = 0, body
            await self._best_effort(lambda: self._file.put(name, body))

    async def checkpoint_and_prune(self) -> None:
        """Takes a checkpoint, which bounds the next start, and drops what has outlived its retention."""
        retention, now = self.config.retention, time.time()
        async with self._order:
            seq, checkpoint = self._last, self._tracker.checkpoint()
            pages = dict(self._tracker.sealed_pages)

        def write() -> None:
            # Together, so that a crash leaves each entry in the history exactly once.
            self._file.put_all({**pages, "checkpoint": checkpoint}, seq)
            self._checkpointed = seq
            self._file.prune_history(now, retention.history_days)
            self._file.prune(seq, retention.most_records, now - retention.record_days * DAY)

        if await self._best_effort(write):
            for name in pages:
                self._tracker.sealed_pages.pop(name, None)
        await self.expire()

    async def expire(self) -> None:
        await self._best_effort(
            lambda: self._exhibits.expire(time.time() - self.config.retention.evidence_days * DAY)
        )

    async def records(self, watch: str, limit: int) -> list[ProbeRecord]:
        found: list[tuple[int, ProbeRecord]] = []
        before = float("inf")
        while page := self._file.latest(watch, min(limit - len(found), _RECORDS_PER_READ), before):
            found += page
            before = page[-1][0]
            await asyncio.sleep(0)
        return [record for _, record in found]

    async def exhibits(self, key: str) -> Sequence[Exhibit]:
        """A record's requests and replies.

        Nothing, if they cannot be read: an alarm's page must open without them.
        """
        try:
            return await self._on_thread(lambda: self._exhibits.get(key))
        except (UserError, ValueError):
            log.error("the evidence is damaged; flipgap forget --all removes it")
            return ()

    async def forget(self, capture_id: str | None, watch: str | None) -> int:
        watches = [watch] if watch else [configured.name for configured in self.config.watches]
        aliases = self.keys.of_capture_ids(watches, capture_id)
        self._forgotten.update(aliases or ())  # the capture may still be waiting, or under way
        return await self._on_thread(lambda: self._exhibits.forget(watch, aliases))

    def _replay(self) -> bytes | None:
        """Folds what follows the checkpoint, and gives the budget's stored state."""
        now, checkpoint = time.time(), self._file.state("checkpoint")
        self._last = self._checkpointed = checkpoint[0] if checkpoint else 0
        self._tracker.since = now
        try:
            with self._tracker.restoring(checkpoint[1], now) if checkpoint else nullcontext():
                if self._tracker.recall:
                    self._tracker.recall.read(self._file.entries_through(self._last))
                for seq, entry in self._file.entries(self._last):
                    fold(self._tracker, entry, announce=False)
                    self._last = seq
            log_dropped_alarms(self._tracker, now)
            for watch in self.config.watches:
                for _, record in self._file.latest(watch.name, _RECORDS_PER_READ):
                    self.keys.remember_sent(record.sent)
        except (ValueError, sqlite3.DatabaseError) as error:
            cause = str(error).partition("\n")[0]
            raise LedgerError(f"{self._file.path} cannot be read ({cause}) and was left untouched.") from None
        spend = self._file.state("spend")
        return spend[1] if spend else None

    async def _append(self, entries: Sequence[Entry]) -> list[bool]:
        # Shielded, since a caller who gives up must not leave an entry stored but not folded.
        return await asyncio.shield(self._store_and_fold(entries))

    async def _store_and_fold(self, entries: Sequence[Entry]) -> list[bool]:
        async with self._order:
            places = await self._on_thread(lambda: self._file.append(entries))
            for seq, entry in zip(places, entries, strict=True):
                if seq is not None:
                    self._last = seq
                    fold(self._tracker, entry)
        return [seq is not None for seq in places]

    async def _until_written(self, write: Callable[[], Awaitable[T]]) -> T:
        try:
            return await write()
        except UserError as error:
            if self.ok:
                log.error("probing waits until the ledger can be written", extra={"cause": str(error)})
        self._refused += 1
        try:
            while True:
                await asyncio.sleep(1)
                with suppress(UserError):
                    written = await write()
                    break
        finally:
            self._refused -= 1
        if self.ok:
            log.info("the ledger can be written again")
        return written

    async def _best_effort(self, write: Callable[[], object]) -> bool:
        try:
            await self._on_thread(write)
        except UserError as error:
            log.error("upkeep of the state failed", extra={"cause": str(error)})
            return False
        return True

    async def _on_thread(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except (sqlite3.Error, OSError) as error:
            raise UserError(f"the state in {self.config.state_dir} cannot be written: {error}") from None


class Journal(Protocol):
    """The durable log of probe records, with the tracker's pauses and priorities."""

    @property
    def keys(self) -> Hasher: ...

    def has(self, key: str) -> bool: ...

    def paused(self, watch: str) -> bool: ...

    def priorities(self) -> Mapping[Candidate, Priority]: ...

    async def record(self, probed: Sequence[tuple[ProbeRecord, tuple[Exhibit, ...]]]) -> Sequence[bool]:
        """Returns once the records are durable. Says of each whether it was new, as far as is known."""

    async def announce(self, entry: Release | OutcomeCounts, key: str) -> None:
        """Returns once the entry is durable. A fleet folds those with one key once, whoever sent them."""
