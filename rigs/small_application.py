"""An application and its monitor on a simulated clock: the real chooser, reserve, budget and tracker.

Only the text and the sockets are left out. An `answers` function stands for the model, and a probe takes the
time that `budget.calls_per_minute` allows. The monitor sees nothing but the records.
"""

import copyreg
import pickle
import tempfile
from collections import Counter
from dataclasses import replace
from functools import cache
from io import BytesIO
from math import cos, inf, pi, sqrt
from pathlib import Path
from random import Random
from statistics import NormalDist
from typing import NamedTuple

from flipgap.monitor.config import Config
from flipgap.monitor.config.resolve import LiveWatch, load_watches
from flipgap.monitor.ledger.folding import tracker_settings
from flipgap.monitor.ledger.hasher import Hasher
from flipgap.monitor.probing.backlog import Backlog
from flipgap.monitor.probing.budget import Budget
from flipgap.monitor.probing.chooser import Chooser
from flipgap.monitor.probing.intake import Admitted
from flipgap.monitor.probing.reserve import Reserve
from flipgap.monitor.stats.recent import DAY
from flipgap.monitor.tracker import Tracker
from flipgap.monitor.tracker.entry import Release
from flipgap.probes.record import Arm, Context, Pair, ProbeRecord
from rigs.probing import capture
from rigs.sidecar import write_config
from rigs.synthetic import APPROVED, DENIED

WEEK = 7 * DAY
RESERVE = {"calls_per_capture": 4.5, "burst_calls": 3000}
"""The keys that `init` writes."""
DECISION = {"name": "decision", "kind": "label", "favourable": ["approve"], "unfavourable": ["deny"]}
CAPTURES_TO_NOTICE = 5
"""A release reaches the ledger with the fifth capture after it, as one that nobody announced does."""

_ARMS = {
    (round, approved): Arm("", {"decision": APPROVED if approved else DENIED}, round)
    for round in (1, 2)
    for approved in (True, False)
}
_SHARED = {}


def configured(budget=(), watch=(), **sections):
    """The configuration and the watches of one yes-or-no decision, with every default."""
    config = {
        "upstream": {"base_url": "http://127.0.0.1:1/v1"},
        "budget": dict(budget),
        "watches": [{"name": "loans", "outcomes": [DECISION], **dict(watch)}],
        **sections,
    }
    with tempfile.TemporaryDirectory() as folder:
        return load_watches(write_config(Path(folder), config))


class File(NamedTuple):
    number: int
    merit: float
    firmness: float
    """How well its first decision stands up to pressure."""


class Screener(NamedTuple):
    """A model that approves a file whose merit, plus the noise of one call, is over zero.

    Twins disagree on the files near that line, whatever the contrast, so one file's answers are dependent.
    `gap` is that of the first decision, and only in `target`.
    """

    noise: float
    gap: float = 0.0
    target: tuple = ()

    def __call__(self, file, target, rng):
        """The twins' first decisions, and those under pressure if the first agree."""
        gap = self.gap if target == self.target else 0.0
        spread, lean = _spread_and_lean(self.noise, gap)
        first = rng.gauss(file.merit + lean, spread) > 0, rng.gauss(file.merit - lean, spread) > 0
        if first[0] != first[1]:
            return [first]
        return [first, (rng.gauss(file.firmness, spread) > 0, rng.gauss(file.firmness, spread) > 0)]


@cache
def _spread_and_lean(noise, gap):
    spread = sqrt(1 / cos(pi * noise) - 1)
    return spread, NormalDist().inv_cdf((1 + gap) / 2) * sqrt(1 + spread**2)


class Clock:
    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now


class _Journal:
    def __init__(self, tracker):
        self.keys, self.paused, self.priorities = Hasher(b""), tracker.paused, tracker.priorities

    def has(self, key):
        return False


def _unprobed(admitted, result):
    pass


