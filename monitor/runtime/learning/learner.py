"""The proxy's child while there is no configuration. It makes no call, and writes no file."""

import asyncio
import logging
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from flipgap.exporters.model.learning import LearningView, SampleFindings
from flipgap.exporters.text.learning import probing_text, refusal_text, welcome_text
from flipgap.monitor.admin.access import Access, is_loopback, local_url
from flipgap.monitor.admin.identity import check_secrets
from flipgap.monitor.admin.server import serve_routes
from flipgap.monitor.config import Config
from flipgap.monitor.config.admin import TOKEN_VARIABLE
from flipgap.monitor.errors import UserError
from flipgap.monitor.runtime.child import TOOK_THE_FILE
from flipgap.monitor.runtime.engine import Engine, open_engine
from flipgap.monitor.runtime.learning.flags import StartFlags
from flipgap.monitor.runtime.learning.proposal import KEY_FILE, own_sections
from flipgap.monitor.runtime.learning.reports import TerminalReports, say
from flipgap.monitor.runtime.learning.routes import learning_routes
from flipgap.monitor.runtime.learning.sample import MAX_REQUESTS, Sample, SampleSource
from flipgap.monitor.runtime.learning.study import study
from flipgap.monitor.runtime.lifecycle import Reloader, stop_signal
from flipgap.monitor.sources.proxy.inbox import Inbox
from flipgap.monitor.sources.proxy.server import pool_for
from flipgap.monitor.stats.recent import DAY
from flipgap.monitor.upstream.credentials import check_keys

log = logging.getLogger(__name__)

_TICK_SECONDS = 0.5
# After a study it rests for this many times as long as the study took, and longer once the sample is full.
_REST = 2
_REST_WHEN_FULL_SECONDS = 30
# Less traffic than this says little of a day's.
_SHORTEST_SPAN = 3600


async def learn_then_probe(config_path: Path, flags: StartFlags, link_dir: Path) -> None:
    """Learns until a configuration is accepted, and is the engine from then on. Raises UserError."""
    stop = stop_signal()
    with ExitStack() as held:
        with flags.named_in_errors():
            engine = await Learner(config_path, flags, held).run(link_dir, stop)
        if engine:
            await engine.run(stop)


