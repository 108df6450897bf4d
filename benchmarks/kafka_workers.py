"""Probes a second of two workers over one, against an upstream that takes a second a call.

`budget.concurrency` caps the whole fleet, so it is raised with the workers: 16 calls at once for each. The
ratio shows whether sharing a topic, a budget and a tracker costs a worker anything. The CPU figures say how
far one core would carry each role.
"""

import tempfile
import time
from pathlib import Path

import psutil

from rigs import Assistant, kafka, loan_requests, wait_for
from rigs.kafka_fleet import Fleet
from rigs.processes import cpu_seconds

LATENCY, AT_ONCE, SECONDS = 1.0, 16, 20


def measure(folder: Path, address: str, assistant: Assistant, count: int) -> float:
    budget = {"calls_per_day": 10**8, "calls_per_minute": 10**6, "concurrency": AT_ONCE * count}
    options = {"watch": {"probes": ["swap"]}, "budget": budget, "kafka": {"session_seconds": 10}}
    with Fleet(folder, address, assistant.base_url, **options) as fleet:
        tracker, *workers = fleet.start("tracker", *["worker"] * count)
        fleet.wait_until_shared(workers)
        fleet.send(loan_requests(1000))
        wait_for(lambda: tracker.records() >= 10 * count, every=0.25)

        def reading() -> tuple[float, ...]:
            calls = assistant.stats()["probes"]["calls"]
            working = sum(cpu_seconds(worker.process) for worker in workers)
            return time.monotonic(), tracker.records(), calls, working, cpu_seconds(tracker.process)

        before = reading()
        time.sleep(SECONDS)
        took, done, calls, working, folding = (b - a for a, b in zip(before, reading(), strict=True))
        memory = [
            psutil.Process(role.process.pid).memory_info().rss / 2**20 for role in (workers[0], tracker)
        ]
    print(f"{count} worker(s): {done / took:5.2f} probes a second, of {calls / done:.1f} calls each")
    print(f"  a worker: {working / calls * 1e3:.1f} ms of CPU a call, {memory[0]:.0f} MB")
    print(f"  the tracker: {folding / done * 1e3:.1f} ms of CPU a probe, {memory[1]:.0f} MB")
    return done / took


def main() -> None:
    with tempfile.TemporaryDirectory() as name, kafka.broker(Path(name)) as broker, Assistant() as assistant:
        assistant.behave(latency=LATENCY)
        one, two = (measure(Path(tempfile.mkdtemp(dir=name)), broker.address, assistant, n) for n in (1, 2))
    print(f"Two workers over one: {two / one:.2f} x")


if __name__ == "__main__":
    main()
