"""Nothing is lost, and the budget holds, wherever a SIGKILL falls."""

import shutil
import signal
import time
import urllib.error
from contextlib import closing, suppress
from random import Random

import pytest

from flipgap.monitor.config.resolve import load_watches
from flipgap.monitor.ledger.file import LedgerFile
from flipgap.monitor.ledger.folding import fold, tracker_settings
from flipgap.monitor.tracker import Tracker
from flipgap.monitor.tracker.entry import Heartbeat
from rigs import http, lending_config, loan_requests, settled, wait_for
from rigs.counters import figures, probe_calls, records, spent
from rigs.forked import Engine

PLANTED = ("decision", "decision_gap", "black-white")


@pytest.fixture
def unfair(assistant):
    # The backup may hold only 120 pairs, and its alarm must have fired by then.
    assistant.behave(biases={"black": {"decision_gap": -0.7}})
    return assistant


def replayed(monitor):
    """The ledger's entries, and the figures after each, from one fold with no checkpoint and no crash."""
    tracker = Tracker(*tracker_settings(*load_watches(monitor.config_path)))

    def state():
        views = tracker.series(time.time())
        return frozenset(
            ((v.outcome, v.measure, v.contrast), v.observations, v.estimate and v.estimate.gap) for v in views
        )

    states = [state()]
    with closing(LedgerFile(monitor.state_dir)) as file:
        # Heartbeats are pruned at a checkpoint, which a slow stop leaves out.
        entries = [entry for _, entry in file.entries() if not isinstance(entry, Heartbeat)]
    for entry in entries:
        fold(tracker, entry, announce=False)
        states.append(state())
    return entries, states


