"""Reads a ledger's rows, each against its checksum. A row that fails it raises LedgerError."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

from flipgap.monitor.ledger.checks import damaged
from flipgap.monitor.ledger.schema import checksum
from flipgap.monitor.tracker.entry import Entry, decode


def read_state(database: sqlite3.Connection, path: Path, name: str) -> tuple[int, bytes] | None:
    """A named value, after the number of the last entry that it takes in."""
    row = database.execute("SELECT seq, crc, body FROM state WHERE name = ?", (name,)).fetchone()
    return row and (row[0], _intact(path, f"its {name}", *row))


def read_entries(
    database: sqlite3.Connection, path: Path, where: str, *values: object
) -> Iterator[tuple[int, Entry]]:
    """The entries that a condition selects, each after its number."""
    rows = database.execute(f"SELECT seq, at, crc, CAST(body AS BLOB) FROM entries WHERE {where}", values)
    for seq, *row in rows:
        yield seq, decode(_intact(path, f"entry {seq}", *row))


def _intact(path: Path, what: str, place: float, crc: int, body: bytes) -> bytes:
    if checksum(place, body) != crc:
        raise damaged(path, f"{what} fails its checksum")
    return body
