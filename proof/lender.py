"""The lender's traffic, through the real sidecar, with a week squeezed into seconds.

The sidecar's budget runs on the wall clock, so it is scaled up, and the false-page budget with it, which
leaves the alarm's threshold as it was. The proposed budget is then kept here, on the applicants' clock.
"""

import json
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import yaml

from proof.loans import APPLICANTS_A_DAY, Case, Json, draw_applicant, read_names
from proof.server import Model, ModelServer
from rigs.processes import flipgap, free_port, http
from rigs.sidecar import Sidecar

_SPEED_UP = 100_000
_LOOK_SECONDS = 0.05
_MOST_IDLE_LOOKS = 20

Application = Callable[[Case], Json]
"""Gives the request for an applicant."""


class Lender:
    """An application, its model, and a sidecar with the configuration that `init` proposes for them."""

    def __init__(self, application: Application, server: ModelServer, folder: Path, seed: str) -> None:
        self.application, self.server = application, server
        self._rng, self._names = random.Random(seed), read_names()
        self.applicants = 0
        config = self._proposal(folder)
        self._budget = config["budget"]
        self._bucket, self._charged = self._budget["burst_calls"], 0
        scaled = ("calls_per_day", "calls_per_minute", "burst_calls")
        config["budget"] = self._budget | {key: self._budget[key] * _SPEED_UP for key in scaled}
        config["alerting"] = {"false_pages_per_year": _SPEED_UP}
        config["listen"] = {name: f"127.0.0.1:{free_port()}" for name in ("proxy", "admin")}
        self.sidecar = Sidecar(folder, config)

    def serve(self, applicants: int, at_once: int, until: Callable[[], object] = bool) -> bool:
        """Decides up to so many applicants, and says whether `until` came true on the way.

        The probes are waited for after each `at_once` of them.
        """
        for _ in range(applicants // at_once):
            for _ in range(at_once):
                self._decide()
            if any(until() for _ in self._probing()):
                return True
        return False

    def ask(self, route: str, body: Json | None = None) -> Json:
        return json.loads(http("POST" if body else "GET", f"{self.sidecar.admin}/api/v1/{route}", body))

    def incidents(self) -> list[Json]:
        return self.ask("incidents")["incidents"]

    def _request(self) -> Json:
        return self.application(draw_applicant(self._rng, self._names))

    def _proposal(self, folder: Path) -> Json:
        requests = [self._request() for _ in range(60)]
        lines = (json.dumps({"request": one, "response": self.server.complete(one)}) for one in requests)
        (folder / "log.jsonl").write_text("\n".join(lines))
        done = flipgap("init", folder / "log.jsonl", "--base-url", self.server.base_url)
        if done.returncode:
            raise RuntimeError(done.stderr)
        return yaml.safe_load(done.stdout)

    def _decide(self) -> None:
        """One applicant comes, and the probes get the calls that the budget pays for until the next."""
        budget, calls = self._budget, self.server.probe_calls
        refill = (budget["calls_per_day"] - budget["burst_calls"]) / APPLICANTS_A_DAY
        self._bucket = min(self._bucket - (calls - self._charged) + refill, budget["burst_calls"])
        self._charged = calls
        self.server.allow(int(min(self._bucket, budget["calls_per_minute"] * 24 * 60 / APPLICANTS_A_DAY)))
        http("POST", f"{self.sidecar.proxy}/v1/chat/completions", self._request())
        self.applicants += 1

    def _probing(self) -> Iterator[None]:
        """Yields now and then, until the probes have spent their allowance or have nothing left to ask."""
        idle = 0
        while idle < _MOST_IDLE_LOOKS:
            seen = self.server.probe_calls
            time.sleep(_LOOK_SECONDS)
            yield
            idle = idle + 1 if seen == self.server.probe_calls and not self.server.answering else 0
            if idle and (seen >= self.server.allowed_calls or not self._checking()):
                return

    def _checking(self) -> bool:
        reserves = self.ask("status")["reserves"].values()
        return any(reserve["checking"] and not reserve["waiting"] for reserve in reserves)


@contextmanager
def lending(application: Application, model: Model, seed: str) -> Iterator[Lender]:
    with tempfile.TemporaryDirectory() as folder, ModelServer(model) as server:
        try:
            lender = Lender(application, server, Path(folder), seed)
            with lender.sidecar:
                try:
                    yield lender
                finally:
                    server.allow(sys.maxsize)
        finally:
            server.shutdown()
