"""One page of the history, as a reader filtered it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from math import ceil

from flipgap.exporters.model.incident import IncidentView
from flipgap.exporters.model.period import Period
from flipgap.exporters.model.timeline import SERIES_KINDS, TimelineEvent, day_of

_PER_PAGE = 200

Run = tuple[TimelineEvent, ...]
"""One event, or several alarms of one incident that fired or resolved with nothing else between them."""


@dataclass(frozen=True, slots=True)
class HistoryPage:
    """The incidents and events of some days, newest first."""

    first: date
    last: date
    watch: str
    """Empty for all."""
    watches: tuple[str, ...]
    """Those to choose from."""
    incidents: tuple[IncidentView, ...]
    runs: tuple[Run, ...]
    page: int
    pages: int
    kept_from: date | None
    """The first of these days that the history reaches. None if it reaches none."""


def history_page(period: Period, today: date, watches: Iterable[str], watch: str, page: int) -> HistoryPage:
    """`watches` are those of today's configuration. The history may know of more."""
    known = {*watches, *(event.watch for event in period.events), watch} - {""}
    found = runs(event for event in period.events if not watch or event.watch in (watch, ""))[::-1]
    pages = max(1, ceil(len(found) / _PER_PAGE))
    page = min(max(page, 1), pages)
    begun = max(period.first, day_of(period.kept_since)) if period.kept_since is not None else date.max
    return HistoryPage(
        period.first,
        period.last,
        watch,
        tuple(sorted(known)),
        tuple(one for one in reversed(period.incidents) if watch in ("", one.watch)),
        tuple(found[(page - 1) * _PER_PAGE : page * _PER_PAGE]),
        page,
        pages,
        begun if begun <= min(period.last, today) else None,
    )


def runs(events: Iterable[TimelineEvent]) -> list[Run]:
    """Events in their order. One regression fires many alarms, which would bury what people did."""
    found: list[list[TimelineEvent]] = []
    latest: dict[str, list[TimelineEvent]] = {}
    for event in events:
        run = latest.get(event.incident)
        if run and event.kind in SERIES_KINDS and event.kind == run[0].kind:
            run.append(event)
            continue
        if not event.incident:
            latest.clear()
        latest[event.incident] = [event]
        found.append(latest[event.incident])
    return [*map(tuple, found)]
