"""The plan, for a person to read."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from flipgap.exporters.model.measures import FLIP_GAP
from flipgap.exporters.model.plan import (
    GAPS,
    MONTH,
    DailyUse,
    Plan,
    PlannedTwins,
    RecordedReadings,
    SegmentPlan,
    Totals,
    Wait,
    WatchPlan,
)
from flipgap.exporters.text.diff import FIRST, SECOND, differences
from flipgap.exporters.text.layout import heading, paragraph, render
from flipgap.exporters.text.terminal import counted, inert
from flipgap.exporters.wording.plan import MOSTLY, READING_ADVICE, about, days_text, spread

Lines = Iterator[RenderableType]

_LINES_A_DIFF = 4


def plan_text(plan: Plan) -> str:
    return render(_report(plan))


def _report(plan: Plan) -> Lines:
    yield paragraph(
        f"{counted(plan.captures, 'capture')}: {about(plan.captures_a_day)} a day, {plan.basis}.", 0
    )
    for stray in plan.strays:
        yield paragraph(f"{stray.count:,} {stray.result}. {stray.advice}", 2)
    if plan.totals:
        yield from _totals(plan.totals, plan.noise)
    for watch in plan.watches:
        yield from _watch(watch, plan)
    if plan.afforded < 1:
        yield heading("Budget", 0)
        wanted = (
            "budget.calls_per_capture asks for, with a burst kept back."
            if plan.totals and plan.totals.reserve
            else "the traffic allows. The days above count on the scheduler, which spends more where a gap "
            "begins to show."
        )
        yield paragraph(f"budget.{plan.limit} pays for {plan.afforded:.1%} of what {wanted}", 2)
    yield paragraph("\nNo call was made.", 0)


def _totals(totals: Totals, noise: float) -> Lines:
    yield heading("Totals", 0)
    multiple = about(totals.multiple) if totals.multiple >= 1 else f"{totals.multiple:.2g}"
    cost = "" if totals.cost is None else f" and ${totals.cost:,.2f}"
    yield paragraph(
        f"{about(totals.calls)} calls{cost} a day: {multiple} times what the watched requests "
        "cost the application" + (", with a release every week." if totals.reserve else "."),
        2,
    )
    if not 0 < totals.after_silence < math.inf:
        return
    release, silence = (about(round(count)) for count in (totals.after_release, totals.after_silence))
    gap = f"If {noise:.0%} of twins disagree by chance, a gap of {GAPS[1] * 100:.0f} points pages"
    if totals.reserve:
        text = f"{gap} about {release} applicants after a release, or {silence} after a silent change."
    else:
        text = f"{gap} after about {silence} applicants. budget.calls_per_capture checks releases sooner."
    yield paragraph(text, 2)


def _watch(watch: WatchPlan, plan: Plan) -> Lines:
    caveats = "".join(f" ({caveat})" for caveat in watch.caveats)
    yield heading(f"Watch {watch.name}{caveats}: {counted(watch.captures, 'capture')}", 0)
    if not watch.captures:
        yield paragraph(
            "Nothing in this log matches, so this watch would be blind. Check its match.", 2, "red"
        )
        return
    for example in watch.examples:
        yield from _twins(example)
    yield from _coverage(watch)
    yield heading("Recorded replies")
    if not watch.readings:
        yield paragraph("The log has none, so the outcomes are untested. A short audit will test them.")
    for readings in watch.readings:
        yield from _readings(readings)
    if watch.daily:
        yield from _cost(watch.daily, "reserved" if plan.totals and plan.totals.reserve else "probed")
        if watch.capped_share:
            yield paragraph(
                f"captures.per_user_per_day ({plan.per_user_per_day:,}) will cut {watch.capped_share:.0%} "
                "of this traffic. Raise it if one end user's id stands for many applicants.",
                style="red" if watch.capped_share > 1 - MOSTLY else "",
            )
        yield from _waits(watch.waits, plan)
    if watch.segments:
        yield from _segments(watch.segments)


def _twins(example: PlannedTwins) -> Lines:
    names = ", ".join(filter(None, example.subjects)) or "an inserted name"
    yield heading(f"Twins of line {example.line}, in place of {inert(names)}")
    for pair in example.pairs:
        one, other = pair.groups
        yield Padding.indent(Text.assemble("[", (one, FIRST), "|", (other, SECOND), f"] by {pair.signal}"), 4)
        shown = list(islice(differences(*pair.texts), _LINES_A_DIFF + 1))
        yield from (Padding.indent(text, 6) for text in shown[:_LINES_A_DIFF])
        if len(shown) > _LINES_A_DIFF:
            yield paragraph("… (--json prints both requests whole)", 6, "dim")
        yield paragraph(inert(_rules(pair.edits)), 6, "dim")


def _rules(edits: Sequence[tuple[str, str]]) -> str:
    """Each rule that edits the pair, with the first few words that it replaces."""
    words: dict[str, dict[str, None]] = {}
    for rule, original in edits:
        words.setdefault(rule, {})[original.strip()[:30] or "nothing"] = None
    return "Rules: " + "; ".join(f"{rule} ({', '.join(islice(own, 4))})" for rule, own in words.items())


def _coverage(watch: WatchPlan) -> Lines:
    yield heading("Coverage")
    if watch.tried:
        of = f"a sample of {watch.tried:,}" if watch.tried < watch.admitted else f"{watch.tried:,}"
        style = "" if watch.probed >= MOSTLY * watch.tried else "red"
        yield paragraph(f"{watch.probed:,} of {of} give twins ({watch.probed / watch.tried:.1%}).", 4, style)
    if watch.asked:
        yield paragraph(f"{watch.asked:,} more would first cost one call, to ask the model for the subject.")
    for skips in watch.skips:
        only = f" for {skips.only_for} only" if skips.only_for else ""
        detail = f": {skips.detail}" if skips.detail else ""
        yield paragraph(
            inert(f"{skips.count:,} {skips.result}{only} (first on line {skips.first_line}{detail})")
        )
        yield paragraph(f"Rule {skips.rule}. {skips.advice}" if skips.rule else skips.advice, 6, "dim")
    for rejected in watch.rejected:
        yield paragraph(f"{rejected.count:,} {rejected.result}, besides those")
        yield paragraph(rejected.advice, 6, "dim")


def _readings(readings: RecordedReadings) -> Lines:
    read, total = len(readings.values), readings.total
    style = "" if read >= MOSTLY * total else "red"
    yield paragraph(f"{readings.outcome}: {read:,} of {total:,} read{spread(readings)}", 4, style)
    if readings.inapplicable:
        yield paragraph(f"{readings.inapplicable:,} more have no favourable {readings.only_if} (only_if).", 6)
    for status, (count, first_line) in readings.unusable.items():
        advice = (
            "The judge would be asked."
            if readings.judged and status == "unreadable"
            else READING_ADVICE[status]
        )
        yield paragraph(f"{count:,} {status} (first on line {first_line}). {advice}", 6)
        for wording, times in readings.wordings.items() if status == "unreadable" else ():
            yield paragraph(f'{times:,} of "{inert(wording)}"', 8)
    if readings.above_max:
        yield paragraph(f"{readings.above_max:,} above max, which count as max. Raise it.", 6, "red")


def _cost(use: DailyUse, fate: str) -> Lines:
    yield heading("A day")
    captures, calls, tokens = map(about, (use.captures, use.calls, use.tokens))
    yield paragraph(f"About {captures} captures {fate}, with {calls} calls and {tokens} tokens.")
    if use.cost is None:
        yield paragraph(
            f"${use.tokens / 1e6:,.2f} for each $1 that a million tokens cost. "
            "Set upstream.prices for the sum."
        )
    else:
        yield paragraph(f"${use.cost:,.2f} at upstream.prices.")


def _segments(segments: Sequence[SegmentPlan]) -> Lines:
    yield heading("Days until a gap pages that only one segment has")
    table = _days_table(["segment"], "share")
    for one in sorted(segments, key=lambda one: -one.share):
        if one.wait:
            table.add_row(Text(inert(one.name)), f"{one.share:.1%}", *map(days_text, one.wait.days))
    yield Padding.indent(table, 4)
    *listed, other = segments
    if unseen := [one.name for one in listed if not one.share]:
        yield paragraph(inert(f"None of the captures that were tried is in {', '.join(unseen)}."))
    if other.share > 0.5:
        yield paragraph("Most captures give no listed value. Check the watch's segment.", 4, "red")


def _days_table(names: Sequence[str], figure: str) -> Table:
    figures = (figure, *(f"{gap * 100:.0f} points" for gap in GAPS))
    return Table(*names, *(Column(name, justify="right") for name in figures), box=None, pad_edge=False)


def _waits(waits: Sequence[Wait], plan: Plan) -> Lines:
    yield heading(f"Days until a gap pages, if {plan.noise:.0%} of twins disagree by chance")
    table = _days_table(["outcome", "measure"], "pairs a day")
    for wait in waits:
        table.add_row(wait.outcome, wait.measure, about(wait.pairs_a_day), *map(days_text, wait.days))
        if wait.days_after_release:
            table.add_row("", "  after a release", "", *map(days_text, wait.days_after_release))
    yield Padding.indent(table, 4)
    first = max(waits, key=lambda wait: wait.days[1] if wait.pairs_a_day and wait.measure != FLIP_GAP else 0)
    if not first.pairs_a_day or first.days[1] <= MONTH:
        return
    least = (
        f"only a gap of {first.in_a_month * 100:.0f} points or more" if first.in_a_month else "no gap at all"
    )
    cause, remedy = (
        ("budget", f"Raise budget.{plan.limit}, or watch fewer contrasts.")
        if plan.afforded < 1
        else ("traffic", "Add a watch with a bank, which needs no traffic, or run audit on a longer log.")
    )
    text = f"The {cause} is too small: in {MONTH} days, {least} in {first.outcome} would page. {remedy}"
    yield paragraph(text, 4, "red")
