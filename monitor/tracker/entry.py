"""The entries of the ledger, and the one form in which they are stored and sent."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from flipgap.exporters.model.release import PromptLine, Withheld
from flipgap.probes.record import ProbeRecord
from flipgap.probes.series import SeriesKey

Verb = Literal["accept", "unaccept", "fixed", "pause", "resume"]
Counts = Mapping[str, Mapping[str, int]]
"""By watch, and then by name."""


@dataclass(frozen=True, slots=True)
class Action:
    """What an operator did. `pause` and `resume` name watches, and the rest name series."""

    verb: Verb
    at: float
    reason: str
    series: tuple[SeriesKey, ...] = ()
    watches: tuple[str, ...] = ()
    until: float | None = None
    by: str = ""
    verified: bool = False
    """Whether a token or a sign-in proxy vouched for `by`."""
    incident: str = ""
    """The id of an incident, if the action is on all of it."""
    type: Literal["action"] = "action"


@dataclass(frozen=True, slots=True)
class Release:
    """A change to a watch's application, after which every one of its targets is checked."""

    watch: str
    at: float
    cause: str
    """How it was found, such as `template`, `model` or `announced`."""
    version: str = ""
    before: str = ""
    stage: Literal["found", "announced", "confirmed", "diff"] = "found"
    """An `announced` release is checked once it is `confirmed`, when new captures have shown what the
    application now sends. `diff` brings a diff that could not be stored when its release was found."""
    announced_at: float | None = None
    """For `confirmed`: which announcement it answers."""
    marks: tuple[str, ...] = ()
    """Salted hashes of a prompt's changes, by which two workers' findings are known to be one."""
    canary: bool = False
    """The earlier prompt is still sent too."""
    captures: int = 0
    """The real requests that it took to show it. They were decided under it, though they came before `at`."""
    diff: tuple[PromptLine, ...] = ()
    diff_withheld: Withheld = ""
    note: str = ""
    by: str = ""
    type: Literal["release"] = "release"

    def shows_the_same_as(self, other: "Release") -> bool:
        """Whether two workers, or two of a watch's prompts, show one change."""
        if (self.watch, self.cause) != (other.watch, other.cause) or self.stage == "announced":
            return False
        if self.marks:
            return not set(self.marks).isdisjoint(other.marks)
        return bool(self.before) and self.version == other.version

    def with_diff_of(self, other: "Release") -> "Release":
        return replace(self, diff=other.diff, diff_withheld=other.diff_withheld)


@dataclass(frozen=True, slots=True)
class Heartbeat:
    """A sign of life, with what the history needs and no record holds."""

    at: float
    run: str
    """Names one run of the sidecar, or the fleet. Counts are running totals of that run."""
    every: float = 60.0
    """The next one is due within this many seconds."""
    captures: Counts = field(default_factory=dict)
    queued: Mapping[str, int] = field(default_factory=dict)
    blind: Mapping[str, str] = field(default_factory=dict)
    """The reason of each watch that cannot see."""
    settings: Mapping[str, str] = field(default_factory=dict)
    """After a start or a reload: a hash of each part of the configuration, as `budget` or `WATCH/match`."""
    type: Literal["heartbeat"] = "heartbeat"


@dataclass(frozen=True, slots=True)
class OutcomeCounts:
    """Real decisions that have arrived since the last such entry."""

    watch: str
    at: float
    days: Mapping[date, Mapping[str, int]]
    """By the day of the decision, and then by `Cell`."""
    keys: tuple[str, ...] = ()
    """Salted hashes of the captures, so that none is counted again. A ledger keeps them apart."""
    type: Literal["outcomes"] = "outcomes"


Entry = ProbeRecord | Action | Release | Heartbeat | OutcomeCounts

_ENTRY: TypeAdapter[Entry] = TypeAdapter(Annotated[Entry, Field(discriminator="type")])


def encode(entry: Entry) -> bytes:
    return _ENTRY.dump_json(entry, exclude_none=True)


def decode(stored: bytes) -> Entry:
    """Raises ValueError if the bytes are not an entry."""
    return _ENTRY.validate_json(stored)
