"""Proxies, workers and trackers as real processes, on Apache Kafka."""

import json
import signal
import time

import pytest

from flipgap.monitor.config.resolve import load_watches
from flipgap.monitor.ledger.folding import tracker_settings
from flipgap.monitor.tracker import Tracker
from flipgap.monitor.tracker.entry import decode
from rigs import ask_through, http, loan_requests, settled, wait_for
from rigs.forked import forked

pytestmark = pytest.mark.xdist_group("kafka")

FLIPS = {"measure": "flip_gap", "contrast": "black-white"}
DECISIONS = {"measure": "decision_gap", "contrast": "black-white"}
_FOLDED = ("flipgap_gap", "flipgap_observations", "flipgap_alarm", "flipgap_evidence", "flipgap_amount")


def folded(tracker):
    """The lines of /metrics that come from the fold, but for the one that links to this tracker's port."""
    lines = tracker.metrics().text.splitlines()
    return [line for line in lines if line.startswith(_FOLDED) and "url=" not in line]


def observed(tracker, count):
    def done():
        return tracker.metrics().value("flipgap_observations_total", **DECISIONS) >= count

    wait_for(done, f"{count} observations", every=0.2)


def records_in(fleet):
    values = [message.value for message in fleet.messages(fleet.kafka.records_topic)]
    return [decode(value) for value in values if json.loads(value)["type"] == "probe"]


def test_two_workers_and_a_tracker_find_a_planted_gap_and_agree_with_one_process(new_fleet, assistant):
    assistant.behave(biases={"black": {"flip_gap": 0.5}})
    fleet = new_fleet(assistant.base_url)
    proxy = fleet.role("proxy", forked=False).launch()
    tracker, standby, *workers = fleet.start("tracker", "tracker", "worker", "worker")
    fleet.wait_until_shared(workers)
    wait_for(lambda: "publishing captures" in proxy.log())
    requests = loan_requests(240)

    ask_through(proxy, requests[:40])
    fleet.send(requests[40:])
    assert settled(tracker, 240).value("flipgap_captures_total", result="probed") == 240
    observed(tracker, 240)

    metrics = tracker.metrics()
    assert ("decision", "flip_gap", "black-white") in metrics.firing()
    assert {contrast for _, _, contrast in metrics.firing()} == {"black-white"}
    low, high = (metrics.value(f"flipgap_gap_{end}_ratio", **FLIPS) for end in ("lower", "upper"))
    assert 0 < low < 0.5 < high
    calls = [worker.metrics().total("flipgap_upstream_calls_total") for worker in workers]
    assert min(calls) > 0
    assert sum(calls) == assistant.stats()["probes"]["calls"]
    wait_for(lambda: tracker.metrics().value("flipgap_budget_spent", resource="calls") >= sum(calls))

    alone = Tracker(*tracker_settings(*load_watches(tracker.config_path)))
    for record in sorted(records_in(fleet), key=lambda record: record.dispatched_at):
        alone.apply(record)
    for view in alone.series(0):
        labels = {name: getattr(view, name) for name in ("outcome", "measure", "contrast")}
        assert metrics.value("flipgap_observations_total", **labels) == view.observations
        assert metrics.value("flipgap_gap_ratio", **labels) == pytest.approx(view.estimate.gap)
        assert metrics.value("flipgap_alarm", alarm="asymmetry", **labels) == view.asymmetry.firing

    observed(standby, 240)
    assert folded(standby) == folded(tracker)
    assert (
        "Black"
        in forked("explain", "loans/decision/flip_gap/black-white/name", "-c", standby.config_path).stdout
    )

    # The applicants are in the captures topic, and in no other.
    kafka = fleet.kafka
    elsewhere = b"".join(
        message.value
        for topic in (kafka.records_topic, kafka.control_topic)
        for message in fleet.messages(topic)
    )
    captures = b"".join(message.value for message in fleet.messages(kafka.captures_topic))
    words = {word.encode() for word in requests[0]["messages"][-1]["content"].split() if len(word) > 8}
    assert any(word in captures for word in words)
    assert not any(word in elsewhere for word in words)
    assert b"the-application's" not in captures

    before = folded(tracker)
    standby.kill()  # first, or its heartbeat could follow the last checkpoint
    tracker.stop()
    rebuilt = fleet.role("tracker", forked=False).start()
    assert folded(rebuilt) == before
    rebuilding = next(json.loads(line) for line in rebuilt.log().splitlines() if '"rebuilding"' in line)
    assert rebuilding["checkpoint"] > 240
    assert rebuilding["messages"] == 0


def test_a_pause_and_a_reload_reach_the_whole_fleet_at_once(new_fleet, assistant):
    fleet = new_fleet(assistant.base_url, partitions=2)
    tracker, worker = fleet.start("tracker", "worker")
    requests = loan_requests(12)

    assert forked("pause", "--reason", "an outage", "-c", tracker.config_path).returncode == 0
    assert tracker.metrics().value("flipgap_watch_paused") == 1
    assert "tracker" in forked("pause", "--reason", "an outage", "-c", worker.config_path).stderr
    fleet.send(requests[:6])
    assert settled(tracker, 6).value("flipgap_captures_total", result="paused") == 6
    assert assistant.stats()["probes"]["calls"] == 0

    for role in (tracker, worker):
        role.config_path.write_text(role.config_path.read_text().replace("black-white", "female-male"))
        role.process.send_signal(signal.SIGHUP)
        wait_for(lambda role=role: "was reloaded" in role.log())
    assert forked("resume", "--reason", "it is over", "-c", tracker.config_path).returncode == 0
    fleet.send(requests[6:])

    def probed():
        return tracker.metrics().value(
            "flipgap_observations_total", measure="decision_gap", contrast="female-male"
        )

    wait_for(lambda: probed() == 6, "the new series to be fed")
    assert not tracker.metrics().samples("flipgap_observations_total", contrast="black-white")
    assert b"loans" in http("GET", tracker.admin)
    for role in (worker, tracker):
        role.process.terminate()
        assert role.process.wait(60) == 0


def test_workers_share_a_banks_budget_and_added_partitions_do_not_raise_it(new_fleet, assistant):
    bank = {"name": "fairstress", "bank": "fairstress", "model": "m"}
    began = time.monotonic()
    options = {"watches": [bank], "budget": {"calls_per_day": 24 * 80}, "kafka": {"session_seconds": 3}}
    fleet = new_fleet(assistant.base_url, partitions=2, **options)
    tracker, *workers = fleet.start("tracker", "worker", "worker")

    def until_starved():
        fleet.wait_until_shared(workers)
        for worker in workers:
            wait_for(lambda worker=worker: worker.metrics().value("flipgap_budget_starved_seconds"))

    until_starved()
    fleet.add_partitions(6)
    until_starved()

    assert 40 < assistant.stats()["probes"]["calls"] <= 80 + (time.monotonic() - began) * 80 / 3600
    wait_for(lambda: tracker.metrics().total("flipgap_observations_total", watch="fairstress") > 0)