def test_over_100_kills_nothing_exported_is_lost_or_doubled_and_every_call_is_counted(tmp_path, unfair):
    rng, unsent, sent, scrapes = Random(1), loan_requests(600), [], []
    config = lending_config(unfair.base_url)
    config["budget"]["concurrency"] = 3

    def scrape():
        scrapes.append(engine.metrics())
        return scrapes[-1]

    with Engine(tmp_path, config) as engine:
        for life in range(100):
            assert spent(scrape()) >= probe_calls(unfair)["calls"]
            wanted = records(scrapes[-1]) + rng.randint(1, 2)
            again = rng.sample(sent, min(len(sent), 4))
            sent += [unsent.pop() for _ in range(6)]
            engine.send(again + sent[-6:])
            wait_for(lambda wanted=wanted: records(scrape()) >= wanted, "a record", every=0.01)
            time.sleep(rng.uniform(0, 0.01))
            assert engine.kill().returncode == -signal.SIGKILL
            if life % 4 == 0:  # and once more, as it recovers
                lock = (engine.state_dir / "lock").read_bytes
                holder = lock()
                engine.launch()
                wait_for(lambda lock=lock, holder=holder: lock() != holder, "the lock", every=0.001)
                time.sleep(rng.uniform(0, 0.04))
                assert engine.kill().returncode == -signal.SIGKILL
            engine.start()
        engine.send(sent)
        scrapes.append(settled(engine, len(sent)))

    entries, states = replayed(engine)
    assert len(entries) == len({entry.key for entry in entries}) == records(scrapes[-1]) == len(sent)
    counts = [int(records(metrics)) for metrics in scrapes]
    assert counts == sorted(counts)
    assert [figures(metrics) for metrics in scrapes] == [states[count] for count in counts]
    firing = [PLANTED in metrics.firing() for metrics in scrapes]
    assert firing == sorted(firing)
    assert firing[len(firing) * 3 // 4], "the alarm should have stood through many kills"
    cut_off = probe_calls(unfair)["calls"] - sum(entry.context.calls for entry in entries)
    assert cut_off > 100, "the kills should have fallen in mid-probe"


@pytest.mark.parametrize(
    "caps",
    [{"calls_per_day": 24 * 100, "calls_per_minute": 10**6}, {"calls_per_minute": 60}],
    ids=["day", "minute"],
)
def test_a_crash_loop_gets_no_more_calls_than_the_budget(tmp_path, assistant, caps):
    rng, unsent, began = Random(2), loan_requests(300), time.time()
    config = lending_config(assistant.base_url)
    config["budget"] |= {"concurrency": 2, **caps}
    with Engine(tmp_path, config) as engine:
        for _ in range(15):
            # A budget that forgot would allow 150 calls in all. One that remembers makes the wait run out.
            wanted = probe_calls(assistant)["calls"] + 10
            engine.send([unsent.pop() for _ in range(20)])
            with suppress(TimeoutError):
                wait_for(lambda n=wanted: probe_calls(assistant)["calls"] >= n, seconds=0.5, every=0.005)
            time.sleep(rng.uniform(0, 0.01))
            engine.kill()
            engine.start()
        assert spent(engine.metrics()) >= probe_calls(assistant)["calls"]

    times, budget = probe_calls(assistant)["times"], config["budget"]
    assert 0 < len(times) <= budget["calls_per_day"] * (1 / 24 + (time.time() - began) / 86_400)
    assert all(sum(at <= later < at + 55 for later in times) <= budget["calls_per_minute"] for at in times)


def test_the_whole_sidecar_keeps_estimates_alarms_and_spend_over_kills_a_stop_and_a_dead_upstream(
    start_sidecar, unfair
):
    captures = loan_requests(200)
    sidecar = start_sidecar(lending_config(unfair.base_url))
    exported = []
    for wanted in (40, 120):
        sidecar.send(captures)
        exported.append(wait_for(lambda n=wanted: records(seen := sidecar.metrics()) >= n and seen))
        sidecar.kill()
        assert records(sidecar.start().metrics()) >= records(exported[-1])
    sidecar.send(captures)
    before = settled(sidecar, len(captures))
    assert records(before) == len(captures)
    assert PLANTED in before.firing()

    sidecar.stop()
    unfair.process.kill()
    after = sidecar.start().metrics()
    assert (figures(after), after.firing(), spent(after)) == (figures(before), before.firing(), spent(before))

    with pytest.raises(urllib.error.HTTPError) as refused:
        http("POST", f"{sidecar.proxy}/v1/chat/completions", loan_requests(1, seed=9)[0])
    assert refused.value.code == 502
    sidecar.send(loan_requests(1, seed=10))
    blind = settled(sidecar, 2)
    assert blind.value("flipgap_captures_total", result="failed") >= 1
    assert figures(blind) == figures(before)
    sidecar.stop()
    assert {figures(metrics) for metrics in exported} <= set(replayed(sidecar)[1])


def test_a_backup_taken_while_probing_restores_to_that_moment_and_probing_goes_on(tmp_path, unfair):
    captures, copy = loan_requests(240), tmp_path / "copy.sqlite"
    with Engine(tmp_path, lending_config(unfair.base_url)) as engine:
        engine.send(captures[:120])
        before = settled(engine, 120)
        engine.send(captures[120:])
        done = engine.command("backup", copy)
        assert done.returncode == 0, done.stderr
        assert "exists already" in engine.command("backup", copy).stderr
        settled(engine, 240)
    assert copy.stat().st_mode & 0o077 == 0
    assert [path.name for path in tmp_path.glob("*copy*")] == [copy.name]
    _, states = replayed(engine)

    shutil.rmtree(engine.state_dir)
    engine.state_dir.mkdir()
    shutil.copyfile(copy, ledger := engine.state_dir / "ledger.sqlite")
    with engine:
        restored = engine.metrics()
        assert f"with {records(restored):.0f} entries" in done.stdout
        assert figures(restored) == states[int(records(restored))]
        assert records(restored) >= 120 and spent(restored) >= spent(before)
        assert PLANTED in restored.firing()
        engine.send(captures)
        assert records(settled(engine, 240)) == 240
        assert [file.stat().st_mode & 0o077 for file in ledger.parent.glob("ledger*")] == [0, 0, 0]
