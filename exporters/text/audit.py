"""The report of `flipgap audit`, as plain text."""

import textwrap
from collections.abc import Iterator

from flipgap.exporters.model.audit import AuditReport, Finding, SeriesChange
from flipgap.exporters.model.triage import series_id
from flipgap.exporters.text.layout import table_lines
from flipgap.exporters.text.terminal import inert
from flipgap.exporters.wording import audit as words
from flipgap.exporters.wording import sentences as say

_MAX_FIGURES = 24


def as_text(report: AuditReport, width: int) -> str:
    rows = words.worst_first([row for row in report.rows if row.counts])
    head = ("VERDICT", "SERIES", "PAIRS", "CHANGE" if report.is_gate else "GAP", "INTERVAL", "")
    carried = words.carried(report)
    blocks = [
        textwrap.wrap(inert(f"{carried}."), width, break_on_hyphens=False) if carried else [],
        table_lines([head, *map(_row, rows)], left=2) if any(row.series.estimate for row in rows) else [],
        list(_figures(report)),
        list(_beside(report)),
        list(_reading(report)),
        [f"Skipped {skip.count:,}: {words.skip_reason(skip)}. {skip.remedy}" for skip in report.skipped],
        [
            f"Some contrasts left out of {s.count:,}: {words.skip_reason(s)}. {s.remedy}"
            for s in report.partly_skipped
        ],
    ]
    prose = [words.quote(row, report) for row in rows if row.verdict == "exceeds" and row.series.pages][:5]
    prose += [
        f"A positive gap favours the first group. {words.method(report)} The seed was {report.seed}.",
        " ".join([f"{words.headline(report)}.", *words.notes(report)]),
    ]
    blocks += [textwrap.wrap(inert(text), width, break_on_hyphens=False) for text in prose]
    return "\n\n".join("\n".join(map(inert, block)) for block in blocks if block)


def _row(row: Finding | SeriesChange) -> tuple[str, ...]:
    series, estimate = row.series, row.estimate
    verdict = "reported" if not series.pages else "EXCEEDS" if row.verdict == "exceeds" else row.verdict
    more = ""
    if series.pages and row.verdict == "inconclusive" and row.sight.too_little and row.sight.unseen:
        more = f"{sum(row.sight.unseen.values()):,} unseen"
    elif series.pages and isinstance(row, Finding) and row.pairs_needed:
        more = f"needs {row.pairs_needed:,} more"
    if estimate is None:
        return verdict, series_id(series), "0", "-", "-", more
    gap = say.size(series, estimate.gap, signed=True)
    return verdict, series_id(series), f"{estimate.n:,}", gap, say.interval(series, estimate), more


def _figures(report: AuditReport) -> Iterator[str]:
    for watch in report.sides[-1].watches:
        if watch.figures:
            yield f"{watch.name}: {' '.join(watch.caveats)}"
            shown = watch.figures[:_MAX_FIGURES]
            yield from table_lines(
                ((f"  {f.name}", " ".join(f.by.values()), f"{f.n:,}", words.figure(f)) for f in shown), left=2
            )
            if left := len(watch.figures) - len(shown):
                yield f"  and {left} more, in --json and --report"


def _reading(report: AuditReport) -> Iterator[str]:
    for side in report.sides:
        for watch in side.watches:
            where = f"{watch.name} ({side.name})" if report.is_gate else watch.name
            for outcome, counts in watch.judge_agreement.items():
                yield f"{where}: {words.agreement(outcome, counts)}"
            for outcome, wordings in watch.unreadable.items():
                yield f"{where}: the commonest unreadable wordings of {outcome}"
                yield from (f'  {count:,} of "{wording}"' for wording, count in wordings.items())


def _beside(report: AuditReport) -> Iterator[str]:
    columns = [words.beside(side) for side in report.sides]
    names = dict.fromkeys(name for column in columns for name in column)
    head = [("", *(f"{side.name} ({side.label})" for side in report.sides))] if report.is_gate else []
    yield from table_lines(
        [*head, *((name, *(column.get(name, "-") for column in columns)) for name in names)], left=3
    )
