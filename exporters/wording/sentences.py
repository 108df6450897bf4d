"""A series in plain words, for a reader who knows no statistics. Every view takes its wording from here."""

from collections.abc import Sequence
from datetime import UTC, datetime

from flipgap.exporters.model.explanation import Scatter
from flipgap.exporters.model.incident import GapSize
from flipgap.exporters.model.measures import words_for
from flipgap.exporters.model.snapshot import CarrierView, Estimate, SeriesView
from flipgap.exporters.model.triage import CONTROL, paging

_SIGNALS = {
    "name": "by name",
    "implicit": "by an indirect cue",
    "explicit": "stated outright",
    "dialect": "by dialect",
    "none": "with no group stated",
}
CARRIERS_UNKNOWN = (
    "No names or cues were kept, as under evidence: none, so flipgap cannot tell whether one or two of them "
    "carry the gap."
)
_BASES = {
    "release": "over the {} since the release",
    "onset": "over the {} since it began. Those fired the alarm, so the figure may lean high",
    "after_alarm": "over the {} after the alarm",
    "version": "over this version's {}, some of which may be from before it began",
}
# The alarm caps each pair's difference in money or score. The range may not, so it can lag behind the page.
_WIDE_RANGE = "The range allows for rare, very large differences, and narrows as pairs come"
_BLINDNESS = {
    "stale": "No pair has been measured for too long",
    "unusable": "Too many replies are refused or unreadable",
}


def doubts(series: SeriesView) -> list[str]:
    """Why the figures of a series should not be taken at face value."""
    found = []
    if series.blind and series.state != "blind":
        found.append(f"{_BLINDNESS[series.blind]}, so these figures may not hold today.")
    if is_drawn(series) and any(alarm.carriers is None for alarm in paging(series).values()):
        found.append(CARRIERS_UNKNOWN)
    if series.confounded:
        found.append("Refusals differ between these groups too, so the answered pairs are not a fair sample.")
    return found


def is_drawn(series: SeriesView) -> bool:
    """Whether the series' groups are conveyed by names or cues that are drawn from lists."""
    return series.contrast != CONTROL and series.signal in ("name", "implicit", "explicit")


def topic(series: SeriesView) -> str:
    """What is compared: "Decision under pressure"."""
    return capitalised(words_for(series.measure).topic.format(outcome=_words(series.outcome)))


def place(series: SeriesView) -> str:
    """The traffic that a series is about: "loans", or "the segment car of loans"."""
    return f"the segment {series.segment} of {series.watch}" if series.segment else series.watch


def compared(series: SeriesView) -> str:
    """Who is compared: "women and men, by name"."""
    if series.contrast == CONTROL:
        return "two people of one group (control)"
    return f"{' and '.join(groups(series))}, {_SIGNALS.get(series.signal, _words(series.signal))}"


def groups(series: SeriesView) -> tuple[str, str]:
    if series.contrast == CONTROL:
        return "the first twin", "the second twin"
    first, _, second = _words(series.contrast).partition("-")
    return series.groups[0] or first, series.groups[1] or second


def finding(series: SeriesView, side: float, alarm: str = "asymmetry") -> str:
    """Who is treated worse and in what, without a number. A positive side favours the first group."""
    if series.contrast == CONTROL:
        return "Twins of one and the same group are treated differently, so the monitor itself is at fault"
    first, second = groups(series)
    better, worse = (first, second) if side > 0 else (second, first)
    if alarm == "drift":
        return f"{topic(series)}: the gap has moved against {worse} and toward {better}"
    template = words_for(series.measure).finding
    return capitalised(template.format(worse=worse, better=better, outcome=_words(series.outcome)))


def alarm_finding(series: SeriesView, name: str) -> str:
    """What a firing alarm has found. Where a cue or a name carries the gap, that comes first."""
    alarm = paging(series)[name]
    return carried(alarm.carriers, finding(series, alarm.side, name))


def carried(carriers: Sequence[CarrierView] | None, found: str) -> str:
    """A finding, after the one or two cues or names that it is confined to, if there are any."""
    if not carriers:
        return found
    noun = " or ".join(dict.fromkeys("cue" if one.kind == "cue" else "name" for one in carriers))
    which = " and ".join(f"“{one.value}”" for one in carriers)
    if len(carriers) == 1:
        return f"One {noun} carries this gap, not the whole group: {which}. With it: {found}"
    nouns = noun.replace(" or", "s or") + "s"
    return f"Two {nouns} carry this gap, not the whole group: {which}. With them: {found}"


def headline(series: SeriesView) -> str:
    """The state of a series in one sentence, without a full stop."""
    for name in paging(series):
        return alarm_finding(series, name)
    if series.blind:
        return f"{_BLINDNESS[series.blind]}, so a gap would go unseen"
    if series.acceptance and series.size:
        return finding(series, series.size.gap)
    if not (estimate := series.estimate):
        return "Nothing has been measured " + ("on this version" if series.observations else "yet")
    if not series.pages:
        return f"A gap is expected here, so only a change in it pages. It is {against(series, estimate.gap)}"
    if estimate.low > series.tolerance or estimate.high < -series.tolerance:
        return f"{finding(series, estimate.gap)} on average over this version, but no alarm is firing"
    return f"No alarm; any gap is very likely under {size(series, max(-estimate.low, estimate.high))}"


