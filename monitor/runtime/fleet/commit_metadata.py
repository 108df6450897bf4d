"""What a partition's owner leaves in its offset commit, for the next owner and for the trackers."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, Literal

import orjson
from pydantic import BaseModel, Field, ValidationError

from flipgap.exporters.model.snapshot import ReserveView, WaitingFor
from flipgap.monitor.probing.budget import StoredBudget
from flipgap.monitor.runtime.fleet.share import sum_budgets

Tally = Counter[tuple[str, str]]

_MAX_COUNT_BYTES = 900
_MAX_RESERVE_BYTES = 250
_MAX_FATE_BYTES = 450


class CommitMetadata(BaseModel):
    """A partition's spend, lease and capture counts, as they are stored in its offset commit."""

    spend: StoredBudget | None = None
    """This partition's part of what was spent and reserved."""
    lease: float = 0.0
    """For how many seconds after this commit its writer may still make the calls that it has reserved."""
    captures: dict[str, dict[str, int]] = Field(default_factory=dict)
    """By watch and result. They move with the offsets in one commit, so a capture is counted exactly once."""
    fates: dict[str, dict[str, int]] = Field(default_factory=dict)
    """The counts of a `Sight`, by which a tracker knows that a watch is blind."""
    reserves: dict[str, tuple[int, int, WaitingFor]] = Field(default_factory=dict)
    """By watch, the fields of its writer's `ReserveView`."""

    @classmethod
    def parse(cls, note: Mapping[str, Any]) -> "CommitMetadata":
        try:
            return cls.model_validate(note)
        except ValidationError:
            return cls()

    @property
    def reserved(self) -> bool:
        return self.spend is not None and self.spend.allowances["calls"].held > 0


def fates_by_watch(fates: Tally) -> dict[str, dict[str, int]]:
    """A Sight's counts for a commit. Watches that never missed go first where the room is short."""
    by_watch: dict[str, dict[str, int]] = {}
    for (watch, fate), count in fates.items():
        by_watch.setdefault(watch, {})[fate] = count
    names = sorted(by_watch, key=lambda name: all(fate.endswith(":") for fate in by_watch[name]))
    while len(zlib.compress(orjson.dumps(by_watch))) > _MAX_FATE_BYTES:
        by_watch = {name: by_watch[name] for name in names[: len(by_watch) * 2 // 3]}
    return by_watch


def reserves_by_watch(views: Mapping[str, ReserveView]) -> dict[str, tuple[int, int, WaitingFor]]:
    """A worker's reserves for a commit. Those with no check go first where the room is short."""
    by_watch = {watch: (view.captures, view.checking, view.waiting) for watch, view in views.items()}
    for watch in sorted(views, key=lambda name: (bool(views[name].waiting), views[name].checking)):
        if len(zlib.compress(orjson.dumps(by_watch))) <= _MAX_RESERVE_BYTES:
            break
        del by_watch[watch]
    return by_watch


def sum_reserves(notes: Iterable[CommitMetadata]) -> dict[str, ReserveView]:
    """The fleet's reserves. A check waits only if it waits on every worker."""
    parts: dict[str, list[tuple[int, int, WaitingFor]]] = {}
    for note in notes:
        for watch, part in note.reserves.items():
            parts.setdefault(watch, []).append(part)
    columns = {watch: tuple(zip(*its, strict=True)) for watch, its in parts.items()}
    return {
        watch: ReserveView(sum(captures), max(checking), min(waiting))
        for watch, (captures, checking, waiting) in columns.items()
    }


def counts_by_watch(captures: Tally) -> dict[str, dict[str, int]]:
    """Capture counts by watch and then by result.

    A commit has room for only so many counts. The smallest beyond those lose the name of their watch.
    """
    counts = (+captures).most_common()
    named = len(counts)
    while True:
        by_watch: dict[str, dict[str, int]] = {}
        for place, ((watch, result), count) in enumerate(counts):
            results = by_watch.setdefault(watch if place < named else "", {})
            results[result] = results.get(result, 0) + count
        if not named or len(zlib.compress(orjson.dumps(by_watch))) <= _MAX_COUNT_BYTES:
            return by_watch
        named = named * 2 // 3


def total_spend(notes: Iterable[CommitMetadata]) -> bytes:
    """What these partitions have spent together, for `Budget.restore`."""
    return sum_budgets([note.spend for note in notes if note.spend]).model_dump_json().encode()


def tally(notes: Iterable[CommitMetadata], part: Literal["captures", "fates"] = "captures") -> Tally:
    captures: Tally = Counter()
    for note in notes:
        for watch, results in getattr(note, part).items():
            captures.update({(watch, result): count for result, count in results.items()})
    return captures
