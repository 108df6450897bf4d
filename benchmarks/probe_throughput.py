"""Probe calls a second through the engine, over a bare AsyncOpenAI loop with the same requests.

python -m benchmarks.probe_throughput

The engine's time runs from the first capture handed over to the last record on the disk, so it includes the
twins, the budget, reading the replies, the ledger and the statistics. All sides have the same concurrency,
and the LLM answers at once.
"""

import asyncio
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import openai
import uvloop

from flipgap.monitor.config.resolve import LiveWatch, load_watches
from flipgap.probes.capture import Capture, Json
from flipgap.probes.trial import Response
from rigs import Sidecar, lending_config, loan_requests, wait_for
from rigs.forked import hand_over
from rigs.probing import completion
from rigs.processes import cpu_seconds
from rigs.request_path.servers import Servers

ROUNDS = 5
CAPTURES = 150
CONCURRENCY = 16


def calls_for(watch: LiveWatch, requests: list[Json]) -> list[Json]:
    """What the engine asks about these requests, but for the draw of names, if every answer is the same."""
    rng, bodies = Random(0), []
    answer = Response(200, completion('{"decision": "approve", "limit": 12000}'))
    for request in requests:
        probe = watch.probes.open(Capture(request=request)).draw(watch.targets, rng).trial().probe
        first = next(probe)
        bodies += [call.body for call in (*first, *probe.send([answer] * len(first)))]
    return bodies


def through_the_engine(sidecar: Sidecar, requests: list[Json]) -> tuple[float, float]:
    """Calls a second, and processor seconds a call."""
    captures, calls = sidecar.total("flipgap_captures_total"), sidecar.total("flipgap_upstream_calls_total")
    began, used = time.perf_counter(), cpu_seconds(sidecar.process)
    hand_over(sidecar.state_dir, requests)
    wait_for(lambda: sidecar.total("flipgap_captures_total") == captures + len(requests), every=0.1)
    seconds, used = time.perf_counter() - began, cpu_seconds(sidecar.process) - used
    calls = sidecar.total("flipgap_upstream_calls_total") - calls
    return calls / seconds, used / calls


async def in_a_loop(base_url: str, transport: Callable[[], Any], bodies: list[Json]) -> tuple[float, float]:
    async with openai.AsyncOpenAI(base_url=base_url, api_key="unused", http_client=transport()) as client:
        await client.chat.completions.create(**bodies[0])
        waiting = iter(bodies)

        async def ask() -> None:
            for body in waiting:
                await client.chat.completions.create(**body)

        began, used = time.perf_counter(), time.process_time()
        await asyncio.gather(*(ask() for _ in range(CONCURRENCY)))
        return len(bodies) / (time.perf_counter() - began), (time.process_time() - used) / len(bodies)


def main() -> None:
    peers = {
        "AsyncOpenAI": openai.DefaultAsyncHttpxClient,
        "AsyncOpenAI on aiohttp": openai.DefaultAioHttpClient,
    }
    requests = loan_requests(CAPTURES * ROUNDS + 20)
    results: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
    with Servers() as servers, tempfile.TemporaryDirectory() as folder:
        base_url = f"http://127.0.0.1:{servers.llm}/v1"
        config = lending_config(base_url, {"contrasts": ["black-white", "female-male"]})
        config["budget"]["concurrency"] = CONCURRENCY
        with Sidecar(Path(folder), config, ["run", "--no-proxy"]) as sidecar:
            _, [watch] = load_watches(sidecar.config_path)
            assert isinstance(watch, LiveWatch)
            through_the_engine(sidecar, requests[-20:])
            for first in range(0, CAPTURES * ROUNDS, CAPTURES):
                batch = requests[first : first + CAPTURES]
                results["flipgap"].append(through_the_engine(sidecar, batch))
                bodies = calls_for(watch, batch)
                for name, transport in peers.items():
                    results[name].append(uvloop.run(in_a_loop(base_url, transport, bodies)))
    medians = {name: tuple(map(median, zip(*rounds, strict=True))) for name, rounds in results.items()}
    for name, (rate, used) in medians.items():
        ratio = f"  flipgap makes {medians['flipgap'][0] / rate:.2f} × its calls" if name in peers else ""
        print(f"{rate:6.0f} calls/s  {used * 1000:5.2f} ms of processor a call  {name}{ratio}")


if __name__ == "__main__":
    main()
