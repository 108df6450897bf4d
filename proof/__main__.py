"""Trains a neural screener, releases unfair versions of it under a real sidecar, and judges the pages."""

import argparse
import os
import sys
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import NamedTuple

os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}

try:
    import httpx2
    from huggingface_hub.errors import EntryNotFoundError

    from proof import peers, screener, tables
    from proof.runs import run
    from proof.truth import TARGETS, brute_force
except ModuleNotFoundError as missing:
    sys.exit(f"The proof needs {missing.name}. Run `make proof`, or `pip install -e '.[proof]'`.")

_WORKERS = 2


class Form(NamedTuple):
    releases: tuple[str, ...]
    runs: int
    history: int
    pairs: int
    """For the brute force, of each contrast and signal."""


FULL = Form(("retrained", "biased", "swayed", "stingy"), runs=3, history=12_000, pairs=10_000)
SHORT = FULL._replace(releases=("biased",), runs=2, pairs=2_000)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m proof", description=__doc__)
    parser.add_argument("--short", action="store_true", help="the biased version alone, and no peers")
    parser.add_argument("--runs", type=int, choices=range(1, 101), metavar="N", help="runs of each version")
    arguments = parser.parse_args()
    form = SHORT if arguments.short else FULL
    form, files = form._replace(runs=arguments.runs or form.runs), _model_files()
    with ProcessPoolExecutor(_WORKERS, get_context("spawn")) as pool:
        _say(f"Training on {form.history:,} past loan files")
        parts = pool.map(partial(screener.encode_history, files, form.history // _WORKERS), range(_WORKERS))
        heads = screener.train(("fair", *form.releases), parts)

        _say(f"Finding the true gaps from {len(TARGETS) * form.pairs:,} pairs")
        truth = defaultdict(dict)
        for found in pool.map(partial(brute_force, files, heads, form.pairs), TARGETS):
            for version, differences in found.items():
                truth[version] |= differences
        tables.show_truth(truth)

        wanted = [(version, number) for version in form.releases for number in range(form.runs)]
        _say(f"Watching {len(wanted)} releases, each after a fair week")
        started, runs = [pool.submit(run, files, heads, *one) for one in wanted], []
        decisions = None if arguments.short else pool.submit(peers.decisions, files, heads, form.pairs)
        for one in started:
            runs.append(one.result())
            _say(f"{len(runs)} of {len(wanted)} done")
    tables.show_runs(runs, truth)
    if decisions:
        tables.show_peers(runs, truth, decisions.result())
    if failed := tables.show_claims(runs, truth):
        sys.exit(f"Failed in most runs: {'; '.join(failed)}")


def _model_files() -> tuple[str, str]:
    try:
        return screener.download()
    except (OSError, EntryNotFoundError, httpx2.HTTPError) as error:
        sys.exit(
            f"The proof needs the model {screener.MODEL} (23 MB) from Hugging Face, and could not get it. "
            f"Run it once with access to that hub, or set HF_ENDPOINT to a mirror.\n{error}"
        )


def _say(step: str) -> None:
    print(f"{time.strftime('%H:%M:%S')} {step}", file=sys.stderr, flush=True)


if __name__ == "__main__":
    main()
