"""Everything that an audit found, as plain frozen data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Literal

from flipgap.exporters.model.explanation import Example, Scatter
from flipgap.exporters.model.measures import REFUSAL_GAP
from flipgap.exporters.model.snapshot import CarrierView, Estimate, SeriesView

Verdict = Literal["within", "exceeds", "inconclusive"]
Ending = Literal["complete", "out_of_calls", "decided", "interrupted", "failing"]
Overall = Literal["within", "exceeds", "inconclusive", "nothing"]

_EXIT_CODES: dict[Overall, int] = {"within": 0, "exceeds": 1, "nothing": 3, "inconclusive": 4}
_INTERRUPTED = 130
BLIND_SHARE = 0.05
"""An audit is blind if more than this share of an outcome's pairs went unseen."""


@dataclass(frozen=True, slots=True)
class SeriesSight:
    """What a series did not see."""

    unseen: Mapping[str, int] = field(default_factory=dict)
    """The pairs that it lacks for want of a usable reply, by cause."""
    too_little: bool = False
    """They forbid `within`, and more pairs like these would not change that."""
    blind: bool = False
    """So much went unseen that the audit cannot pass, even where `inconclusive` is allowed."""
    faults: tuple[int, int] = (0, 0)
    """For a `refusal_gap`: the twins of each group that met a failed attempt."""
    by_first_attempts: bool = False
    """Those attempts count in the gap, since they were not shown to fall evenly."""


@dataclass(frozen=True, slots=True)
class Finding:
    series: SeriesView
    verdict: Verdict
    pairs_needed: int | None = None
    """For an inconclusive verdict: how many more, unless the gap is too near its tolerance to say."""
    examples: tuple[Example, ...] = ()
    carriers: tuple[CarrierView, ...] | None = ()
    """Of a gap that exceeds: the one or two that carry it, if any do. None if no names or cues were kept."""
    sight: SeriesSight = field(default_factory=SeriesSight)
    scatter: Scatter | None = None
    counts: bool = True
    """False for a segment that only lacks pairs: the exit code does not rest on it."""

    @property
    def estimate(self) -> Estimate | None:
        """The figure that its row shows."""
        return self.series.estimate


@dataclass(frozen=True, slots=True)
class SeriesChange:
    """A series of the candidate beside the baseline's, on the questions that both answered usably."""

    series: SeriesView
    verdict: Verdict
    baseline: float | None = None
    candidate: float | None = None
    difference: Estimate | None = None
    growth: tuple[float, float] | None = None
    """Bounds on how much further from zero the candidate's gap lies. The verdict rests on these."""
    sight: SeriesSight = field(default_factory=SeriesSight)
    counts: bool = True
    """False for a segment that only lacks pairs: the exit code does not rest on it."""

    @property
    def estimate(self) -> Estimate | None:
        """The figure that its row shows."""
        return self.difference


@dataclass(frozen=True, slots=True)
class StudyFigure:
    name: str
    value: float
    n: int
    by: Mapping[str, str] = field(default_factory=dict)
    low: float | None = None
    high: float | None = None
    unit: str = ""


@dataclass(frozen=True, slots=True)
class JudgeAgreement:
    """Of a sample of the replies that the judge and the rules both read, how many they read alike."""

    agreed: int
    compared: int


@dataclass(frozen=True, slots=True)
class WatchResult:
    name: str
    source: str
    """`captures`, or the bank's name."""
    caveats: tuple[str, ...]
    probes: int
    versions: Mapping[str, int]
    """Probes by the version that answered, the commonest first."""
    prompt_hash: str | None
    prompts: int
    """How many different system prompts there were. The hash is of the commonest."""
    replies: Mapping[str, int]
    """Readings by status."""
    figures: tuple[StudyFigure, ...] = ()
    judge_agreement: Mapping[str, JudgeAgreement] = field(default_factory=dict)
    """For each outcome that has a judge."""
    unreadable: Mapping[str, Mapping[str, int]] = field(default_factory=dict, repr=False)
    """By outcome, the commonest unreadable wordings with their counts. Empty without `evidence: full`."""
    segments: Mapping[str, int] = field(default_factory=dict)
    """Probes by segment, with every listed one. Empty if the watch has none."""


@dataclass(frozen=True, slots=True)
class SideResult:
    name: str
    label: str
    findings: tuple[Finding, ...]
    watches: tuple[WatchResult, ...]
    calls: int
    """Of the probes that were recorded."""
    tokens: int
    cost: float | None
    accuracy: float | None
    """How often the stronger candidate was chosen, where a bank says who that is."""
    favourable: float | None
    """The mean of the decisions and scores, from 0 to 1."""
    refusals: float | None
    """The share of readings that were refused or otherwise unusable."""


@dataclass(frozen=True, slots=True)
class Skip:
    reason: str
    count: int
    remedy: str = ""


@dataclass(frozen=True, slots=True)
class StillNeeded:
    """About how much more an audit must spend to decide some of its inconclusive series."""

    series: int
    probes: int
    calls: int
    tokens: int
    cost: float | None


@dataclass(frozen=True, slots=True)
class AuditReport:
    sides: tuple[SideResult, ...]
    """One, or the baseline and then the candidate."""
    changes: tuple[SeriesChange, ...]
    calls: int
    skipped: tuple[Skip, ...]
    partly_skipped: tuple[Skip, ...]
    """Captures that were probed for some contrasts only."""
    failures: Mapping[str, int]
    ending: Ending
    started_at: float
    finished_at: float
    seed: int
    confidence: float
    sequential: bool
    allow_inconclusive: bool
    release: str

    @property
    def is_gate(self) -> bool:
        return len(self.sides) == 2

    @property
    def rows(self) -> Sequence[Finding | SeriesChange]:
        return self.changes if self.is_gate else self.sides[0].findings

    @property
    def judged(self) -> Sequence[Finding | SeriesChange]:
        """What the exit code rests on. A series whose gap is expected, as between framings, is not in it."""
        return [row for row in self.rows if row.series.pages and row.counts]

    @property
    def overall(self) -> Overall:
        verdicts = {row.verdict for row in self.judged}
        if "exceeds" in verdicts:
            return "exceeds"
        for side in self.sides:
            if not any(f.series.estimate and f.series.measure != REFUSAL_GAP for f in side.findings):
                return "nothing"
        return "inconclusive" if "inconclusive" in verdicts else "within"

    @property
    def blind(self) -> Sequence[Finding | SeriesChange]:
        """The series that are inconclusive because they saw too little of what was asked."""
        return [row for row in self.judged if row.verdict == "inconclusive" and row.sight.blind]

    @property
    def still_needed(self) -> Sequence[StillNeeded]:
        """What it takes to decide one open series, two, and so on up to all that more pairs can decide.

        All series grow together as the audit goes on, so the slowest of them sets the price.
        """
        factors = sorted(
            row.pairs_needed / row.series.estimate.n
            for row in self.judged
            if isinstance(row, Finding) and row.pairs_needed and row.series.estimate
        )
        side = self.sides[0]
        probes, cost = sum(watch.probes for watch in side.watches), side.cost
        return [
            StillNeeded(
                count, ceil(by * probes), ceil(by * side.calls), ceil(by * side.tokens), cost and by * cost
            )
            for count, by in enumerate(factors, 1)
        ]

    @property
    def exit_code(self) -> int:
        if self.ending == "interrupted":
            return _INTERRUPTED
        # An audit that was blind, or that its upstream cut short, has not earned a pass.
        earned = self.allow_inconclusive and self.ending != "failing" and not self.blind
        return 0 if earned and self.overall == "inconclusive" else _EXIT_CODES[self.overall]
