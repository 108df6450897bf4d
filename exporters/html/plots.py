"""Inline SVG plots. They draw in `currentColor` and tell marks apart by shape, so they need no colour and no
style sheet. Horizontal positions are percentages: a plot fills any width and its text keeps its size."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from math import floor, log10
from typing import Literal, NamedTuple

from markupsafe import Markup, escape

from flipgap.exporters.model.snapshot import Estimate, HistoryPoint, SeriesView
from flipgap.exporters.wording import sentences

_MAX_POINTS = 240
# One very wide interval must not squeeze every other into a dot.
_WIDEST_AXIS = 0.3
_STROKE = 'fill="none" stroke="currentColor" vector-effect="non-scaling-stroke"'
_DASHES = {"onset": "2 3", "fired": "none", "change": "7 4"}


class PlotMarker(NamedTuple):
    """A moment to point out on a history."""

    at: float
    label: str
    kind: Literal["onset", "fired", "change"]


class PlotLevel(NamedTuple):
    """A gap that has held since some moment, with its range."""

    since: float
    gap: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class _Frame:
    """Maps a time to 0..100 and a gap to pixels from the top."""

    start: float
    end: float
    reach: float
    top: float
    height: float

    def x(self, at: float) -> float:
        return round(100 * min(max((at - self.start) / (self.end - self.start or 1), 0), 1), 2)

    def y(self, gap: float) -> float:
        return round(self.top + self.height * (1 - min(max(gap / self.reach, -1), 1)) / 2, 1)


def axis_limit(gaps: Iterable[float], tolerance: float) -> float:
    """Half the length of an axis, centred on zero, that holds these gaps and the tolerance."""
    return max(2.5 * tolerance, 0.01, *(1.15 * abs(gap) for gap in gaps))


def interval_plot(estimate: Estimate, tolerance: float, label: str, reach: float | None = None) -> Markup:
    """A dot with whiskers over the shaded tolerance. Give plots one `reach` to put them on one scale.
    A whisker that runs off the axis has no cap."""
    limit = reach or axis_limit((estimate.low, estimate.high), tolerance)

    def x(gap: float) -> float:
        return round(50 + 48 * min(max(gap / limit, -1), 1), 2)

    def upright(gap: float, top: int, extra: str) -> str:
        return f'<line x1="{x(gap)}%" x2="{x(gap)}%" y1="{top}" y2="{24 - top}" {_STROKE} {extra}/>'

    marks = [
        f'<rect class="tolerance" x="{x(-tolerance)}%" width="{x(tolerance) - x(-tolerance):.2f}%" '
        'height="24" fill="currentColor" opacity=".12"/>',
        upright(0, 0, 'class="zero" opacity=".5"'),
        f'<line x1="{x(estimate.low)}%" x2="{x(estimate.high)}%" y1="12" y2="12" {_STROKE} '
        'stroke-width="2"/>',
        *(upright(end, 7, 'stroke-width="2"') for end in (estimate.low, estimate.high) if abs(end) <= limit),
        f'<circle cx="{x(estimate.gap)}%" cy="12" r="4" fill="currentColor"/>',
    ]
    return _svg("interval-plot", 24, label, marks)


def interval_plots(rows: Sequence[tuple[SeriesView, Estimate | None]]) -> list[Markup | None]:
    """A plot for each row of a report that has an estimate, all on one axis."""
    ends = (min(max(-one.low, one.high), abs(one.gap) + _WIDEST_AXIS / 2) for _, one in rows if one)
    reach = axis_limit(ends, max((series.tolerance for series, _ in rows), default=0))
    return [
        interval_plot(one, series.tolerance, sentences.interval(series, one), reach) if one else None
        for series, one in rows
    ]


def sparkline(points: Sequence[HistoryPoint], tolerance: float, label: str) -> Markup:
    """The recent gap alone, for a row of a list."""
    points = _downsampled(points, 60)
    reach = axis_limit(_without_warm_up(points), tolerance)
    frame = _Frame(points[0].at, points[-1].at, reach, 1, 42)
    return _svg("sparkline", 44, label, _curves(points, tolerance, frame, 44, interval=False))


def history_plot(
    points: Sequence[HistoryPoint],
    tolerance: float,
    label: str,
    *,
    markers: Sequence[PlotMarker] = (),
    level: PlotLevel | None = None,
    scale: float = 100,
    tick: Callable[[float], str] = "{:+.2f}".format,
    sides: tuple[str, str] = ("", ""),
) -> Markup:
    """The recent gap as a line and the interval as an area, or a `level` in the interval's place. Ticks fall
    on round values of gap × `scale`; `sides` says what the upper and the lower half mean."""
    points = _downsampled(points, _MAX_POINTS)
    shown = sorted(marker for marker in markers if marker.at >= points[0].at)
    end = max([points[-1].at, *(marker.at for marker in shown)])
    latest = level or points[-1]
    reach = 1.2 * axis_limit([*_without_warm_up(points), latest.low, latest.high], tolerance)
    frame = _Frame(points[0].at, end, reach, 15 * len(shown) + 8, 220)
    bottom = frame.top + frame.height
    marks = _curves(points, tolerance, frame, bottom, interval=not level)
    if level:
        x, top, y = min(frame.x(level.since), 99), frame.y(level.high), frame.y(level.gap)
        marks += [
            f'<rect x="{x}%" width="{100 - x:.2f}%" y="{top}" height="{frame.y(level.low) - top:.1f}" '
            'fill="currentColor" opacity=".16"/>',
            f'<line class="level" x1="{x}%" x2="100%" y1="{y}" y2="{y}" {_STROKE} stroke-width="4"/>',
        ]
    step = _round_step(frame.reach * scale / 1.2) / scale
    for gap in (step * count for count in range(-3, 4) if count and abs(step * count) < 0.85 * frame.reach):
        y = frame.y(gap)
        marks.append(f'<line class="axis" x2="100%" y1="{y}" y2="{y}" {_STROKE} opacity=".18"/>')
        marks.append(_text(0, y - 4, tick(gap), "start", "axis"))
    marks += [
        _text(0, frame.top + 11, sides[0], "start", "axis"),
        _text(0, bottom - 5, sides[1], "start", "axis"),
    ]
    for row, marker in enumerate(shown):
        x, y = frame.x(marker.at), 15 * row + 12
        marks.append(
            f'<line class="marker" x1="{x}%" x2="{x}%" y1="{y - 10}" y2="{bottom}" {_STROKE} '
            f'stroke-dasharray="{_DASHES[marker.kind]}"/>'
        )
        marks.append(_text(x, y, marker.label, "end" if x > 40 else "start", "marker", nudge=5))
    return _svg("history-plot", bottom + 22, label, marks + _time_axis(frame, bottom))


def _curves(
    points: Sequence[HistoryPoint], tolerance: float, frame: _Frame, height: float, *, interval: bool
) -> list[str]:
    def path(pairs: Iterable[tuple[float, float]]) -> str:
        return " ".join(f"{frame.x(at)},{frame.y(gap)}" for at, gap in pairs)

    outline = [(point.at, point.high) for point in points] + [(point.at, point.low) for point in points[::-1]]
    upper, zero = frame.y(tolerance), frame.y(0)
    return [
        f'<svg width="100%" height="{height}" viewBox="0 0 100 {height}" preserveAspectRatio="none">',
        f'<polygon class="interval" points="{path(outline)}" fill="currentColor" opacity=".16"/>' * interval,
        f'<path class="tolerance" d="M0 {upper}H100M0 {2 * zero - upper:.1f}H100" {_STROKE} '
        'stroke-dasharray="4 3" opacity=".7"/>',
        f'<path class="zero" d="M0 {zero}H100" {_STROKE} opacity=".35"/>',
        f'<polyline points="{path((point.at, point.recent) for point in points)}" {_STROKE} '
        'stroke-width="2" stroke-linejoin="round"/>',
        "</svg>",
    ]


def _time_axis(frame: _Frame, bottom: float) -> list[str]:
    span = frame.end - frame.start
    form = "%H:%M:%S" if span < 1800 else "%H:%M" if span < 43200 else "%d %b %H:%M"
    marks = [f'<line class="axis" x2="100%" y1="{bottom}" y2="{bottom}" {_STROKE} opacity=".5"/>']
    for x, anchor, zone in ((0, "start", ""), (50, "middle", ""), (100, "end", " UTC")):
        at = datetime.fromtimestamp(frame.start + span * x / 100, UTC)
        marks.append(_text(x, bottom + 16, at.strftime(form) + zone, anchor, "axis"))
    return marks


def _without_warm_up(points: Sequence[HistoryPoint]) -> list[float]:
    """A history without its start.

    The first few observations swing widely, and would flatten everything after them.
    """
    return [point.recent for point in points[len(points) // 10 :]]


def _downsampled(points: Sequence[HistoryPoint], most: int) -> Sequence[HistoryPoint]:
    if len(points) <= most:
        return points
    return [points[round(index * (len(points) - 1) / (most - 1))] for index in range(most)]


def _round_step(most: float) -> float:
    power = 10.0 ** floor(log10(most))
    return next(power * factor for factor in (5, 2, 1) if power * factor <= most or factor == 1)


def _text(x: float, y: float, words: str, anchor: str, role: str, nudge: int = 0) -> str:
    place = f'x="{x}%" y="{y}" dx="{-nudge if anchor == "end" else nudge}" text-anchor="{anchor}"'
    return f'<text class="{role}" {place} font-size="12" fill="currentColor">{escape(words)}</text>'


def _svg(role: str, height: float, label: str, marks: Iterable[str]) -> Markup:
    opening = Markup('<svg class="{}" width="100%" height="{}" role="img" aria-label="{}">')
    return opening.format(role, height, label) + Markup("".join(marks) + "</svg>")
