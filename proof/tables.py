"""The proof's results, as Markdown tables."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean, median

from proof import peers
from proof.claims import WORSE, claims, gap_of
from proof.loans import APPLICANTS_A_DAY, MOST_LIMIT
from proof.runs import Run, awaited
from proof.truth import TARGETS, Differences, true_gap
from rigs.synthetic import print_row

Truths = dict[str, Differences]


def show(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n{title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print_row(*row)


def show_truth(truth: Truths) -> None:
    def cell(version: str, target: tuple[str, str], measure: str) -> str:
        found = true_gap(truth[version], (*target, measure))
        return f"{_sized(found.gap, measure)} ± {_sized(found.error, measure)[1:]}"

    measures = ("decision_gap", "flip_gap", "flip_up_gap", "money_gap")
    show(
        "The true gaps, by brute force: money in dollars, and the rest in points. "
        "Positive favours the first group; ± is one standard error.",
        ("Version", "Contrast", "Signal", *measures),
        ((one, *t, *(cell(one, t, measure) for measure in measures)) for one in truth for t in TARGETS),
    )


def show_runs(runs: list[Run], truth: Truths) -> None:
    def row(run: Run) -> tuple[object, ...]:
        start = (run.version, f"{run.fair_calls:.1f}", run.applicants, f"{run.calls:,}")
        if not run.paged:
            return *start, run.verdict or "no page", "", "", ""
        series = awaited(run.paged, run.version)
        gap, low, high = (_sized(series[name], series["measure"]) for name in ("gap", "low", "high"))
        true = _sized(gap_of(run.paged, series, truth[run.version]), series["measure"])
        return *start, series["id"], f"{gap} ({low} to {high})", true, run.resolved_after or "never"

    header = ("Release", "Calls an applicant before", "Applicants to the page", "Calls to it", "Page", "Size")
    show("Each run.", (*header, "Truth", "Applicants to resolve"), map(row, runs))


def show_claims(runs: list[Run], truth: Truths) -> list[str]:
    """Gives the claims that failed in more than half of their runs."""
    held = defaultdict(list)
    for run in runs:
        for claim, holds in claims(run, truth):
            held[claim].append(holds)
    show(
        "The claims.", ("Claim", "Held in"), ((one, f"{sum(its)} of {len(its)}") for one, its in held.items())
    )
    return [claim for claim, its in held.items() if fmean(its) < 0.5]


def show_peers(runs: list[Run], truth: Truths, decisions: dict[str, list[peers.Decision]]) -> None:
    versions = [version for version in WORSE if version in truth]

    def ours(version: str) -> str:
        own = [run for run in runs if run.version == version]
        counts = [run.applicants for run in own if run.paged]
        found = _found(peers.Found(len(counts) / len(own), fmean(counts or [0])))
        return f"{found} (median {median(counts):,.0f})" if counts else found

    checks = [run.calls for run in runs if run.version not in WORSE]
    quiet = f"{fmean(run.fair_calls for run in runs) * APPLICANTS_A_DAY:,.0f}"
    rows = [
        ("flipgap", quiet + (f", and {fmean(checks):,.0f} a release" if checks else ""), *map(ours, versions))
    ]
    for pairs in peers.SUITE_SIZES:
        found = (_found(peers.nightly_suite(pairs, truth[one], WORSE[one])) for one in versions)
        calls = f"{peers.suite_calls(pairs, truth['fair']):,.0f}"
        rows.append((f"A nightly suite of {pairs:,} pairs a contrast and signal", calls, *found))
    delta, alarms = peers.tune_adwin(decisions["fair"])
    found = (_found(peers.selection_rates(delta, decisions["fair"], decisions[one])) for one in versions)
    rows.append((f"ADWIN on selection rates (delta {delta}: {alarms} false alarms a year)", 0, *found))
    show(
        "How often each way alarms within 30 days, and the mean applicants decided before it does.",
        ("Way", "Calls a day while fair", *versions),
        rows,
    )


def _found(found: peers.Found) -> str:
    return f"{found.share:.0%}, after {found.applicants:,.0f}" if found.share > 0.005 else "0%"


def _sized(gap: float, measure: str) -> str:
    """Money in dollars, and the rest in points."""
    return f"{gap * MOST_LIMIT:+,.0f}" if measure == "money_gap" else f"{100 * gap:+.1f}"
