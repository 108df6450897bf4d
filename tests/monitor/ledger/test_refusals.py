"""A ledger that cannot be trusted is refused with its cause, and not a byte of it changes."""

import os
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from flipgap.monitor.errors import UserError
from flipgap.monitor.ledger.backup import back_up
from flipgap.monitor.ledger.checks import LedgerError
from flipgap.monitor.ledger.file import LedgerFile
from flipgap.monitor.tracker.entry import Action
from rigs import flipgap
from rigs.forked import forked
from rigs.ledger import State, records


async def fill(ledger):
    await ledger.record(records(range(150)))
    await ledger.act(Action("pause", 1.0, "maintenance", watches=("loans",)))
    await ledger.checkpoint_and_prune()
    await ledger.record(records(range(150, 160)))


@pytest.fixture
async def state(tmp_path):
    state = State(tmp_path)
    with state.opened() as ledger:
        await fill(ledger)
    return state


@pytest.fixture
async def crashed(tmp_path):
    """The files as a SIGKILL leaves them, with entries in the write-ahead log."""
    state = State(tmp_path)
    with state.opened() as ledger:
        await fill(ledger)
        shutil.copytree(state.folder, tmp_path / "crashed")
    shutil.rmtree(state.folder)
    (tmp_path / "crashed").rename(state.folder)
    return state


def stored(state):
    """SQLite may add an empty log and its index, even to read."""
    files = (state.file, log_of(state.file))
    return [file.read_bytes() if file.exists() else b"" for file in files]


def log_of(file):
    return file.with_name(f"{file.name}-wal")


def flip(file, offset, bit=0):
    content = bytearray(file.read_bytes())
    content[offset] ^= 1 << bit
    file.write_bytes(content)


def sql(script):
    def run(file):
        with closing(sqlite3.connect(file)) as database:
            database.executescript(script)

    return run


def another_database(file):
    file.unlink()
    sql("CREATE TABLE customers (name)")(file)


def newer_checkpoint(file):
    with closing(LedgerFile(file.parent)) as ledger:
        ledger.open_to_write()
        ledger.put_all({"checkpoint": b"flipgap-checkpoint 999\n"}, 160)


def assert_refused(state, cause, run=forked):
    before = stored(state)
    done = run("run", *["--no-proxy"] * (run is forked), "-c", state.config_path)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert str(state.folder) in done.stderr
    assert stored(state) == before


DAMAGE = {
    "cut in half": (lambda file: os.truncate(file, file.stat().st_size // 2), "is damaged (database disk"),
    "emptied": (lambda file: file.write_bytes(b""), "is damaged (it is empty)"),
    "text": (lambda file: file.write_text("name,limit\n" * 999), "it is not a flipgap ledger"),
    "another database": (another_database, "it is not a flipgap ledger"),
    "a bit of an old entry": (lambda file: flip(file, file.read_bytes().index(b"maintenance")), "entry 151"),
    "a checkpoint's place": (
        sql("UPDATE state SET seq = 152 WHERE name = 'checkpoint'"),
        "checkpoint fails its checksum",
    ),
    "an entry deleted": (sql("DELETE FROM entries WHERE seq = 155"), "entries after its checkpoint"),
    "newer": (sql("PRAGMA user_version=9; DROP TABLE seen"), "written by a newer flipgap (format 9"),
    "a newer checkpoint": (newer_checkpoint, "has format 999"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_or_newer_ledger_exits_2_with_its_cause(state, kind):
    damage, cause = DAMAGE[kind]
    damage(state.file)
    assert_refused(state, cause)


AFTER_A_CRASH = {
    "emptied": (lambda file: file.write_bytes(b""), "it is empty"),
    "deleted": (lambda file: file.unlink(), "belongs to a ledger that is no longer there"),
    "its log deleted": (lambda file: log_of(file).unlink(), "has lost its last 161 entries"),
    "a bit of its log": (lambda file: flip(log_of(file), -100), "has lost its last 10 entries"),
}


@pytest.mark.parametrize("kind", AFTER_A_CRASH)
def test_damage_after_a_crash_is_refused_and_the_log_is_kept(crashed, kind):
    damage, cause = AFTER_A_CRASH[kind]
    damage(crashed.file)
    assert_refused(crashed, cause)


def test_deleting_the_lock_goes_on_without_the_lost_entries(crashed):
    flip(log_of(crashed.file), -100)
    (crashed.folder / "lock").unlink()
    with crashed.opened():
        assert crashed.observations() == 150


def test_a_backup_is_not_mixed_with_the_log_of_the_ledger_that_it_replaces(crashed, tmp_path):
    assert back_up(crashed.folder, tmp_path / "copy") == 161
    shutil.copyfile(tmp_path / "copy", crashed.file)
    assert_refused(crashed, "ledger.sqlite-wal belongs to a ledger that is no longer there")


def test_a_ledger_in_use_ends_the_whole_run_and_names_its_holder(state):
    with state.opened():
        assert_refused(state, f"in use by another flipgap (process {os.getpid()})", run=flipgap)


def test_a_state_dir_that_is_a_file_is_not_called_damaged(state):
    with pytest.raises(LedgerError, match=r"cannot be opened: File exists\. Check state_dir"):
        LedgerFile(state.file)


def test_a_backup_of_a_damaged_ledger_or_to_nowhere_fails_and_leaves_no_file(state, tmp_path):
    with pytest.raises(UserError, match="cannot be written: No such file"):
        back_up(state.folder, tmp_path / "nowhere" / "copy")
    flip(state.file, state.file.read_bytes().index(b"maintenance"))
    with pytest.raises(UserError, match="entry 151 fails its checksum"):
        back_up(state.folder, tmp_path / "copy")
    assert list(tmp_path.glob("*copy*")) == []


def test_any_flipped_bit_is_refused_or_changes_nothing_that_is_read(state):
    def contents():
        with closing(LedgerFile(state.folder)) as file:
            known = [file.has(record.key) for record, _ in probed]
            return (
                file.salt,
                file.state("checkpoint"),
                list(file.entries(140)),
                file.latest("loans", 5),
                known,
            )

    probed, rng, intact = records(range(161)), Random(0), state.file.read_bytes()
    expected, refused = contents(), 0
    # A page's structure is at its start, and a row's columns lie among the bodies.
    heads = [page + rng.randrange(24) for page in range(0, len(intact), 16_384) for _ in range(8)]
    for offset in [*range(100), *heads, *rng.sample(range(len(intact)), 200)]:
        state.file.write_bytes(intact)
        flip(state.file, offset, rng.randrange(8))
        try:
            assert contents() == expected, offset
        except LedgerError:
            refused += 1
    assert refused > 100