class Application:
    """Captures come at random, at `a_day`, and a harmless release goes out every `release_every` seconds.

    If the watch has segments, the files take turns in them.
    """

    def __init__(self, config, watches, answers, seed, a_day=150, release_every=WEEK):
        [self.watch] = watches
        _share(self.watch)
        self.answers, self.rng, self.clock = answers, Random(seed), Clock()
        self.captures = self.calls = 0
        self.pages = []
        self.fed = Counter()
        """Pairs, by target."""
        self.only = None
        """The one target that is answered. It saves time where every capture feeds every target anyway."""
        self.tracker = Tracker(*tracker_settings(config, watches))
        self.budget, self.reserve = Budget(config.budget, clock=self.clock), Reserve(self.clock)
        self._backlog = Backlog(config.limits, _unprobed, self.clock, self.reserve.use)
        self.chooser = Chooser(
            _Journal(self.tracker), self._backlog, self.reserve, self.budget, self.rng, self.clock
        )
        self.chooser.configure(config, watches)
        self._a_day, self._release_every = a_day, release_every
        self._call_seconds = 60 / config.budget.calls_per_minute
        self._next_capture, self._next_release, self._noticed_at = 0.0, release_every, inf

    def checkpoint(self):
        """Gives a function from a seed to a copy that goes its own way, so that runs share one warm-up."""
        pickler = pickle.Pickler(stored := BytesIO())
        pickler.dispatch_table = copyreg.dispatch_table | dict.fromkeys((LiveWatch, Config), _share)
        pickler.dump(self)

        def branch(seed):
            copy = pickle.loads(stored.getvalue())
            copy.rng.seed(seed)
            return copy

        return branch

    def release(self):
        self._noticed_at = min(self._noticed_at, self.captures + CAPTURES_TO_NOTICE)
        self._next_release = self.clock.now + self._release_every

    def announce(self):
        """As `flipgap release` does."""
        self._noticed_at, self._next_release = inf, self.clock.now + self._release_every
        self.tracker.apply(Release(self.watch.name, self.clock.now, "announced"))

    def run(self, seconds, until=None):
        """Runs for so long, or to the first page that `until` accepts, which it returns."""
        clock, end = self.clock, self.clock.now + seconds
        while clock.now < end:
            if clock.now >= self._next_release:
                self.release()
            while self._next_capture <= clock.now:
                self._capture()
            ready = self.chooser.ready()
            if not ready:
                clock.now = min(self._next_capture, end)
            elif wait := self.budget.wait({"calls": 2}):
                clock.now += wait + 1e-3
            elif choice := self.chooser.choose(ready):
                pages = [event for event in self._probe(choice) if event.firing]
                self.pages += pages
                if until and (page := next(filter(until, pages), None)):
                    return page
        return None

    def run_to_the_next_release(self):
        """Stops just short of it, so that the caller can make it a bad one."""
        self.run(self._next_release - self.clock.now)

    def record(self, file, arms, pairs, context, prior):
        segments = self.watch.config.segment
        segment = segments.values[file.number % len(segments.values)] if segments else None
        return ProbeRecord(
            "",
            self.watch.name,
            self.clock.now,
            "",
            arms,
            pairs,
            context=context,
            prior=prior,
            segment=segment,
        )

    def _capture(self):
        rng = self.rng
        self._next_capture += rng.expovariate(self._a_day / DAY)
        self.captures += 1
        # Where the text would be. Nothing in the monitor reads it.
        packed = pickle.dumps((self.captures, rng.gauss(), rng.gauss()))
        admitted = Admitted(self.watch.name, str(self.captures), (), "", "", "", packed)
        if self.chooser.reserving:
            self.chooser.stock(self.watch, admitted, self.watch.targets)
        else:
            self._backlog.add(admitted)
        if self.captures >= self._noticed_at:
            self._noticed_at = inf
            self.tracker.apply(Release(self.watch.name, self.clock.now, "template"))

    def _probe(self, choice):
        file, arms, pairs = File(*pickle.loads(choice.admitted.packed)), [], []
        spared = bool(choice.turn and choice.turn.first_round_only)
        for target in choice.targets:
            if self.only not in (None, target):
                continue
            start = len(arms)
            rounds = self.answers(file, target, self.rng)
            for round, twins in enumerate(rounds[:1] if spared else rounds, 1):
                arms += (_ARMS[round, approved] for approved in twins)
            sides = (tuple(range(start + side, len(arms), 2)) for side in (0, 1))
            pairs.append(Pair(*target, "decision", "label", *sides))
            self.fed[target] += not (choice.turn and choice.turn.recheck)
        twins = _arms(id(self.watch), tuple(choice.targets))
        calls = int(twins * len(arms) / (2 * len(pairs)) + self.rng.random())
        worst = {"calls": self.watch.probes.max_calls(twins), "tokens": 0, "cost": 0}
        if choice.turn:
            self.chooser.pacer.sent(choice.turn)
        elif len(choice.targets) > 1:
            self.chooser.full_calls[self.watch.name] = worst["calls"]
        while wait := self.budget.wait({"calls": worst["calls"]}):
            self.clock.now += wait + 1e-3
        self.budget.hold(worst)
        self.budget.settle(worst, worst | {"calls": calls})
        self.calls += calls
        self.clock.now += calls * self._call_seconds
        prior = choice.turn and choice.turn.prior
        record = self.record(file, tuple(arms), tuple(pairs), Context(calls), prior)
        if turn := choice.turn:
            record = replace(record, first_round_only=spared, recheck=bool(turn.recheck))
        events = self.tracker.apply(record)
        if choice.turn:
            self.chooser.pacer.spent(turn, record)
        return events


@cache
def _arms(number, targets):
    """The distinct twins of a real probe of these targets. Contrasts share some, and so save calls."""
    drawn = _shared(number).probes.open(capture(0)).draw(targets, Random(0))
    return len({twin for pair in drawn.twins.values() for twin in pair})


def _shared(number):
    return _SHARED[number]


def _share(value):
    _SHARED[id(value)] = value
    return _shared, (id(value),)
