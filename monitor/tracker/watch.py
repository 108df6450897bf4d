"""What the ledger says of one watch: its version, its pause, and what else changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import exp, inf, log

from flipgap.exporters.model.snapshot import ChangeView, WatchView
from flipgap.monitor.stats.level import Level
from flipgap.monitor.tracker.entry import Release
from flipgap.monitor.tracker.releases import Releases
from flipgap.monitor.tracker.series import Series
from flipgap.probes.measures import REFUSAL_GAP
from flipgap.probes.observations import Observation
from flipgap.probes.record import NOT_ASKED, SERVED_BY, ProbeRecord
from flipgap.probes.series import CONTROL

# A new version must hold 45 of the last 50 probes, so that a canary or a split test restarts nothing.
_VOTERS = 50
_MAJORITY = 45
_MAX_CHANGES = 50
# These have no natural scale and long tails, so their logarithms are watched.
_LOGARITHMIC = ("latency", "reply_length")


@dataclass(slots=True)
class WatchState:
    """The state of one watch. Its fields are stored: see checkpoint.py before changing one."""

    name: str
    version: str = ""
    version_since: float | None = None
    votes: list[tuple[str, float]] = field(default_factory=list)
    """The latest probes' versions and times."""
    paused: bool = False
    cached_probes: int = 0
    changes: list[ChangeView] = field(default_factory=list)
    levels: dict[str, Level] = field(default_factory=dict)
    releases: Releases = field(default_factory=Releases)
    prompt: str = ""
    """The name of its prompt's version, once that has changed."""

    def vote(self, version: str, at: float) -> bool:
        """Whether this probe's version has now replaced an earlier one."""
        if not version:
            return False
        self.votes.append((version, at))
        del self.votes[:-_VOTERS]
        model, current = version.partition(SERVED_BY)[0], self.version.partition(SERVED_BY)[0]
        if model == self.version:  # to learn who serves the model is no change
            self.version = version
        if not self.version:
            self.version, self.version_since = version, at
        if version == self.version:
            return False
        # A gateway may spread calls over several servers, so a new model's votes count whoever served them.
        times = [
            when
            for vote, when in self.votes
            if vote == version or (model != current and vote.partition(SERVED_BY)[0] == model)
        ]
        if len(times) < _MAJORITY:
            return False
        # Dated by its first vote, or the change would seem to come after the gap that it caused.
        self.note(ChangeView(times[0], "version", self.version, version))
        self.version, self.version_since = version, times[0]
        return True

    def follow_prompt(self, sign: Release) -> bool:
        """Whether this sign of a release shows that a prompt has replaced an earlier one."""
        if (sign.cause, sign.stage) != ("template", "found") or sign.canary or self.releases.has(sign):
            return False
        before, after = (with_prompt(self.version, prompt) for prompt in (sign.before, sign.version))
        self.note(ChangeView(sign.at, "version", before, after))
        self.prompt, self.version_since = sign.version, sign.at
        return True

    def follow_context(self, record: ProbeRecord, seen: list[Observation]) -> bool:
        """Whether this probe showed a shift in a context signal."""
        shifted = False
        for name, value in _context_signals(record, seen):
            level = self.levels.get(name) or self.levels.setdefault(name, Level())
            if shift := level.update(value):
                before, after = (f"{_natural(name, side):.3g}" for side in shift)
                self.note(ChangeView(record.dispatched_at, name, before, after))
                shifted = True
        return shifted

    def note(self, change: ChangeView) -> None:
        self.changes.append(change)
        if len(self.changes) > _MAX_CHANGES:
            # Restless latency must not push out the versions and actions.
            shifts = (index for index, old in enumerate(self.changes[:-1]) if old.what in self.levels)
            del self.changes[next(shifts, 0)]

    def view(self, members: Sequence[Series] = ()) -> WatchView:
        return WatchView(
            name=self.name,
            version=with_prompt(self.version, self.prompt),
            version_since=self.version_since,
            paused=self.paused,
            cached_probes=self.cached_probes,
            changes=tuple(sorted(self.changes, key=lambda change: change.at)),
            context={name: _natural(name, level.get()) for name, level in self.levels.items()},
            releases=tuple(release.view(members) for release in self.releases.found),
        )


def with_prompt(version: str, prompt: str) -> str:
    return " / ".join(filter(None, (version, prompt and f"prompt {prompt}")))


def _context_signals(record: ProbeRecord, seen: list[Observation]) -> Iterator[tuple[str, float]]:
    if record.recheck:
        return
    # They are means over all rounds, so they would seem to shift when the pressure is left out.
    for name in () if record.first_round_only else _LOGARITHMIC:
        if 0 < (value := getattr(record.context, name)) < inf:
            yield name, round(log(value), 3)
    readings = [reading for arm in record.arms if arm.round == 1 for reading in arm.readings.values()]
    if asked := [reading for reading in readings if reading.status not in NOT_ASKED]:
        yield "unreadable_share", sum([reading.status != "ok" for reading in asked]) / len(asked)
    if decisions := [reading.decision for reading in readings if reading.decision is not None]:
        yield "favourable_rate", sum(decisions) / len(decisions)
    if control := [
        o.disagreed for o in seen if o.series.contrast == CONTROL and o.series.measure != REFUSAL_GAP.name
    ]:
        yield "control_disagreement", sum(control) / len(control)


def _natural(name: str, level: float) -> float:
    return exp(level) if name in _LOGARITHMIC else level
