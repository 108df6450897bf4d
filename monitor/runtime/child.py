"""The proxy's child, an engine or a Kafka publisher. It gives way to the proxy, and is restarted."""

import asyncio
import logging
import os
import secrets
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from flipgap.monitor import logs
from flipgap.monitor.sources.proxy.link import RUN_VARIABLE

log = logging.getLogger(__name__)

USER_ERROR = 2
TOOK_THE_FILE = signal.SIGUSR1
"""What a learner sends its parent when it has accepted a configuration, and becomes the engine."""
_FIRST_WAIT_SECONDS = 0.25
_LONGEST_WAIT_SECONDS = 30
_STEADY_SECONDS = 60
_STOP_SECONDS = 20

FLIPGAP = (sys.executable, "-P", "-m", "flipgap.monitor.cli")


when_orphaned: list[Callable[[], None]] = []
"""Called on a thread as soon as the parent has gone, however busy the child is."""


def prepare_role(*, supervised: bool) -> None:
    """The first step of an engine, a learner, a publisher or a fleet's role, before its slow imports."""
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # until it is up and takes that as a reload
    if supervised:
        _stop_with_parent()
    logs.configure()


def _stop_with_parent() -> None:
    """When its parent has gone, the child is stopped as the parent would have stopped it."""

    def wait() -> None:
        while os.read(sys.stdin.fileno(), 1):
            pass
        for call in when_orphaned:
            call()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(_STOP_SECONDS)
        os.kill(os.getpid(), signal.SIGKILL)

    threading.Thread(target=wait, daemon=True).start()


class Child:
    """`check` is a command that fails if the child would refuse the configuration file as it now is.

    With `fail_open`, a refusal of its very first start is no reason to give up.
    """

    def __init__(
        self, name: str, command: Sequence[str], check: Sequence[str] = (), fail_open: bool = False
    ) -> None:
        self.name = name
        self.run_id = secrets.token_hex(8)
        self._command, self._check, self._fail_open = command, check, fail_open
        self._process: subprocess.Popen[bytes] | None = None
        self._retired = asyncio.Event()
        self._stopping = asyncio.Event()

    async def keep_running(self, was_up: Callable[[], bool]) -> bool:
        """True once it has ended as asked; False if it gave up on a user's error before it was ever up."""
        wait = _FIRST_WAIT_SECONDS
        while not self._retired.is_set():
            began = time.monotonic()
            try:
                status = await self._run_once()
                ending = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
            except OSError as error:
                status, ending = None, f"could not be started ({error.strerror})"
            if status == USER_ERROR and not (self._fail_open or was_up()):
                return False
            if self._retired.is_set():
                break
            if time.monotonic() - began > _STEADY_SECONDS:
                wait = _FIRST_WAIT_SECONDS
            log.error(
                "the %s %s; starting it again in %g s; requests are not affected", self.name, ending, wait
            )
            with suppress(TimeoutError):
                await asyncio.wait_for(self._retired.wait(), wait)
            wait = min(2 * wait, _LONGEST_WAIT_SECONDS)
        return True

    async def accepts_configuration(self) -> bool:
        def check() -> bool:
            # The child reads the file too, and logs what is wrong with it.
            quiet = subprocess.DEVNULL
            with subprocess.Popen(self._check, stdin=quiet, stdout=quiet, stderr=quiet) as process:
                _give_way(process.pid)
            return process.returncode == 0

        return not self._check or await asyncio.to_thread(check)

    def become(self, other: "Child") -> None:
        """The running process has taken on the other's role, and is from now on restarted as that."""
        self.name, self._command, self._check = other.name, other._command, other._check

    def send(self, number: signal.Signals) -> None:
        if self._process:
            self._process.send_signal(number)

    def retire(self) -> None:
        """Let it run, but do not start it again: Ctrl-C and systemd signal both processes at once."""
        self._retired.set()

    def stop(self) -> None:
        self.retire()
        self._stopping.set()

    async def _run_once(self) -> int:
        # Threads do the starting and the waiting, so that the event loop stands still for neither.
        self._process = process = await asyncio.to_thread(self._start)
        ended = asyncio.create_task(asyncio.to_thread(process.wait))
        stopping = asyncio.create_task(self._stopping.wait())
        try:
            await asyncio.wait([ended, stopping], return_when=asyncio.FIRST_COMPLETED)
            self.send(signal.SIGTERM)
            self.send(signal.SIGCONT)
            if not (await asyncio.wait([ended], timeout=_STOP_SECONDS))[0]:
                log.error("the %s did not stop within %d s, and is killed", self.name, _STOP_SECONDS)
                self.send(signal.SIGKILL)
            return await ended
        finally:
            stopping.cancel()
            if process.stdin:
                process.stdin.close()

    def _start(self) -> subprocess.Popen[bytes]:
        # The child exits when its stdin closes, so it never outlives a killed parent.
        process = subprocess.Popen(
            self._command, stdin=subprocess.PIPE, env={**os.environ, RUN_VARIABLE: self.run_id}
        )
        _give_way(process.pid)
        return process


def _give_way(pid: int) -> None:
    """When the processor or the memory runs short, the child loses and the proxy does not."""
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, pid, os.getpriority(os.PRIO_PROCESS, 0) + 10)
    with suppress(OSError):
        Path(f"/proc/{pid}/oom_score_adj").write_text("1000")
