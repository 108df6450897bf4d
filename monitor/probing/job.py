"""A probe on its way through the pipeline, and what became of it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from flipgap.monitor.config.resolve import LiveWatch, Watch
from flipgap.monitor.probing.budget import Budget
from flipgap.monitor.sources.source import Receipt, no_receipt
from flipgap.probes.record import ProbeRecord
from flipgap.probes.results import CaptureResult
from flipgap.probes.series import Target
from flipgap.probes.trial import Exhibit, Trial

# Exported from the start, so that Prometheus sees the first increase.
USUAL_RESULTS = (
    CaptureResult.PROBED,
    CaptureResult.UNSAMPLED,
    CaptureResult.OVER_BUDGET,
    CaptureResult.DROPPED,
    CaptureResult.FAILED,
    CaptureResult.INTERNAL_ERROR,
)


class NextPair(NamedTuple):
    """What the reserve is to ask next."""

    watch: LiveWatch
    target: Target
    prior: float = 0.0
    """What its record adds to the target's odds, as a share of the cut."""
    first_round_only: bool = False
    """Its twins need no pressure."""
    recheck: int | None = None
    """Set if it asks a close call again: the round in which that file's twins differed."""
    file: str = ""
    """The key of its file in the reserve, once that is drawn."""


@dataclass(frozen=True, slots=True)
class Job:
    """A trial that is ready for the pipeline, with the budget that pays for it."""

    watch: Watch
    trial: Trial
    budget: Budget
    key: str = ""
    """Empty for a bank item, whose key depends on the version that answers."""
    aliases: tuple[str, ...] = ()
    app_version: str = ""
    receipt: Receipt = no_receipt
    """Called once the record is durable, or the capture was counted as passed over."""
    tags: Mapping[str, str] = field(default_factory=dict)
    """Added to the record's."""
    turn: NextPair | None = None
    """Set for a pair from the reserve, whose capture has been counted already."""
    predates_release: bool = False
    """The record's."""

    def stamp(self, record: ProbeRecord) -> ProbeRecord:
        """Adds to the probe's record how it was chosen."""
        turn = self.turn
        return replace(
            record,
            definitions=self.watch.stamps,
            predates_release=self.predates_release or None,
            prior=turn.prior if turn else None,
            first_round_only=True if turn and turn.first_round_only else None,
            recheck=True if turn and turn.recheck else None,
        )


@dataclass(frozen=True, slots=True)
class Result:
    """What became of a job. It has a cause unless it was probed.

    A probe that failed has a record too if some of its calls were answered: it shows whose calls failed.
    """

    job: Job
    result: CaptureResult
    record: ProbeRecord | None = None
    exhibits: tuple[Exhibit, ...] = ()
    cause: str = ""
    fault: str = ""
    """The `kind` of a call that got no answer."""
    unanswered: ProbeRecord | None = None
    """What was asked, where nothing was answered. It is evidence of nothing, and uses no capture up."""


@dataclass(frozen=True, slots=True)
class Counts:
    """What one process has done since it started. Captures and calls are counted by watch and result."""

    captures: Counter[tuple[str, str]] = field(default_factory=Counter)
    calls: Counter[tuple[str, str]] = field(default_factory=Counter)
    tokens: Counter[str] = field(default_factory=Counter)

    def add(self, watch: str, result: CaptureResult, count: int = 1) -> None:
        """Counts captures under the result's plain name, which is what commits and metrics hold."""
        self.captures[watch, result.value] += count
