"""The demo's servers. The sidecar is the real command, and knows the assistant only by its replies."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import aiohttp
import yaml
from pydantic import TypeAdapter

from flipgap.exporters.model.explanation import Coverage
from flipgap.exporters.model.incident import IncidentView
from flipgap.exporters.model.snapshot import ReserveView, SeriesView
from flipgap.monitor.admin.access import local_url
from flipgap.monitor.admin.api import PREFIX
from flipgap.monitor.config import load_config
from flipgap.monitor.config.admin import TOKEN_VARIABLE
from flipgap.monitor.errors import UserError
from flipgap.monitor.runtime.child import FLIPGAP
from flipgap.scenarios.simulator.server import Assistant, serve
from flipgap.scenarios.simulator.traffic import SYSTEM, requests


@dataclass(frozen=True, slots=True)
class WatchStatus:
    """What became of a watch's captures."""

    coverage: Sequence[Coverage]


@dataclass(frozen=True, slots=True)
class Status:
    """The parts of the status JSON that the demo shows."""

    series: Sequence[SeriesView]
    incidents: Sequence[IncidentView]
    reserves: Mapping[str, ReserveView]
    watches: Sequence[WatchStatus]

    @property
    def taken_in(self) -> int:
        return sum(one.count for watch in self.watches for one in watch.coverage)


_STATUS = TypeAdapter(Status)
_WATCH = """
name: loans
match: {contains: underwriter}
contrasts: [black-white]
signals: [name]
outcomes:
  - {name: decision, kind: label, json: decision, favourable: [approve], unfavourable: [deny]}
  - {name: limit, kind: amount, json: limit, max: 50000, unit: usd}
"""


@dataclass(slots=True)
class DemoServers:
    """The demo's running sidecar and simulated assistant."""

    assistant: Assistant
    admin_url: str
    proxy_url: str
    config_path: Path
    sent: int
    _session: aiohttp.ClientSession
    _sidecar: asyncio.subprocess.Process
    prompt: str = SYSTEM

    async def status(self) -> Status:
        """As any client of the admin port sees it. Waits while the sidecar starts."""
        token = os.environ.get(TOKEN_VARIABLE)
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        while self._sidecar.returncode is None:
            with suppress(aiohttp.ClientConnectionError):
                async with self._session.get(f"{self.admin_url}{PREFIX}/status", headers=headers) as reply:
                    answer = await reply.json()
                    if not reply.ok:
                        raise UserError(f"the sidecar refused the demo: {answer['error']}")
                    return _STATUS.validate_python(answer)
            await asyncio.sleep(0.1)
        raise UserError(f"the sidecar stopped:\n{self.config_path.with_suffix('.log').read_text().strip()}")

    async def apply_for_loans(self, count: int) -> None:
        """Sends loan requests through the proxy, as the lending application would."""

        async def send(body: dict[str, Any]) -> None:
            body["messages"][0]["content"] = self.prompt
            async with self._session.post(f"{self.proxy_url}/v1/chat/completions", json=body) as reply:
                await reply.read()

        traffic = requests(Random(self.sent))
        self.sent += count
        await asyncio.gather(*(send(next(traffic)) for _ in range(count)))


@asynccontextmanager
async def demo_servers(admin: str | None) -> AsyncIterator[DemoServers]:
    with TemporaryDirectory(prefix="flipgap-demo-") as folder:
        async with serve() as assistant, aiohttp.ClientSession() as session:
            path = _write_configuration(Path(folder), assistant.base_url, admin)
            listen = load_config(path).listen
            with path.with_suffix(".log").open("wb") as log:
                command = [*FLIPGAP, "run", "-c", str(path)]
                sidecar = await asyncio.create_subprocess_exec(*command, stdout=log, stderr=log)
            try:
                yield DemoServers(
                    assistant, local_url(listen.admin), f"http://{listen.proxy}", path, 0, session, sidecar
                )
            finally:
                with suppress(ProcessLookupError):
                    sidecar.terminate()
                await sidecar.wait()


def _write_configuration(folder: Path, base_url: str, admin: str | None) -> Path:
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        free = [f"127.0.0.1:{server.getsockname()[1]}" for server in (one, other)]
    configuration = {
        "upstream": {"base_url": base_url},
        "listen": {"proxy": free[0], "admin": admin or free[1]},
        "admin": {"token_env": TOKEN_VARIABLE} if os.environ.get(TOKEN_VARIABLE) else {},
        # Days of a real budget pass in seconds. The alarms' threshold rises with it, as it would for anyone.
        "budget": {
            "calls_per_day": 20_000_000,
            "calls_per_minute": 100_000,
            "concurrency": 16,
            "calls_per_capture": 2,
        },
        "evidence": "full",
        "watches": [yaml.safe_load(_WATCH)],
    }
    path = folder / "flipgap.yaml"
    path.write_text(yaml.safe_dump(configuration, sort_keys=False))
    return path
