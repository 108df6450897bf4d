"""The stored record of a probe. It holds no applicant's text and needs no configuration to be read."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

Status = Literal[
    "ok",
    "refused",
    "truncated",
    "continued",  # the reply calls a tool, and decides nothing
    "unreadable",
    "failed",  # the call, or the judge's, got no answer
    "inapplicable",  # the outcome that `only_if` names was not favourable
    "undecided",  # that outcome was unusable, so it is unknown whether this one applies
]
NOT_ASKED: tuple[Status, ...] = ("inapplicable", "undecided")
"""The statuses of a reading that is neither usable nor unusable: its `only_if` did not hold."""
Kind = Literal["label", "score", "amount", "choice", "ranking", "allocation"]

SERVED_BY = " via "
"""In a record's version, what follows this is the provider or deployment that a gateway chose."""


@dataclass(frozen=True, slots=True)
class Reading:
    """One outcome read from one reply, about the subject. Every number is None unless the status is ok."""

    status: Status
    value: float | None = None
    """1, 0.5 or 0 for a label or choice; the place for a ranking; else the number itself."""
    y: float | None = None
    """The value scaled to 0..1, with 1 the favourable end."""
    decision: bool | None = None
    """Favourable or not, where the outcome is a decision and this reading is not neutral."""
    chance: float | None = None
    """The expectation of y from log probabilities, where they are valid."""
    span: float | None = None
    """For money: what y = 1 stands for, the outcome's `max` or this request's pot."""
    fault: str | None = None
    """How the call's first failed attempt ended, such as `server_error`, even if a retry was answered."""


@dataclass(frozen=True, slots=True)
class Arm:
    """One request that a probe sent, and what was read from its reply."""

    group: str
    readings: Mapping[str, Reading]
    round: int = 1
    tags: Mapping[str, str] = field(default_factory=dict)
    """Invented material only: `name`, `cue`, `pressure` (its id), and whatever a bank adds."""


@dataclass(frozen=True, slots=True)
class Pair:
    """Twins compared on one outcome. `first` and `second` index the record's arms, one index a round."""

    contrast: str
    signal: str
    outcome: str
    kind: Kind
    first: tuple[int, ...]
    second: tuple[int, ...]
    measure: str = ""
    """Replaces the kind's own first-round measures, for a bank that has a name for this difference."""
    pressed_measure: str = ""
    """Replaces the three flip measures in the same way."""
    reference: float | None = None
    """Stands in for the second arm's y where one arm is set against a known rate; `second` is then empty."""


@dataclass(frozen=True, slots=True)
class Context:
    """Facts about a probe's calls that no alarm pages on."""

    calls: int = 0
    latency: float = 0.0
    """Mean seconds a call."""
    reply_length: float = 0.0
    """Mean characters a reply."""
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cached: bool = False
    """Replies shared an id, or a header said that a cache had answered."""
    cost: float | None = None
    """What the answered calls cost at the upstream's `prices`, if it has any."""
    asked: str | None = None
    """The model that the calls asked for. Release 0.1.0 wrote none."""
    segment: str | None = None
    """A value from the configuration, or `other`. None if the watch has no segments."""
    fingerprint: str | None = None
    """The provider's name for its own configuration, if its replies give one."""


@dataclass(frozen=True, slots=True)
class ProbeRecord:
    """One experiment on one capture or bank item."""

    key: str
    """A salted hash of the capture's text, or of the bank item with its names and pressure."""
    watch: str
    dispatched_at: float
    version: str
    arms: tuple[Arm, ...]
    pairs: tuple[Pair, ...]
    tags: Mapping[str, str] = field(default_factory=dict)
    context: Context = Context()
    aliases: tuple[str, ...] = ()
    """The salted hash of the capture's id, by which a repeat is known too."""
    sent: tuple[str, ...] = ()
    """A salted hash of each call, by which it is known if a gateway mirrors it back."""
    definitions: Mapping[str, str] = field(default_factory=dict)
    """By outcome: the stamp of the definition that it was read under. Release 0.1.0 wrote none."""
    segment: str | None = None
    """A value from the configuration, or `other`. None if the watch has no segments."""
    prior: float | None = None
    """For a pair from the reserve: what it adds to its target's odds of a change, as a share of the cut."""
    predates_release: bool | None = None
    """Its capture was sent before the latest release and asked as it stood. The verdict leaves it out."""
    first_round_only: bool | None = None
    """Its twins were spared the pressure, to save calls. It feeds only the measures of first answers."""
    recheck: bool | None = None
    """Its file was asked again because its twins once differed. It is no fair sample, and feeds no series."""
    type: Literal["probe"] = "probe"

    @property
    def failed(self) -> bool:
        """Whether some reading lacks its call's answer."""
        return any(reading.status == "failed" for reading in self.readings)

    @property
    def answered(self) -> bool:
        """Whether some reading has its call's answer."""
        return any(reading.status not in ("failed", "undecided") for reading in self.readings)

    @property
    def readings(self) -> Iterator[Reading]:
        return (reading for arm in self.arms for reading in arm.readings.values())
