"""A look at the state in a ledger that may be in use. It takes no lock and writes nothing."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from flipgap.monitor.config import Config
from flipgap.monitor.config.resolve import Watch, paging_threshold
from flipgap.monitor.errors import UserError
from flipgap.monitor.ledger.checks import check_format
from flipgap.monitor.ledger.folding import fold
from flipgap.monitor.ledger.rows import read_entries, read_state
from flipgap.monitor.ledger.schema import FILE_NAME
from flipgap.monitor.tracker import Tracker
from flipgap.monitor.tracker.holdings import Holding


def stored_holdings(config: Config, watches: Sequence[Watch]) -> list[Holding]:
    """The series in `state_dir`, under the configuration that last ran there. Raises UserError."""
    path = config.state_dir / FILE_NAME
    with named_in_errors(path):
        if not path.exists():
            return []
        with closing(open_to_look(path)) as database:
            tracker = folded(database, path, paging_threshold(config, watches), history=False)
    return tracker.holdings(time.time()) if tracker else []


@contextmanager
def named_in_errors(path: Path) -> Iterator[None]:
    """Turns a failure to read this ledger into a UserError."""
    try:
        yield
    except (OSError, sqlite3.Error, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise UserError(f"{path} cannot be read ({cause})") from None


def open_to_look(path: Path) -> sqlite3.Connection:
    """A connection that sees the ledger as it is at its first read."""
    # Even a reader would leave a log beside a ledger that has none, and it would be this user's.
    mode = "mode=ro" if path.with_name(f"{path.name}-wal").exists() else "immutable=1"
    database = sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True)
    database.execute("BEGIN")
    return database


def folded(
    database: sqlite3.Connection, path: Path, threshold: float, *, history: bool = True
) -> Tracker | None:
    """The tracker as of the ledger's last entry. None if it has no checkpoint, as an audit's has not.

    `threshold` serves only for format 1, whose checkpoint holds none.
    """
    check_format(database, path)
    if not (found := read_state(database, path, "checkpoint")):
        return None
    last, checkpoint = found
    tracker = Tracker([], threshold, 0.0)
    tracker.resume(checkpoint)
    if history and tracker.recall:
        tracker.recall.read(entry for _, entry in read_entries(database, path, "seq <= ? ORDER BY seq", last))
    for _, entry in read_entries(database, path, "seq > ? ORDER BY seq", last):
        fold(tracker, entry, announce=False)
    return tracker