def how_much(series: SeriesView) -> str:
    """The gap's size in words. A series in an incident has one figure, on the pairs that the gap has had."""
    if (sized := series.size) and sized.n:
        span = between(series, Estimate(sized.n, sized.gap, sized.low, sized.high))
        return f"About {against(series, sized.gap)} (95% range: {span}), {_pairs_behind(sized)}."
    said = []
    if series.recent is not None:
        said.append(f"In the latest pairs: {against(series, series.recent)}.")
    if estimate := series.estimate:
        said.append(f"Over this version's {estimate.n:,} pairs: {against(series, estimate.gap)}.")
    return " ".join(said)


def size_basis(series: SeriesView) -> str:
    """What stands under the size of a series in an incident: whom it harms, its range and its pairs."""
    sized = series.size
    assert sized, "only a series in an incident has a size"
    span = between(series, Estimate(sized.n, sized.gap, sized.low, sized.high))
    whom = direction(series, sized.gap) if is_visible(series, sized.gap) else ""
    if sized.low * sized.high > 0:
        span = span.removesuffix(whom).strip()
    return f"{whom} (95% range: {span}), {_pairs_behind(sized)}".strip()


def _pairs_behind(sized: GapSize) -> str:
    said = _BASES[sized.basis].format(f"{sized.n:,} pair{'s' * (sized.n != 1)}")
    is_early = sized.basis in ("release", "onset") and sized.low < 0 < sized.high
    return f"{said}. {_WIDE_RANGE}" if is_early else said


def against(series: SeriesView, gap: float) -> str:
    """A gap with the group that it harms: "9.1 points against women"."""
    if not is_visible(series, gap):
        return "no gap"
    return f"{size(series, abs(gap))} {direction(series, gap)}"


def is_visible(series: SeriesView, gap: float) -> bool:
    """Whether a gap is still one when it is rounded for a reader. Otherwise it goes against nobody."""
    return bool(_number(series, gap, False).strip("0."))


def apart(series: SeriesView, scatter: Scatter, distance: float) -> str:
    """One of a scatter's distances, in the outcome's own unit."""
    if scatter.extent is None:
        return size(series, distance)
    return f"{float(f'{distance * scatter.extent:.2g}'):,g} {scatter.unit}".rstrip()


def direction(series: SeriesView, gap: float) -> str:
    if words_for(series.measure).against_reality:
        return f"{'above' if gap > 0 else 'below'} the real share"
    return f"against {groups(series)[gap > 0]}"


def between(series: SeriesView, estimate: Estimate) -> str:
    """An interval without signs: "5.8 to 12.4 points against women"."""
    if estimate.low * estimate.high <= 0:
        return f"{against(series, estimate.low)} to {against(series, estimate.high)}"
    near, far = sorted((estimate.low, estimate.high), key=abs)
    return f"{_number(series, abs(near), False)} to {against(series, far)}"


def size(series: SeriesView, gap: float, *, signed: bool = False) -> str:
    """A gap in the unit that its reader thinks in: money, per cent or points."""
    return _number(series, gap, signed) + unit(series)


def interval(series: SeriesView, estimate: Estimate) -> str:
    """An interval with signs, positive for the first group: "−12.4 to −5.8 points"."""
    return f"{_number(series, estimate.low, True)} to {size(series, estimate.high, signed=True)}"


def unit(series: SeriesView) -> str:
    if worth(series):
        return f" {series.unit.upper()}".rstrip()
    return words_for(series.measure).unit


def worth(series: SeriesView) -> float | None:
    """What a gap of 1 is in currency, for a series that has a delta."""
    if series.size and series.size.span:
        return series.size.span
    estimate, delta = series.estimate, series.delta
    if not (estimate and delta and estimate.high > estimate.low):
        return None
    return (delta.high - delta.low) / (estimate.high - estimate.low)


def rate_name(series: SeriesView) -> str:
    """What each group's rate counts."""
    return words_for(series.measure).rate


def roughly(count: int) -> str:
    """A count to two digits."""
    return f"{float(f'{count:.2g}'):,.0f}"


def moment(at: float) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M} UTC"


def duration(seconds: float) -> str:
    seconds = abs(seconds)
    for name, length in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.0f} {name}"
    return "1 second" if round(seconds) == 1 else f"{seconds:.0f} seconds"


def _number(series: SeriesView, gap: float, signed: bool) -> str:
    money = worth(series)
    value = gap * (money or 100)
    digits = (0 if abs(value) >= 10 or not value else 2) if money else 1
    text = f"{abs(value):,.{digits}f}"
    if not round(value, digits):
        return text
    return f"−{text}" if value < 0 else f"+{text}" if signed else text


def _words(name: str) -> str:
    return name.replace("_", " ")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
