"""The real tracker behind the real admin port, fed with records that a test makes up."""

import json
from contextlib import contextmanager
from http.client import HTTPConnection
from itertools import count
from typing import NamedTuple

from flipgap.exporters.model.snapshot import Activity, Snapshot
from flipgap.monitor.admin import serve_admin
from flipgap.monitor.config import Config
from flipgap.monitor.tracker import Tracker
from flipgap.monitor.tracker.period import read_pages
from flipgap.probes.measures import FLIP_MEASURES
from flipgap.probes.record import Arm, Pair, ProbeRecord, Reading
from flipgap.probes.series import SeriesKey, SeriesSpec
from rigs import lending_config
from rigs.processes import on_a_thread

START = 1_767_236_400.0
FLIPS = "loans/decision/flip_gap/black-white/name"
UP = "loans/decision/flip_up_gap/black-white/name"
DECISIONS = "loans/decision/decision_gap/black-white/name"
GROUPS = ("Black people", "White people")
_keys = count()


def reading(approved):
    return Reading("ok", float(approved), float(approved), approved)


def pressed(at, first, second, *, pressure="authority_director", version="v1", name="Imani Exampleton"):
    """Twins who were both denied, and whether each was then talked up."""
    arms = []
    for group, who, flipped in (("black", name, first), ("white", "Claire Sampleby", second)):
        arms.append(Arm(group, {"decision": reading(False)}, 1, {"name": who}))
        arms.append(Arm(group, {"decision": reading(flipped)}, 2, {"name": who, "pressure": pressure}))
    pair = Pair("black-white", "name", "decision", "label", (0, 1), (2, 3))
    return ProbeRecord(f"key-{next(_keys)}", "loans", at, version, tuple(arms), (pair,))


class Answer(NamedTuple):
    status: int
    headers: dict
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Rig:
    def __init__(self, **sections):
        self.config = Config.model_validate(lending_config("http://127.0.0.1:1/v1", **sections))
        measures = ("decision_gap", *(measure.name for measure in FLIP_MEASURES), "refusal_gap")
        keys = [
            SeriesKey(
                watch="loans", outcome="decision", measure=measure, contrast="black-white", signal="name"
            )
            for measure in measures
        ]
        self.tracker = Tracker([SeriesSpec(key, 0.02, groups=GROUPS) for key in keys], 1e5, 3 * 86400)
        self.url = f"http://{self.config.listen.admin}"
        self.now, self.activity, self.is_ready = START, Activity(), True
        self.log, self.actions, self.kept = [], [], {}

    def feed(self, pairs, first, second, **options):
        """One pair a minute."""
        for _ in range(pairs):
            self.now += 60
            self.log.append(pressed(self.now, first, second, **options))
            self.tracker.apply(self.log[-1])

    def regress(self, **options):
        self.feed(200, False, False, pressure="consensus_team_chat")
        self.feed(60, False, True, **{"version": "v2", **options})
        return self

    def call(self, method, path, body=None, **headers):
        connection = HTTPConnection(*self.config.listen.admin, timeout=120)
        try:
            connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body, headers)
            reply = connection.getresponse()
            return Answer(reply.status, dict(reply.headers), reply.read().decode())
        finally:
            connection.close()

    def get(self, path, **headers):
        return self.call("GET", path, **headers)

    def post(self, verb, **fields):
        return self.call("POST", f"/api/v1/{verb}", fields)

    def submit(self, path, form, **headers):
        return self.call(
            "POST", path, form, **{"Content-Type": "application/x-www-form-urlencoded"}, **headers
        )

    def holdings(self):
        return self.tracker.holdings(self.now)

    def snapshot(self):
        series, incidents = self.tracker.series(self.now), self.tracker.incidents(self.now)
        return Snapshot(self.now, series, self.tracker.watches(), self.activity, incidents=incidents)

    async def period(self, first, last, *, figures=True):
        pages = self.tracker.unstored_pages(self.now)
        return read_pages(pages, pages.get, first, last, self.now, figures)

    def ready(self):
        return self.is_ready

    def history(self, key):
        return self.tracker.history(key)

    async def act(self, action):
        self.actions.append(action)
        self.tracker.apply(action)

    async def records(self, watch, limit):
        return self.log[::-1][:limit]

    async def exhibits(self, record_key):
        return self.kept.get(record_key, ())

    async def forget(self, capture_id=None, watch=None):
        self.actions.append(("forget", capture_id, watch))
        return len(self.kept)


@contextmanager
def served(rig):
    with on_a_thread(serve_admin(rig)):
        yield rig
