"""A period's report as one HTML file that loads nothing and runs nothing."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from flipgap.exporters.html import plots
from flipgap.exporters.html.templating import templates
from flipgap.exporters.model.history_page import runs
from flipgap.exporters.model.impact import TABLES
from flipgap.exporters.model.report import Report, ReportedGap
from flipgap.exporters.model.triage import CONTROL
from flipgap.exporters.wording import incidents
from flipgap.exporters.wording.report import VERDICTS


def as_html(report: Report) -> str:
    helpers = {"incidents": incidents, "runs": runs, "plotted": _plotted, "grouped": _grouped, "by": TABLES}
    return templates("report").get_template("report.html").render(report=report, **helpers)


def _plotted(gaps: Iterable[ReportedGap]) -> list[tuple[ReportedGap, Markup | None]]:
    """The rows, worst first, with plots that share one axis."""
    rows = sorted(gaps, key=lambda one: ([*VERDICTS].index(one.verdict), one.contrast == CONTROL))
    return list(zip(rows, plots.interval_plots([(one.series, one.estimate) for one in rows]), strict=True))


def _grouped(gaps: Sequence[ReportedGap], field: str) -> dict[str, list[ReportedGap]]:
    """By segment or by version, in the order of their first rows."""
    groups: dict[str, list[ReportedGap]] = {}
    for one in gaps:
        groups.setdefault(getattr(one, field), []).append(one)
    return groups
