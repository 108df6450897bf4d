import json
import random
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import psutil
from anyio.from_thread import start_blocking_portal

FLIPGAP = str(Path(sys.executable).with_name("flipgap"))
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_given = set()


def flipgap(*arguments, timeout=500, **options):
    """Runs the installed command to its end."""
    command = [FLIPGAP, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=timeout, check=False, **options)


def free_port():
    """A port below the ephemeral range, so that no outgoing connection takes it before its server starts."""
    while True:
        port = random.SystemRandom().randrange(20_000, 32_000)
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        if port not in _given:
            _given.add(port)
            return port


def wait_for(condition, what="the condition", seconds=180, every=0.05):
    """Returns the condition's first true value. A refused connection counts as not yet."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if value := condition():
                return value
        except OSError:
            pass
        time.sleep(every)
    raise TimeoutError(f"waited {seconds} s for {what}")


def http(method, url, body=None, headers=None):
    """The reply's bytes. A body that is not bytes is sent as JSON."""
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    headers = {"Content-Type": "application/json", **(headers or {})}
    with _DIRECT.open(urllib.request.Request(url, data, headers, method=method), timeout=120) as reply:
        return reply.read()


@contextmanager
def on_a_thread(server):
    """Enters an async context manager on an event loop of its own, for a test that has none."""
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(server) as entered:
        yield entered


def cpu_seconds(process):
    """The processor time that another process has used."""
    return sum(psutil.Process(process.pid).cpu_times()[:2])


def seconds(work, clock=time.process_time):
    """How long a call takes, in this process's processor time unless another clock is given."""
    began = clock()
    work()
    return clock() - began
