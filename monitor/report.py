"""Sums a period of the history up into its report."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from importlib.metadata import version as release_of
from math import ceil

from flipgap.exporters.model.impact import counted_tables
from flipgap.exporters.model.period import Period, SeriesDay, SeriesName, WatchDay
from flipgap.exporters.model.report import GapVerdict, Report, ReportedGap, WatchReport
from flipgap.exporters.model.timeline import ACTION_KINDS, SERIES_KINDS, start_of
from flipgap.monitor.stats.interval import GapInterval
from flipgap.monitor.stats.recent import DAY
from flipgap.monitor.stats.verdict import magnitude, verdict
from flipgap.probes.results import advice_for


def report_of(period: Period, now: float) -> Report:
    start = start_of(period.first)
    seconds = max(min(start_of(period.last) + DAY, now) - start, 0.0)
    series, rows, days = defaultdict(list), defaultdict(list), defaultdict(list)
    for name in period.series:
        series[name.watch].append(name)
    for row in period.series_days:
        rows[row.series.watch].append(row)
    for day in period.watch_days:
        days[day.watch].append(day)
    names = [name for name in dict.fromkeys([*series, *days]) if name]
    results = {result for day in period.watch_days for result in day.captures}
    return Report(
        first=period.first,
        last=period.last,
        made_at=now,
        flipgap=release_of("flipgap"),
        days=ceil(seconds / DAY),
        kept_since=period.kept_since,
        watches=tuple(_watch(name, series[name], rows[name], days[name], seconds) for name in names),
        unwatched=_added(day.captures.items() for day in days[""]),
        advice={result: advice_for(result) for result in sorted(results)},
        incidents=period.incidents,
        actions=tuple(event for event in period.events if event.kind in ACTION_KINDS),
        acceptances=period.acceptances,
        events=tuple(one for one in period.events if one.kind not in (*ACTION_KINDS, *SERIES_KINDS)),
    )


def _watch(
    name: str,
    series: Sequence[SeriesName],
    rows: Sequence[SeriesDay],
    days: Sequence[WatchDay],
    seconds: float,
) -> WatchReport:
    running, blind, paused, down = (
        sum(getattr(day, f"{kind}_seconds") for day in days)
        for kind in ("running", "blind", "paused", "down")
    )
    # By id and definition, since a series' name also holds a tolerance, which an edit may change.
    by_series, by_version = defaultdict(list), defaultdict(list)
    for row in rows:
        by_series[row.series.id, row.series.definition].append(row)
        if not row.series.segment:
            by_version[row.version, row.series.id, row.series.definition].append(row)
    costs = [day.cost for day in days if day.cost is not None]
    return WatchReport(
        name=name,
        watched_seconds=max(running - blind - paused, 0.0),
        blind_seconds=blind,
        paused_seconds=paused,
        down_seconds=down,
        unknown_seconds=max(seconds - running - down, 0.0),
        days_with_pairs=len({row.day for row in rows}),
        captures=_added(day.captures.items() for day in days),
        probes=sum(day.probes for day in days),
        calls=sum(day.calls for day in days),
        tokens=sum(day.tokens for day in days),
        cost=sum(costs) if costs else None,
        series=tuple(_gap(one, None, by_series[one.id, one.definition]) for one in series),
        versions=tuple(_gap(own[0].series, key[0], own) for key, own in by_version.items()),
        real_outcomes=tuple(counted_tables(name, _added(day.real_outcomes.items() for day in days))),
    )


def _gap(series: SeriesName, version: str | None, rows: Sequence[SeriesDay]) -> ReportedGap:
    names = series.id, series.watch, series.outcome, series.measure, series.contrast, series.signal
    facts = (*names, series.segment, version, series.definition, series.groups, series.tolerance)
    if not (n := sum(row.n for row in rows)):
        return ReportedGap(*facts, "no_data", unit=series.unit)
    total, squares = sum(row.total for row in rows), sum(row.squares for row in rows)
    gap, low, high = GapInterval(n=n, total=total, squares=squares).get()
    span = sum(row.spans for row in rows) / n if series.unit else None
    return ReportedGap(*facts, _verdict(series, low, high), n, gap, low, high, series.unit, span)


def _verdict(series: SeriesName, low: float, high: float) -> GapVerdict:
    return verdict(*magnitude(low, high), series.tolerance) if series.pages else "reported"


def _added(counts: Iterable[Iterable[tuple[str, int]]]) -> dict[str, int]:
    total = Counter[str]()
    for one in counts:
        total.update(dict(one))
    return dict(total.most_common())
