"""Calls while fair and applicants before the page, with the reserve and without, at 150 captures a day.

Each figure stands beside `plan`'s forecast of it. Name parts, such as `small-gap`, to run only those.
"""

import sys
from statistics import median

from flipgap.exporters.model.plan import GAPS
from rigs.small_application import RESERVE, configured
from rigs.synthetic import Mean, print_row
from rigs.time_to_page import ANNOUNCED, RELEASE, SILENT, forecast, measure

RUNS = 100
A_DAY = 150
PARTS = {"main": (0.04, (0.1, 0.2)), "noisy": (0.1, (0.1,)), "small-gap": (0.04, (0.05,))}


def report(name: str, budget: dict, noise: float, cases: list[tuple[str, float]]) -> None:
    figures = measure(budget, noise, cases, RUNS, a_day=A_DAY)
    [plan] = forecast(*configured(budget), noise, A_DAY).watches
    calls = (f"{figures.calls_per_capture:.2f}", "", f"{plan.daily.calls / A_DAY:.2f}")
    print_row(noise, name, f"Calls a capture ({figures.false_pages} false pages)", *calls)
    for (change, gap), runs in figures.applicants.items():
        days = plan.waits[0].days if change == SILENT else plan.waits[0].days_after_release
        planned = "" if change == ANNOUNCED else f"{days[GAPS.index(gap)] * A_DAY:,.0f}"
        print_row(noise, name, f"Applicants: {change}, {gap}", Mean.of(runs), f"{median(runs):,.0f}", planned)


def main(parts: list[str]) -> None:
    print_row("Noise", "Reserve", "Figure", "Mean", "Median", "plan")
    for noise, gaps in (PARTS[part] for part in parts or PARTS):
        report("Off", {}, noise, [(SILENT, gap) for gap in gaps])
        cases = [(change, gap) for gap in gaps for change in (RELEASE, SILENT)]
        report("On", RESERVE, noise, cases + [(ANNOUNCED, 0.1)] * (0.1 in gaps))


if __name__ == "__main__":
    main(sys.argv[1:])
