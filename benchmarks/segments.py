"""Days to the page in a large deployment: a gap that 36 segments share, and two gaps that cancel."""

from random import Random
from statistics import median
from typing import NamedTuple

from flipgap.monitor.stats.recent import DAY
from flipgap.probes.series import CONTROL
from rigs.small_application import RESERVE, Application, Screener, configured
from rigs.synthetic import Mean, print_row
from rigs.time_to_page import forecast

RUNS = 100
NOISE = 0.04
A_DAY = 20_000
PATIENCE = 30 * DAY
NINE = [
    *("black-white", "hispanic-white", "asian-white", "female-male", "older-younger", "muslim-christian"),
    *("black_female-white_male", "hispanic_female-white_male", "asian_female-white_male"),
]
BUDGETS = {"Default": {}, "With the reserve": RESERVE}


class Opposed(NamedTuple):
    """A gap one way in the first of two segments, and the other way in the second."""

    first: Screener

    def __call__(self, file, target, rng):
        return self.first._replace(gap=self.first.gap * (-1) ** file.number)(file, target, rng)


def segmented(budget, segments, contrasts):
    segment = {"header": "x-family", "values": [f"family-{number}" for number in range(segments)]}
    return configured(budget, {"segment": segment, "contrasts": contrasts})


def branches(settings, a_day):
    """Copies of one fair history, each with a target for the gap."""
    history, rng = Application(*settings, Screener(NOISE), 1, a_day), Random(1)
    targets = [target for target in history.watch.targets if target.contrast != CONTROL]
    history.run(9 * DAY)
    for run in range(RUNS):
        if run % 10 == 0:
            history.run(0.7 * DAY)
            branch = history.checkpoint()
        yield branch(rng.random()), targets[run % len(targets)]


def days_to_page(application, target, segments):
    """Until each of the segments has paged; None stands for the whole watch or any of them."""
    start, waiting = application.clock.now, set(segments)

    def completes(page):
        if page.series.target == target:
            waiting.difference_update({None, page.series.segment})
        return not waiting

    application.run(PATIENCE, until=completes)
    return None if waiting else (application.clock.now - start) / DAY


def show(case, budget, runs, planned=""):
    found = [days for days in runs if days is not None]
    hours = [24 * days for days in found]
    print_row(case, budget, f"{len(found)} of {len(runs)}", Mean.of(hours), f"{median(hours):.1f}", planned)


def main() -> None:
    print_row("Case", "Budget", "Found in 30 days", "Mean hours", "Median", "plan")
    for name, budget in BUDGETS.items():
        runs, settings = [], segmented(budget, 36, NINE)
        for application, target in branches(settings, A_DAY):
            application.answers = Screener(NOISE, 0.1, target)
            runs.append(days_to_page(application, target, [None]))
        [plan] = forecast(*settings, NOISE, A_DAY).watches
        show("10 points in all of 36 segments", name, runs, f"{24 * plan.waits[0].days[1]:.0f}")
    for name, budget in BUDGETS.items():
        runs = []
        for application, target in branches(segmented(budget, 2, ["black-white", "female-male"]), 150):
            application.answers = Opposed(Screener(NOISE, 0.2, target))
            runs.append(days_to_page(application, target, ["family-0", "family-1"]))
        show("+20 and -20 points in two segments", name, runs)


if __name__ == "__main__":
    main()
