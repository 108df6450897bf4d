"""False pages with the reserve, a release every week and four segments, where every series is fair.

A tolerance of 0 is the worst case. Few years can be simulated, so the second row allows more pages.
"""

from flipgap.monitor.stats.recent import DAY
from rigs.small_application import DECISION, RESERVE, Application, Screener, configured
from rigs.synthetic import print_row

SEGMENTS = ("car", "home", "card", "business")
YEARS_BY_BUDGET = {1: 3, 500: 1}


def main() -> None:
    watch = {
        "segment": {"header": "x-product", "values": list(SEGMENTS)},
        "outcomes": [DECISION | {"tolerance": 0}],
    }
    print_row("False pages allowed a year", "Years", "Pairs", "False pages")
    for allowed, years in YEARS_BY_BUDGET.items():
        settings = configured(RESERVE, watch, alerting={"false_pages_per_year": allowed})
        application = Application(*settings, Screener(0.1), seed=allowed)
        application.run(years * 365.25 * DAY)
        print_row(allowed, years, f"{application.fed.total():,}", len(application.pages))


if __name__ == "__main__":
    main()
