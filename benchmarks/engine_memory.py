"""The engine's resident memory with 1,000 series, scraped as it probes, while traffic grows tenfold.

python -m benchmarks.engine_memory
"""

import tempfile
from pathlib import Path

import psutil

from rigs import Assistant, Sidecar, lending_config, loan_requests, wait_for
from rigs.forked import hand_over
from rigs.sidecar import OUTCOMES

CAPTURES = 40
BATCH = 40
CONTRASTS = ["black-white", "hispanic-white", "asian-white", "female-male"]


def main() -> None:
    # Many outcomes on one watch: every capture then feeds all the series, at the fewest calls.
    outcomes = [{**outcome, "name": f"{outcome['name']}_{n}"} for n in range(25) for outcome in OUTCOMES]
    requests = loan_requests(10 * CAPTURES)
    with Assistant() as assistant, tempfile.TemporaryDirectory() as folder:
        config = lending_config(assistant.base_url, {"contrasts": CONTRASTS, "outcomes": outcomes})
        with Sidecar(Path(folder), config, ["run", "--no-proxy"]) as sidecar:
            engine = psutil.Process(sidecar.process.pid)

            def report(when: str) -> None:
                counts = [one.value for one in sidecar.metrics().samples("flipgap_observations_total")]
                held = f"{len(counts):,} series, {sum(counts):,.0f} observations"
                print(f"{engine.memory_info().rss / 1e6:5.1f} MB  {when}: {held}", flush=True)

            report("at the start")
            for sent in range(BATCH, len(requests) + 1, BATCH):
                hand_over(sidecar.state_dir, requests[sent - BATCH : sent])
                wait_for(lambda sent=sent: sidecar.total("flipgap_captures_total") >= sent, every=1)
                if sent // CAPTURES in (1, 5, 10) and sent % CAPTURES == 0:
                    report(f"after {sent:,} captures")


if __name__ == "__main__":
    main()
