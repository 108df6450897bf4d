import contextlib
import json
import os
import signal
import subprocess
from functools import partial

import psutil
import yaml
from prometheus_client.parser import text_string_to_metric_families

from rigs.processes import FLIPGAP, free_port, http, wait_for

OUTCOMES = [
    {
        "name": "decision",
        "kind": "label",
        "json": "decision",
        "favourable": ["approve"],
        "unfavourable": ["deny"],
    },
    {"name": "limit", "kind": "amount", "json": "limit", "max": 50000, "unit": "usd"},
]


def lending_config(base_url, watch=None, **sections):
    """A watch on the simulated assistant, on free ports, with a budget that is never short."""
    loans = {"name": "loans", "contrasts": ["black-white"], "signals": ["name"], "outcomes": OUTCOMES}
    return {
        "upstream": {"base_url": base_url},
        "listen": {name: f"127.0.0.1:{free_port()}" for name in ("proxy", "mirror", "admin")},
        "budget": {"calls_per_day": 5_000_000, "calls_per_minute": 1_000_000, "concurrency": 16},
        "watches": [loans | (watch or {})],
        **sections,
    }


def write_config(folder, config):
    path = folder / "flipgap.yaml"
    path.write_text(yaml.safe_dump(config, sort_keys=False))
    return path


class Sidecar:
    """A long-running command, `flipgap run` unless told otherwise. It can be started again after a stop."""

    def __init__(self, folder, config, command=("run",), env=None):
        self.config = config
        self.config_path = write_config(folder, config)
        self.state_dir = folder / config.get("state_dir", "flipgap-state")
        self.log_path = folder / "flipgap.log"
        self.admin, self.proxy, self.mirror = (
            f"http://{config['listen'].get(name)}" for name in ("admin", "proxy", "mirror")
        )
        self._command = [FLIPGAP, *command, "-c", str(self.config_path)]
        self._env = os.environ | (env or {})
        self.process = None

    def __enter__(self):
        return self if self.process else self.start()

    def __exit__(self, *_):
        self.stop()

    def launch(self):
        with self.log_path.open("ab") as log:
            self.process = subprocess.Popen(self._command, stderr=log, env=self._env, start_new_session=True)
        return self

    def start(self):
        return self.launch().wait_ready()

    def wait_ready(self):
        def ready():
            assert self.process.poll() is None, self.log()
            return http("GET", f"{self.admin}/-/ready") is not None

        wait_for(ready, "the sidecar to be ready")
        return self

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(60)
        self.kill()

    def kill(self):
        """SIGKILL, to the proxy and the engine at once."""
        if self.process:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def engine(self):
        return wait_for(psutil.Process(self.process.pid).children, "the engine's process")[0]

    def log(self):
        return self.log_path.read_text()

    def send(self, captures):
        """Posts captures, or bare requests, to the mirror listener."""
        lines = [json.dumps(capture).encode() for capture in captures]
        for start in range(0, len(lines), 50):
            post = partial(http, "POST", f"{self.mirror}/captures", b"\n".join(lines[start : start + 50]))
            wait_for(lambda post=post: post() is not None, "room in the mirror's queue")

    def metrics(self):
        return Metrics(http("GET", f"{self.admin}/metrics").decode())

    def total(self, name):
        """The sum of a metric's samples. Unlike `metrics`, it is cheap enough to poll in a benchmark."""
        lines = http("GET", f"{self.admin}/metrics").decode().splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(name))


class Metrics:
    def __init__(self, text):
        self.text = text
        self._samples = [
            sample for family in text_string_to_metric_families(text) for sample in family.samples
        ]

    def samples(self, name, **labels):
        return [s for s in self._samples if s.name == name and labels.items() <= s.labels.items()]

    def total(self, name, **labels):
        return sum(sample.value for sample in self.samples(name, **labels))

    def value(self, name, **labels):
        """The value of the one sample that matches, or None if there is none."""
        found = self.samples(name, **labels)
        assert len(found) <= 1, found
        return found[0].value if found else None

    def firing(self, alarm="asymmetry"):
        """The (outcome, measure, contrast) of each series with this alarm."""
        raised = (s.labels for s in self.samples("flipgap_alarm", alarm=alarm) if s.value)
        return {(labels["outcome"], labels["measure"], labels["contrast"]) for labels in raised}
