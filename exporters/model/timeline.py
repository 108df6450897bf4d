"""What happened to a watch, one event at a time. These fields are stored: a new one needs a default."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

EventKind = Literal[
    "release",  # `note` is what was said of it, or else how it was found
    "version",  # the version that most probes report changed, from `before` to `after`
    "opened",  # an incident's first alarm
    "fired",  # a further alarm of an open incident
    "covered",  # a further alarm, which the incident's acceptance silenced
    "cleared",  # one series recovered
    "resolved",  # the incident's last series recovered
    "dropped",  # an edit of the configuration removed the incident's last series
    "reopened",  # another edit brought them back
    "expired",  # an acceptance ran out
    "accept",
    "unaccept",
    "fixed",
    "pause",
    "resume",
    "blind",  # `note` is the reason, as in `BlindWatch`
    "seeing",  # the end of a blind spell
    "down",  # flipgap did not run from `at` to `until`
    "configured",  # `note` says what changed
]
ACTION_KINDS = ("accept", "unaccept", "fixed", "pause", "resume")
"""The events that a person caused."""
SERIES_KINDS = ("fired", "covered", "cleared")
"""Those of one series of an open incident."""
_EPOCH, _DAY = date(1970, 1, 1), 86_400
_LAST_DAY = (date(9000, 1, 1) - _EPOCH).days


@dataclass(frozen=True, slots=True)
class TimelineEvent:
    """One thing that happened to one watch. `note`, `by` and the versions are users' text."""

    at: float
    kind: EventKind
    watch: str
    incident: str = ""
    """The id of the incident that it belongs to, if any."""
    series: tuple[str, ...] = ()
    """The ids of the series that it concerns."""
    note: str = ""
    """An action's reason, or the detail that the kind names."""
    by: str = ""
    verified: bool = False
    """Whether a token or a sign-in proxy vouched for `by`."""
    until: float | None = None
    release: str = ""
    """A release's id."""
    before: str = ""
    after: str = ""


def day_of(at: float) -> date:
    """The day in UTC. A wrong clock's time that no calendar holds gives the nearest day that one does."""
    return _EPOCH + timedelta(min(max(at // _DAY, 0), _LAST_DAY))


def start_of(day: date) -> float:
    return float((day - _EPOCH).days * _DAY)
