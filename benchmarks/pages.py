"""The front page and a month's report from a real sidecar with 1,000 series, beside its own scrape."""

import asyncio
import logging
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from unittest.mock import patch

from flipgap.monitor.config.resolve import load_watches
from flipgap.monitor.ledger import Ledger
from flipgap.monitor.ledger.folding import tracker_settings
from flipgap.monitor.tracker import Tracker
from flipgap.monitor.tracker.entry import Heartbeat
from flipgap.probes.record import Arm, Context, Pair, ProbeRecord
from rigs import Sidecar, flipgap, http, lending_config
from rigs.processes import seconds
from rigs.small_application import DECISION
from rigs.synthetic import APPROVED, DENIED, print_row

DAY, DAYS, RECORDS_A_DAY, ROUNDS = 86_400, 31, 6, 7
CONTRASTS = ["black-white", "hispanic-white", "asian-white", "female-male", "black_female-white_male"]
WATCHES = [
    {"name": f"watch-{number}", "match": {"contains": f"job {number}."}, "contrasts": CONTRASTS}
    | {"outcomes": [DECISION]}
    for number in range(19)
]


def record(watch, at, day, rng):
    """The first three watches turn against one group in the middle of the month, with a new version."""
    arms, pairs = [], []
    for target in watch.targets:
        unfair = watch.name[-2:] in ("-0", "-1", "-2") and target.contrast == "black-white" and day > 15
        first, pressed = rng.random() < 0.5, rng.random() < 0.5
        answers = (first, first, False, True) if unfair else (first, first, pressed, pressed)
        pairs.append(
            Pair(*target, "decision", "label", *((len(arms) + n, len(arms) + n + 2) for n in (0, 1)))
        )
        arms += (
            Arm("", {"decision": APPROVED if yes else DENIED}, 1 + n // 2) for n, yes in enumerate(answers)
        )
    version = f"model-{day // 16}"
    return ProbeRecord(
        f"{at}{watch.name}", watch.name, at, version, tuple(arms), tuple(pairs), context=Context(40)
    )


async def live_a_month(config_path):
    config, watches = load_watches(config_path)
    now, rng = time.time() - DAYS * DAY, Random(1)
    with (
        patch("time.time", lambda: now),
        closing(Ledger(config, Tracker(*tracker_settings(config, watches)))) as ledger,
    ):
        for step in range(DAYS * RECORDS_A_DAY):
            now += DAY / RECORDS_A_DAY
            await ledger.record([(record(one, now, step // RECORDS_A_DAY, rng), ()) for one in watches])
            captures = {one.name: {"probed": step} for one in watches}
            await ledger.beat(Heartbeat(now, "run", DAY / RECORDS_A_DAY, captures))
        await ledger.checkpoint_and_prune()


def main() -> None:
    logging.disable(logging.WARNING)
    config = lending_config("http://127.0.0.1:1/v1") | {"watches": WATCHES}
    with tempfile.TemporaryDirectory() as folder:
        sidecar = Sidecar(Path(folder), config)
        asyncio.run(live_a_month(sidecar.config_path))
        saved = Path(folder) / "report.html"
        ways = {
            "/metrics": lambda: http("GET", f"{sidecar.admin}/metrics"),
            "Front page": lambda: http("GET", f"{sidecar.admin}/"),
            "flipgap report": lambda: flipgap(
                "report", "-o", saved, "-c", sidecar.config_path
            ).check_returncode(),
        }
        with sidecar:
            times = {name: [] for name in ways}
            for _ in range(ROUNDS):
                for name, work in ways.items():
                    time.sleep(1.1)  # so that no snapshot is shared
                    times[name].append(1000 * seconds(work, time.perf_counter))
            metrics = sidecar.metrics()
        series, firing = len(metrics.samples("flipgap_gap_ratio")), metrics.total("flipgap_incident_firing")
        print(f"{series:,} series, {firing:.0f} incidents, a report of {saved.stat().st_size / 1e6:.1f} MB")
    print_row("", "Median ms", "Most", "Times a scrape")
    for name, taken in times.items():
        ratio = median(taken) / median(times["/metrics"])
        print_row(name, f"{median(taken):.0f}", f"{max(taken):.0f}", f"{ratio:.1f}")


if __name__ == "__main__":
    main()
