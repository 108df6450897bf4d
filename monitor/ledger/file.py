"""The ledger's SQLite file. Every write is on the disk when its method returns."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path

from flipgap.monitor.ledger.checks import LedgerError, check_files, open_error, verify
from flipgap.monitor.ledger.lock import StateLock
from flipgap.monitor.ledger.rows import read_entries, read_state
from flipgap.monitor.ledger.schema import (
    FILE_NAME,
    FORMAT,
    checksum,
    create,
    last_seq,
    open_to_read,
    page_names,
)
from flipgap.monitor.tracker.entry import Entry, Heartbeat, OutcomeCounts, encode
from flipgap.monitor.tracker.period import expired
from flipgap.probes.record import ProbeRecord

# What a key in `seen` stands for, in its column `bank`. A capture's goes with its record. The others are kept
# by count, so that an item is not asked again, nor a real outcome counted again.
_CAPTURE, _BANK_ITEM, _OUTCOME = range(3)
_KEYS_KEPT = 1_000_000
# Marks the entries that go once a checkpoint has them. It stands in the column of a record's watch, so that
# the index finds them, and no watch has this name.
_PASSING = ""


class LedgerFile:
    """An open ledger file, which holds the folder's lock.

    It only reads until `open_to_write`, so a ledger that is refused is untouched.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        with ExitStack() as opened:
            try:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._lock = opened.enter_context(closing(StateLock(folder)))
                self._in_use = check_files(self.path)
                if not self.path.exists():
                    create(self.path)
                self._reader = opened.enter_context(closing(open_to_read(self.path)))
            except (OSError, sqlite3.Error) as error:
                raise open_error(self.path, error) from None
            verify(self._reader, self.path)
            if self._in_use and (lost := self._lock.written - last_seq(self._reader)) > 0:
                raise LedgerError(
                    f"{self.path} has lost its last {lost:,} entries ({FILE_NAME}-wal is damaged or gone) "
                    f"and was left untouched. To go on without them, delete {self._lock.path}."
                )
            self._opened = opened.pop_all()

    def open_to_write(self) -> None:
        self._lock.written = last_seq(self._reader)
        self._reader.close()
        for file in self.path.parent.glob(f"{FILE_NAME}*"):
            with suppress(OSError):  # a restored copy has the mode that cp gave it
                file.chmod(0o600)
        try:
            self._writer = self._opened.enter_context(
                closing(sqlite3.connect(self.path, check_same_thread=False))
            )
            if not self._in_use:
                # A crash during the change of mode must leave no journal, which a reader could not undo.
                self._writer.executescript("PRAGMA journal_mode=MEMORY; PRAGMA journal_mode=WAL;")
            self._writer.executescript("PRAGMA synchronous=FULL; PRAGMA journal_size_limit=16777216;")
            # An earlier format differs only in what it lacks. Its release must not misread what follows.
            if self._writer.execute("PRAGMA user_version").fetchone()[0] < FORMAT:
                self._writer.execute(f"PRAGMA user_version={FORMAT}")
            self._reader = self._opened.enter_context(closing(open_to_read(self.path)))
            last_seq(self._writer)  # opens the log, so that a disk with no room for it is known now
        except sqlite3.Error as error:
            raise open_error(self.path, error) from None

    def close(self) -> None:
        self._opened.close()

    def state(self, name: str) -> tuple[int, bytes] | None:
        """A named value, and the last entry that it takes in."""
        return read_state(self._reader, self.path, name)

    @property
    def salt(self) -> bytes:
        salt = self.state("salt")
        assert salt, "verify has seen it"
        return salt[1]

    def entries(self, after: int = 0) -> Iterator[tuple[int, Entry]]:
        return self._select("seq > ? ORDER BY seq", after)

    def entries_through(self, last: int) -> Iterator[Entry]:
        return (entry for _, entry in self._select("seq <= ? ORDER BY seq", last))

    def latest(self, watch: str, limit: int, before: float = float("inf")) -> list[tuple[int, ProbeRecord]]:
        found = self._select("watch = ? AND seq < ? ORDER BY seq DESC LIMIT ?", watch, before, limit)
        return [(seq, entry) for seq, entry in found if isinstance(entry, ProbeRecord)]

    def has(self, key: str) -> bool:
        return self._reader.execute("SELECT 1 FROM seen WHERE key = ?", (key,)).fetchone() is not None

    def append(self, entries: Sequence[Entry]) -> list[int | None]:
        """Appends all entries or none.

        Gives each one's place, or None for a record whose key is there already.
        """
        with self._writer:
            places = [self._insert(entry) for entry in entries]
        if written := max(filter(None, places), default=0):
            self._lock.written = written
        return places

    def put(self, name: str, body: bytes) -> None:
        self.put_all({name: body}, 0)

    def put_all(self, bodies: Mapping[str, bytes], seq: int) -> None:
        """Stores all of these named values, or none."""
        rows = [(name, seq, checksum(seq, body), body) for name, body in bodies.items()]
        with self._writer:
            self._writer.executemany("REPLACE INTO state VALUES (?, ?, ?, ?)", rows)

    def prune_history(self, now: float, days: float) -> None:
        with self._writer:
            names = expired(page_names(self._writer), now, days)
            self._writer.executemany("DELETE FROM state WHERE name = ?", [(name,) for name in names])

    def prune(self, through: int, most: int, older_than: float) -> None:
        """Drops old records, but none after the checkpoint at `through`. Actions stay, as an audit trail."""
        execute, records = self._writer.execute, "FROM entries WHERE watch IS NOT NULL"
        with self._writer:
            execute("DELETE FROM entries WHERE watch = ? AND seq <= ?", (_PASSING, through))
            young = execute(
                f"SELECT seq {records} AND at >= ? ORDER BY seq LIMIT 1", (older_than,)
            ).fetchone()
            last = young[0] - 1 if young else through
            # Heartbeats leave holes in the numbers, so the entries are counted.
            newest_to_go = "SELECT seq FROM entries WHERE seq <= ? ORDER BY seq DESC LIMIT 1 OFFSET ?"
            last = min(max([last, *(execute(newest_to_go, (through, most)).fetchone() or ())]), through)
            execute("DELETE FROM entries WHERE seq <= ? AND watch IS NOT NULL", (last,))
            outcome_key = "SELECT seq FROM seen WHERE bank = ? ORDER BY seq DESC LIMIT 1 OFFSET ?"
            (counted,) = execute(outcome_key, (_OUTCOME, _KEYS_KEPT)).fetchone() or (0,)
            for kind, seq in ((_CAPTURE, last), (_BANK_ITEM, through - _KEYS_KEPT), (_OUTCOME, counted)):
                execute("DELETE FROM seen WHERE bank = ? AND seq <= ?", (kind, seq))

    def _insert(self, entry: Entry) -> int | None:
        execute, keys = self._writer.execute, tuple[str, ...]()
        if isinstance(entry, OutcomeCounts):
            keys, entry = entry.keys, replace(entry, keys=())
        body = encode(entry)
        record = entry if isinstance(entry, ProbeRecord) else None
        if record and execute("SELECT 1 FROM seen WHERE key = ?", (record.key,)).fetchone():
            return None
        at, watch = (entry.dispatched_at, entry.watch) if isinstance(entry, ProbeRecord) else (entry.at, None)
        watch = _PASSING if isinstance(entry, Heartbeat | OutcomeCounts) else watch
        row = at, watch, checksum(float(at), body), body.decode()
        seq = execute("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?)", row).lastrowid
        kind = _OUTCOME if record is None else _BANK_ITEM if "bank" in record.tags else _CAPTURE
        rows = [(key, seq, kind) for key in ((record.key, *record.aliases) if record else keys)]
        self._writer.executemany("INSERT OR IGNORE INTO seen VALUES (?, ?, ?)", rows)
        return seq

    def _select(self, where: str, *values: object) -> Iterator[tuple[int, Entry]]:
        return read_entries(self._reader, self.path, where, *values)
