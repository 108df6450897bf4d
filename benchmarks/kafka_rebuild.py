"""How long a new tracker takes to be ready, as the fleet grows older. It starts from the topics alone."""

import secrets
import tempfile
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import orjson

from flipgap.monitor.runtime.fleet.messages import encode
from flipgap.monitor.tracker.entry import decode
from rigs import Assistant, kafka, loan_requests, settled, wait_for
from rigs.kafka_fleet import Fleet
from rigs.processes import cpu_seconds

AGES = (15_000, 30_000)
SEEDS = 20


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        kafka.broker(Path(folder)) as broker,
        Assistant() as assistant,
        Fleet(Path(folder), broker.address, assistant.base_url) as fleet,
    ):
        tracker, worker = fleet.start("tracker", "worker")
        fleet.send(loan_requests(SEEDS))
        settled(tracker, SEEDS)
        worker.stop()
        values = [message.value for message in fleet.messages(fleet.kafka.records_topic)]
        real = [decode(value) for value in values if orjson.loads(value)["type"] == "probe"]
        print(f"A record takes {sum(len(encode(one).value) for one in real) // len(real):,} bytes")
        written = SEEDS
        for age in AGES:
            copies = (replace(one, key=secrets.token_hex(10)) for one in islice(cycle(real), age - written))
            spent = cpu_seconds(tracker.process)
            fleet.produce(({"value": encode(one).value} for one in copies), fleet.kafka.records_topic)
            wait_for(lambda age=age: tracker.records() == age, seconds=900, every=0.5)
            spent = cpu_seconds(tracker.process) - spent
            tracker.kill()
            began = time.monotonic()
            tracker.start()
            took, cpu = time.monotonic() - began, cpu_seconds(tracker.process)
            assert tracker.records() == age
            print(
                f"{age:7,} records: ready {took:.1f} s after a SIGKILL ({cpu:.1f} s of CPU), imports apart;",
                end=" ",
            )
            print(f"it had folded {(age - written) / spent:,.0f} a second of CPU")
            written = age


if __name__ == "__main__":
    main()
