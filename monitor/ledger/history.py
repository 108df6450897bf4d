"""Reads a period of the history from a ledger, which may be in use, or from a backup."""

import sqlite3
import time
from collections.abc import Mapping
from contextlib import closing
from datetime import date
from pathlib import Path

from flipgap.exporters.model.period import Period
from flipgap.monitor.errors import UserError
from flipgap.monitor.ledger.checks import check_files
from flipgap.monitor.ledger.preview import folded, named_in_errors, open_to_look
from flipgap.monitor.ledger.rows import read_state
from flipgap.monitor.ledger.schema import FILE_NAME, page_names
from flipgap.monitor.tracker.period import read_pages

# Format 1 did not store its threshold. It matters only to entries that a crash left after the checkpoint.
_USUAL_THRESHOLD = 1e7


def read_period(ledger: Path, first: date, last: date) -> Period:
    """The history of these days in a ledger's file or folder. It takes no lock and writes nothing.

    A ledger of format 1 gives what its kept records hold. Raises UserError.
    """
    path = ledger / FILE_NAME if ledger.is_dir() else ledger
    if not path.is_file():
        raise UserError(f"there is no ledger at {path}; check state_dir, or name a backup")
    with named_in_errors(path):
        check_files(path)
        with closing(open_to_look(path)) as database:
            tracker = folded(database, path, _USUAL_THRESHOLD)
            unstored = tracker.unstored_pages(time.time()) if tracker else {}
            return period_in(database, path, unstored, first, last, figures=True)


def period_in(
    database: sqlite3.Connection,
    path: Path,
    unstored: Mapping[str, bytes],
    first: date,
    last: date,
    *,
    figures: bool,
) -> Period:
    """The period in a ledger's stored pages and in those that its tracker still holds."""

    def read(name: str) -> bytes:
        if name in unstored:
            return unstored[name]
        stored = read_state(database, path, name)
        assert stored, "this connection has listed it"
        return stored[1]

    return read_pages([*page_names(database), *unstored], read, first, last, time.time(), figures)
