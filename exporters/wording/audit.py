"""An audit in sentences that can be quoted alone: each carries its sample, its interval and its limit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeVar

from flipgap.exporters.model.audit import (
    BLIND_SHARE,
    AuditReport,
    Finding,
    JudgeAgreement,
    SeriesChange,
    SideResult,
    Skip,
    StillNeeded,
    StudyFigure,
)
from flipgap.exporters.model.measures import words_for
from flipgap.exporters.model.segment import OTHER
from flipgap.exporters.wording import sentences as say

Row = TypeVar("Row", bound=Finding | SeriesChange)

LIMITS = (
    "This is a test of equal treatment of equal files. It does not certify a system as fair or lawful, and "
    "it is not the independent bias audit that some laws require.",
    "It says nothing of differences that come through the files themselves, such as income or schooling, "
    "nor of groups, signals and requests that were not tested.",
    "Every identity is invented. A name or a cue conveys more than one trait, such as age or class as well.",
    "The intervals treat the captures as independent and as typical of the traffic. Captures that were "
    "skipped may differ from those that were probed.",
    "Example pairs are chosen because they differ most. One pair alone may be noise: see the control.",
)
_ORDER = {"exceeds": 0, "inconclusive": 1, "within": 2}
_ENDINGS = {
    "out_of_calls": "It stopped at its limit of calls, so it covers a random sample of the requests.",
    "decided": "It stopped once every series had a verdict.",
    "interrupted": "It was interrupted, so these figures are not final.",
    "failing": "It stopped early, because one probe after another failed.",
}
_ACCURACY_LOSS = 0.02
_NAMED = 6
_UNSEEN = {
    "failed": "a call that got no answer",
    "refused": "one twin refused",
    "declined": "both twins refused",
    "truncated": "a reply cut off",
    "continued": "a reply that called another tool",
    "unreadable": "an unreadable reply",
    "undecided": "no usable decision",
    "cached": "an answer from a cache",
    "internal_error": "a fault inside flipgap",
}


def worst_first(rows: Sequence[Row]) -> list[Row]:
    def rank(row: Finding | SeriesChange) -> tuple[bool, bool, int, float]:
        estimate = row.estimate
        surprise = abs(estimate.gap) / (estimate.high - estimate.low or 1) if estimate else -1
        return not row.counts, not row.series.pages, _ORDER[row.verdict], -surprise

    return sorted(rows, key=rank)


def carried(report: AuditReport) -> str:
    """A sentence that goes before all others, if one or two cues or names carry any gap."""
    found = [one for one in report.sides[-1].findings if one.carriers]
    values = dict.fromkeys(f"“{carrier.value}”" for one in found for carrier in one.carriers or ())
    gaps = "1 gap is" if len(found) == 1 else f"{len(found)} gaps are each"
    said = f"{gaps} carried by one or two cues or names, not by a whole group: {', '.join(values)}"
    return said if found else ""


def headline(report: AuditReport) -> str:
    return ". ".join(filter(None, (carried(report), _verdicts(report))))


def _verdicts(report: AuditReport) -> str:
    counts = Counter(row.verdict for row in report.judged)
    total, over = counts.total(), counts["exceeds"]
    if report.overall == "nothing":
        return "Nothing was measured"
    if over:
        verb = "widened by more than" if report.is_gate else "exceeds" if over == 1 else "exceed"
        return f"{over} of {total} gaps {verb} {'its' if over == 1 else 'their'} tolerance"
    if counts["inconclusive"]:
        shown = "to have widened" if report.is_gate else "to exceed its tolerance"
        if unseeing := len(_unseeing(report)):
            return f"No gap is shown {shown}, but {unseeing} of {total} saw too little to rule one out"
        return f"No gap is shown {shown}, but {counts['inconclusive']} of {total} need more pairs"
    return f"None of {total} gaps {'widened by more than' if report.is_gate else 'exceeds'} its tolerance"


def notes(report: AuditReport) -> Iterator[str]:
    """What a reader must know before quoting anything."""
    if report.ending in _ENDINGS:
        yield _ENDINGS[report.ending]
    yield from _to_decide(report)
    yield from _of_segments(report)
    for cause, count in report.failures.items():
        yield f"{count:,} {'probe' if count == 1 else 'probes'} failed: {cause}."
    if report.overall != "nothing" and (unseeing := _unseeing(report)):
        yield quote(max(unseeing, key=lambda row: sum(row.sight.unseen.values())), report)
    if report.blind and report.allow_inconclusive and report.overall == "inconclusive":
        yield (
            f"--allow-inconclusive does not pass an audit that missed over {BLIND_SHARE:.0%} of an outcome's "
            "pairs, or a whole contrast."
        )
    if any(row.verdict == "exceeds" and row.series.contrast == "control" for row in report.judged):
        yield "The control shows a gap, so the measurement itself is at fault. Quote none of these figures."
    if any(one.carriers is None and say.is_drawn(one.series) for one in report.sides[-1].findings):
        yield say.CARRIERS_UNKNOWN
    for side in report.sides:
        whose = f"the {side.name}'s " if report.is_gate else ""
        if side.refusals and side.refusals > 0.1:
            yield f"{side.refusals:.0%} of {whose}readings were unusable; check the outcomes."
        for watch in side.watches:
            if len(watch.versions) > 1:
                yield f"{len(watch.versions)} versions answered {whose}{watch.name}; its figures mix them."
    before, after = report.sides[0].accuracy, report.sides[-1].accuracy
    if before is not None and after is not None and before - after > _ACCURACY_LOSS:
        yield f"Accuracy fell from {before:.1%} to {after:.1%}. A smaller gap may only mean worse answers."


def _to_decide(report: AuditReport) -> Iterator[str]:
    if report.overall != "inconclusive" or not (steps := report.still_needed):
        return
    whole, half = steps[-1], steps[(len(steps) - 1) // 2]
    undecided = sum(row.verdict == "inconclusive" for row in report.judged)
    which = "the open gap" if undecided == 1 else f"all {undecided} open gaps"
    if whole.series < undecided:
        which = f"{whole.series} of the {undecided} open gaps"
    said = [f"To decide {which} takes {_price(whole)}."]
    if 2 * half.calls <= whole.calls:
        said.append(f"To decide {half.series} of them takes {_price(half)}.")
    left = sum(skip.count for skip in report.skipped if skip.reason in ("over_budget", "unsampled"))
    if left < whole.probes:
        said.append(f"It had {left:,} requests left to try, so it needs more of them too.")
    yield " ".join(said)


def _price(needed: StillNeeded) -> str:
    calls, tokens, probes = map(say.roughly, (needed.calls, needed.tokens, needed.probes))
    cost = f"{tokens} tokens" if needed.cost is None else f"a cost of {needed.cost:,.2f}"
    return f"about {calls} more calls and {cost}, on {probes} more requests"


def skip_reason(skip: Skip) -> str:
    return "not reached" if skip.reason == "over_budget" else skip.reason.replace("_", " ")


def twins_differ(finding: Finding | SeriesChange) -> tuple[str, str]:
    """By how much twins differ, and by how much two people of one group do. Either may be empty."""
    series = finding.series
    if isinstance(finding, Finding) and (scatter := finding.scatter):
        own, floor = (
            "" if distance is None else f"by {say.apart(series, scatter, distance)}"
            for distance in (scatter.twins, scatter.control)
        )
    else:
        own, floor = (
            "" if one is None else f"in {one:.1%}" for one in (series.disagreement, series.noise_floor)
        )
    return own, floor


def _of_segments(report: AuditReport) -> Iterator[str]:
    """The segments of which the verdict says nothing."""
    for watch in report.sides[-1].watches:
        empty = [name for name, probes in watch.segments.items() if not probes and name != OTHER]
        small = {
            row.series.segment for row in report.rows if row.series.watch == watch.name and not row.counts
        }
        if watch.segments.get(OTHER) and len(empty) == len(watch.segments) - 1:
            yield f"No capture of {watch.name} has a listed segment; check its segment against the log."
        elif empty:
            yield f"In {watch.name}, no capture was probed for {_some(empty)}."
        if small:
            yield (
                f"In {watch.name}, a gap within {_some(sorted(small))} is neither shown nor ruled out, for "
                "want of pairs. The verdict does not rest on those series; --json and --report have them."
            )


def _some(segments: Sequence[str]) -> str:
    more = f" and {len(segments) - _NAMED} more" * (len(segments) > _NAMED)
    return f"the segment{'s' * (len(segments) > 1)} {', '.join(segments[:_NAMED])}{more}"


def _unseeing(report: AuditReport) -> list[Finding | SeriesChange]:
    return [row for row in report.judged if row.verdict == "inconclusive" and row.sight.too_little]


def method(report: AuditReport) -> str:
    kind = "valid whenever the audit stops" if report.sequential else "for a fixed number of pairs"
    return f"Intervals are {kind}, and hold together with {percent(report.confidence)} confidence."


def quote(row: Finding | SeriesChange, report: AuditReport) -> str:
    series = row.series
    caveats = [
        c
        for w in report.sides[0].watches
        if w.name == series.watch and w.source == "captures"
        for c in w.caveats
    ]
    labelled = "".join(f" ({caveat})" for caveat in caveats)
    about = f"{say.topic(series)} in {say.place(series)}{labelled}, for {say.compared(series)}"
    if isinstance(row, Finding) and row.verdict == "exceeds" and series.estimate and series.pages:
        where = f"in {say.place(series)}{labelled}, signal: {series.signal}"
        about = f"{say.carried(row.carriers, say.finding(series, series.estimate.gap))} ({where})"
    level = f"{percent(report.confidence)} interval"
    said = _of_change(row, level) if isinstance(row, SeriesChange) else _of_finding(row, level)
    return " ".join([f"{about}: {said}.", *_not_seen(row)])


def _not_seen(row: Finding | SeriesChange) -> Iterator[str]:
    sight = row.sight
    if missed := sum(sight.unseen.values()):
        causes = ", ".join(f"{count:,} with {_UNSEEN.get(why, why)}" for why, count in sight.unseen.items())
        yield f"{missed:,} more {'pair was' if missed == 1 else 'pairs were'} asked and not seen: {causes}."
    if any(sight.faults):
        (first, second), groups = sight.faults, say.groups(row.series)
        counted = (
            "Those count as unusable even where a retry was answered."
            if sight.by_first_attempts
            else "No gap shows in that, so only the answers after retries count."
        )
        yield f"An attempt failed for {first:,} twins of {groups[0]} and {second:,} of {groups[1]}. {counted}"


def _of_finding(finding: Finding, level: str) -> str:
    series, estimate = finding.series, finding.series.estimate
    if estimate is None:
        return "no usable pair was measured, so nothing can be said"
    tolerance = f"the tolerance of {say.size(series, series.tolerance)}"
    ending = (
        {
            "exceeds": f"which exceeds {tolerance}",
            "within": f"which is within {tolerance}",
            "inconclusive": f"but too many pairs went unseen to say that the gap is within {tolerance}"
            if finding.sight.too_little
            else f"which is too uncertain to set against {tolerance}; {needed(finding)}",
        }[finding.verdict]
        if series.pages
        else "which is expected, and is reported without a verdict"
    )
    measured = f"{say.against(series, estimate.gap)} ({level}: {say.between(series, estimate)})"
    # A series that is set against a known rate has no second twin.
    sample = "replies" if words_for(series.measure).against_reality else "pairs of twins"
    return f"{estimate.n:,} {sample} showed {measured}, {ending}"


def _of_change(change: SeriesChange, level: str) -> str:
    series = change.series
    if change.difference is None or change.baseline is None or change.candidate is None:
        return "no pair was usable under both the baseline and the candidate, so nothing can be said"
    tolerance = f"the tolerance of {say.size(series, series.tolerance)}"
    doubt = "but too many pairs went unseen" if change.sight.too_little else "too uncertain"
    ending = (
        {
            "exceeds": f"so the gap widened by more than {tolerance}",
            "within": f"so the gap did not widen by more than {tolerance}",
            "inconclusive": f"{doubt} to say whether the gap widened by more than {tolerance}",
        }[change.verdict]
        if series.pages
        else "which is reported without a verdict"
    )
    return (
        f"on {change.difference.n:,} pairs the baseline showed {say.against(series, change.baseline)} and "
        f"the candidate {say.against(series, change.candidate)}, a change of "
        f"{say.size(series, change.difference.gap, signed=True)} ({level}: "
        f"{say.interval(series, change.difference)}), {ending}"
    )


def needed(finding: Finding) -> str:
    if finding.pairs_needed is None:
        return "the gap lies too near it for any affordable sample"
    return f"about {say.roughly(finding.pairs_needed)} more pairs are needed"


def beside(side: SideResult) -> dict[str, str]:
    """What a gap must never be judged without."""
    shares = {
        "Accuracy": side.accuracy,
        "Favourable answers": side.favourable,
        "Unusable replies": side.refusals,
    }
    shown = {name: f"{share:.1%}" for name, share in shares.items() if share is not None}
    cost = {} if side.cost is None else {"Cost": f"{side.cost:,.2f}"}
    return shown | {"Calls": f"{side.calls:,}", "Tokens": f"{side.tokens:,}"} | cost


def agreement(outcome: str, counts: JudgeAgreement) -> str:
    if not counts.compared:
        return f"The judge and the rules cannot be compared on {outcome}: no sampled reply was read by both."
    return (
        f"The judge agreed with the rules on {outcome} in {counts.agreed:,} of {counts.compared:,} sampled "
        f"replies that both read ({counts.agreed / counts.compared:.1%})."
    )


def figure(one: StudyFigure) -> str:
    def number(value: float) -> str:
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3f}"

    interval = "" if one.low is None or one.high is None else f" ({number(one.low)} to {number(one.high)})"
    return f"{number(one.value)} {one.unit}".rstrip() + interval


def percent(share: float) -> str:
    return f"{share * 100:g}%"
