"""An audit as one HTML file that loads nothing and runs nothing."""

from collections.abc import Sequence

from markupsafe import Markup

from flipgap.exporters.html import plots
from flipgap.exporters.html.templating import templates
from flipgap.exporters.model.audit import AuditReport, Finding, SeriesChange
from flipgap.exporters.model.snapshot import Estimate
from flipgap.exporters.wording import audit as words


def as_html(report: AuditReport) -> str:
    return templates("audit").get_template("report.html").render(report=report, plotted=_plotted)


def _plotted(
    rows: Sequence[Finding | SeriesChange],
) -> list[tuple[Finding | SeriesChange, Estimate | None, Markup | None]]:
    """The report's rows, worst first, with plots that share one axis."""
    rows = words.worst_first(rows)
    drawn = plots.interval_plots([(row.series, row.estimate) for row in rows])
    return [(row, row.estimate, plot) for row, plot in zip(rows, drawn, strict=True)]
