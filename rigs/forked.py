"""The real command, forked from a process that has done the imports, for tests that start it many times."""

import itertools
import multiprocessing
import os
import resource
import socket
import sys
import tempfile
from pathlib import Path
from subprocess import CompletedProcess

import orjson
import psutil

from flipgap.monitor.cli import main
from flipgap.monitor.sources.proxy import link
from flipgap.monitor.sources.proxy.publisher import LogFormat, LogPost
from flipgap.scenarios.simulator import __main__ as simulator
from rigs.assistant import Assistant
from rigs.processes import http, wait_for
from rigs.sidecar import Metrics, write_config

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["pytest", "rigs.warm"])


class Forked:
    """`before` is called in the new process, and so must be a module's own function."""

    def __init__(self, *arguments, env=None, cwd=None, before=None):
        self._arguments = ["flipgap", *map(str, arguments)]
        self._folder = tempfile.TemporaryDirectory()
        self._streams = [Path(self._folder.name, name) for name in ("stdout", "stderr")]
        for stream in self._streams:
            stream.touch()
        self.process = FORKS.Process(
            target=become_flipgap,
            args=(self._arguments, dict(enumerate(self._streams, 1)), env or {}, cwd, before),
            daemon=True,
        )
        self.process.start()

    def log(self):
        return self._streams[1].read_text()

    def finish(self):
        self.process.join(400)
        self.process.kill()
        self.process.join()
        with self._folder:
            printed = [stream.read_text() for stream in self._streams]
        return CompletedProcess(self._arguments, self.process.exitcode, *printed)

    def kill(self):
        self.process.kill()
        return self.finish()


def forked(*arguments, **options):
    """Runs a command to its end."""
    return Forked(*arguments, **options).finish()


class ForkedAssistant(Assistant):
    """The simulated assistant, without the cost of its imports."""

    def __enter__(self):
        self.process = FORKS.Process(target=_simulate, args=(self._command[2:],), daemon=True)
        self.process.start()
        wait_for(self.stats, "the assistant to listen", every=0.01)
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.join()


def _simulate(arguments):
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.argv = arguments
    simulator.main()


def capped():
    """For `before`: the process dies of 300 MB more memory, or of 30 s of processor time."""
    most = psutil.Process().memory_info().data + 300 * 2**20
    resource.setrlimit(resource.RLIMIT_DATA, (most, most))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


class Engine:
    """`flipgap run --no-proxy`, with the test in the proxy's place. It can be started again after a stop."""

    def __init__(self, folder, config, **options):
        self.config_path = write_config(folder, config)
        self.state_dir = folder / "flipgap-state"
        self.admin = f"http://{config['listen']['admin']}"
        self._options = options
        self.life = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        if self.life:
            self.kill()

    def launch(self, **options):
        self.life = Forked("run", "--no-proxy", "-c", self.config_path, **self._options | options)

    def start(self):
        def ready():
            assert self.life.process.is_alive(), self.life.log()
            return http("GET", f"{self.admin}/-/ready")

        self.launch()
        wait_for(ready, "the engine to be ready", every=0.01)
        return self

    def stop(self):
        self.life.process.terminate()
        life, self.life = self.life, None
        return life.finish()

    def kill(self):
        life, self.life = self.life, None
        return life.kill()

    def command(self, *arguments):
        return forked(*arguments, "-c", self.config_path, **self._options)

    def send(self, captures):
        hand_over(self.state_dir, captures)

    def metrics(self):
        return Metrics(http("GET", f"{self.admin}/metrics").decode())


def hand_over(state_dir, captures):
    """Returns once the engine has taken the captures in."""
    bodies = (one if isinstance(one, bytes) else orjson.dumps(one) for one in captures)
    label = link.post_frame(LogPost(LogFormat.CAPTURES, ""))
    posts = [label + link.piece_head(body) + body + link.piece_head(b"") for body in bodies]
    with link.address(state_dir) as address, socket.socket(socket.AF_UNIX) as engine:
        engine.settimeout(180)
        engine.connect(address)
        engine.sendall(b"".join(posts))
        with engine.makefile("rb") as answers:
            greeting_and_verdicts = itertools.islice(filter(bytes.strip, answers), 1 + len(posts))
            assert len(list(greeting_and_verdicts)) == 1 + len(posts)


def become_flipgap(arguments, streams, env, cwd, before):
    """What a forked process runs. `streams` has a file for each descriptor that is redirected."""
    for number, stream in streams.items():
        os.dup2(os.open(stream, os.O_WRONLY | os.O_APPEND), number)
    os.environ.update(env)
    os.chdir(cwd or ".")
    sys.argv = arguments
    if before:
        before()
    main()