class Learner:
    """Gathers the sample, studies it, and serves the admin port. `held` keeps the engine's ledger open."""

    def __init__(self, config_path: Path, flags: StartFlags, held: ExitStack) -> None:
        self._path, self._flags, self._held = config_path, flags, held
        self.config = flags.stand_in()
        if not (is_loopback(self.config.listen.admin.host) or self.config.admin.token_env):
            raise UserError(f"beyond loopback the page needs a token. Put one in {TOKEN_VARIABLE}.")
        self._parent = os.getppid()
        self._sample = Sample(self.config)
        self._findings: SampleFindings | None = None
        self._refusal = ""
        self._trying = asyncio.Lock()
        self._engine: asyncio.Future[Engine] = asyncio.get_running_loop().create_future()
        # One thread keeps the terminal's lines in order, and a stalled reader holds up nothing else.
        self._terminal = ThreadPoolExecutor(1)

    def ready(self) -> bool:
        """It is ready for traffic as soon as its port answers."""
        return True

    async def run(self, link_dir: Path, stop: asyncio.Event) -> Engine | None:
        """The engine that takes over, or None if it was told to stop."""
        asked = asyncio.Event()
        asyncio.get_running_loop().add_signal_handler(signal.SIGHUP, asked.set)
        routes = learning_routes(self.view, self.start)
        async with serve_routes(self, routes), Inbox(link_dir).feeding(self._sample):
            self._terminal.submit(say, welcome_text(self.view()))
            async with asyncio.TaskGroup() as group:
                chores = (self._keep_studying(), self._keep_reporting(), self._start_when(asked))
                running = [group.create_task(chore) for chore in chores]
                stopping = group.create_task(stop.wait())
                ends: list[asyncio.Future[Any]] = [stopping, self._engine]
                await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
                for task in (*running, stopping):
                    task.cancel()
        return None if stop.is_set() else self._engine.result()

    def view(self) -> LearningView:
        config, listen = self.config, self.config.listen
        assert listen.proxy
        return LearningView(
            upstream=config.upstream.base_url,
            proxy_url=local_url(listen.proxy) + config.upstream.base_path,
            mirror_url=local_url(listen.mirror) if listen.mirror else "",
            url=Access(config.admin, listen.admin).url,
            token_variable=config.admin.token_env or "",
            config_path=str(self._path.absolute()),
            process=self._parent,
            arrivals=self._sample.arrivals(),
            sampled=len(self._sample),
            most_sampled=MAX_REQUESTS,
            findings=self._findings,
            refusal=self._refusal,
        )

    async def start(self) -> bool:
        """Tries the configuration file. If it will not do, the learning goes on, and the view says why."""
        async with self._trying:
            if self._engine.done():
                return True
            try:
                settings = await asyncio.to_thread(self._load)
                engine = self._held.enter_context(open_engine(settings, SampleSource(self._sample)))
            except UserError as error:
                self._refusal = str(error)
                log.error(
                    "the configuration was refused, and the learning goes on", extra={"cause": str(error)}
                )
                self._terminal.submit(say, refusal_text(self.view()))
                return False
            self._refusal = ""
            self._terminal.submit(say, probing_text(self.view()))
            if os.getppid() == self._parent:
                os.kill(self._parent, TOOK_THE_FILE)
            self._engine.set_result(engine)
            return True

    def _load(self) -> Reloader:
        if not os.path.lexists(self._path):
            raise UserError(f"{self._path.absolute()} does not exist yet. Save the configuration there.")
        # The Reloader goes on to serve the engine, whose later reloads need not agree with the flags.
        settings = Reloader(self._path, _check_keys)
        self._check(settings.config)
        return settings

    def _check(self, config: Config) -> None:
        if config.listen != self.config.listen:
            ours = " ".join(own_sections(self.config).split("\nadmin:")[0].split()[1:])
            raise UserError(f"{self._path}: other addresses need a restart. Under listen, keep {ours}")
        self._flags.check_agreement(self._path, config)
        if self.config.admin.token_env and not config.admin.asks_who:
            raise UserError(f"{self._path}: the page would lose its token. Set admin.token_env.")
        check_secrets(config.admin)
        pool_for(config)

    async def _start_when(self, asked: asyncio.Event) -> None:
        while await asked.wait():
            asked.clear()
            await self.start()

    async def _keep_studying(self) -> None:
        sample = self._sample
        while await sample.changed.wait():
            await asyncio.sleep(_TICK_SECONDS)
            sample.changed.clear()
            span = time.time() - (sample.first_at or time.time())
            per_day = sample.distinct * DAY / span if span >= _SHORTEST_SPAN else None
            began = time.monotonic()
            if not (requests := sample.requests()):
                continue
            try:
                self._findings = await asyncio.to_thread(
                    study, requests, per_day, sample.logged_in, self.config, self._path
                )
            except Exception:
                log.exception("studying the sample failed inside flipgap")
            least = _REST_WHEN_FULL_SECONDS if len(requests) == MAX_REQUESTS else 0
            del requests
            await asyncio.sleep(max(_REST * (time.monotonic() - began), least))

    async def _keep_reporting(self) -> None:
        reports, loop = TerminalReports(), asyncio.get_running_loop()
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            self._sample.expire()
            await loop.run_in_executor(self._terminal, reports.offer, self.view())


def _check_keys(config: Config) -> None:
    """As `check_keys`, but it also says how a process that is already running can be given a key."""
    try:
        check_keys(config)
    except UserError as error:
        if not str(error).startswith("api_key_env"):
            raise
        raise UserError(
            f"{error}. A running process cannot see a variable that was set later. "
            f"Put the key in a file, and write api_key_file: {KEY_FILE} in place of api_key_env."
        ) from None
