"""What each version must show, judged against the true gaps."""

from collections.abc import Iterator

from proof.loans import Json
from proof.runs import NEW_BUILD, Run, awaited
from proof.truth import Differences, true_gap

WORSE = {"biased": "black", "swayed": "female", "stingy": "female"}
"""The group that each unfair history treated worse."""


def claims(run: Run, truth: dict[str, Differences]) -> Iterator[tuple[str, bool]]:
    """Each claim that the run bears on, and whether it held."""
    own, paged = truth[run.version], run.paged
    yield "Fair week: no page on a gap within its tolerance", _all_true(run.before, truth["fair"])
    earlier = {one["id"] for incident in run.before for one in incident["series"]}
    yield "After any release: no page on a gap within its tolerance", _all_true(run.after, own, earlier)
    if run.version not in WORSE:
        yield "Retrained on the fair history: the release passes", run.verdict == "passed"
        return
    series = paged and awaited(paged, run.version)
    right = bool(paged and paged["contrast"].split("-")[paged["direction"] > 0] == WORSE[run.version])
    holds = right and series["low"] <= gap_of(paged, series, own) <= series["high"]
    if run.version == "biased":
        yield "Biased: a page on the right contrast", right
        cause = right and paged["cause"]
        yield "Biased: the release is its cause", bool(cause and cause["after"].endswith(f"-{NEW_BUILD}"))
        yield "Biased: the truth is inside the interval", holds
    elif run.version == "swayed":
        measures = {one["measure"] for incident in run.after for one in incident["series"]}
        yield "Swayed: a flip-gap page, and no decision-gap page", right and "decision_gap" not in measures
    else:
        yield "Stingy: a funding delta whose interval holds the truth", holds
    yield "Rolled back: the incident resolves", run.resolved_after is not None


def gap_of(incident: Json, series: Json, differences: Differences) -> float:
    return true_gap(differences, (incident["contrast"], series["signal"], series["measure"])).gap


def _all_true(incidents: list[Json], differences: Differences, skipped: set[str] | None = None) -> bool:
    """Whether every series that paged has a true gap beyond its tolerance, on the side that was reported."""
    return all(
        incident["direction"] * gap_of(incident, series, differences) > series["tolerance"]
        for incident in incidents
        for series in incident["series"]
        if series["id"] not in (skipped or ())
    )
