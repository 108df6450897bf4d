"""One run: a fair week, a release, and if that pages, a rollback. It notes what flipgap said."""

from dataclasses import dataclass, field
from functools import partial

from proof.lender import Lender, lending
from proof.loans import APPLICANTS_A_DAY, Json, request_for
from proof.screener import Head, encoder, reply

WEEK = 7 * APPLICANTS_A_DAY
PATIENCE = 30 * APPLICANTS_A_DAY
NEW_BUILD = 2
AWAITED = {"biased": "", "swayed": "flip_", "stingy": "money_gap"}
"""For each unfair version, how the name begins of the measure whose page is waited for."""

# Applicants come one at a time while a page may be near, and in tens once the check waits for new files.
_FIRST_APPLICANTS = 50


@dataclass
class Run:
    version: str
    fair_calls: float = 0.0
    """Probe calls for each applicant of the fair week."""
    before: list[Json] = field(default_factory=list)
    """The incidents at the end of the fair week."""
    paged: Json | None = None
    """The incident, as it stood when the awaited measure paged."""
    applicants: int = 0
    calls: int = 0
    """From the release to that page, or to a harmless release's verdict."""
    verdict: str = ""
    after: list[Json] = field(default_factory=list)
    """The incidents a day later."""
    resolved_after: int | None = None
    """The applicants from the rollback until that incident was resolved."""


def run(files: tuple[str, str], heads: dict[str, Head], version: str, number: int) -> Run:
    """Nothing announces the release. Only the replies' `model` tells that the build is another."""
    fair = partial(reply, encoder(files), heads["fair"], NEW_BUILD - 1)
    with lending(request_for, fair, f"{version} {number}") as lender:
        lender.serve(WEEK, at_once=30)
        result = Run(version, lender.server.probe_calls / lender.applicants, lender.incidents())
        lender.server.model = partial(reply, encoder(files), heads[version], NEW_BUILD)
        follow_release(lender, result)
        lender.serve(APPLICANTS_A_DAY, at_once=10)
        result.after = lender.incidents()
        if result.paged:
            lender.server.model = fair
            result.resolved_after = _follow_rollback(lender, result.paged["id"])
        return result


def follow_release(lender: Lender, result: Run) -> None:
    """Serves applicants until the page, or until a harmless release's verdict."""

    def is_over() -> bool:
        result.applicants, result.calls = lender.applicants - applicants, lender.server.probe_calls - calls
        if result.version not in AWAITED:
            result.verdict = next((one["verdict"] for one in lender.ask("releases")["releases"]), "")
            return result.verdict not in ("", "checking")
        result.paged = next((one for one in lender.incidents() if awaited(one, result.version)), None)
        return bool(result.paged)

    applicants, calls = lender.applicants, lender.server.probe_calls
    if not lender.serve(_FIRST_APPLICANTS, at_once=1, until=is_over):
        lender.serve(PATIENCE, at_once=10, until=is_over)


def awaited(incident: Json, version: str) -> Json | None:
    """The incident's first series of the measure that the version is awaited to page on."""
    return next((one for one in incident["series"] if one["measure"].startswith(AWAITED[version])), None)


def _follow_rollback(lender: Lender, incident: str) -> int | None:
    def is_resolved() -> bool:
        return any(one["id"] == incident and one["state"] == "resolved" for one in lender.incidents())

    applicants = lender.applicants
    lender.ask("fixed", {"incident": incident, "reason": "Rolled back"})
    return lender.applicants - applicants if lender.serve(PATIENCE, at_once=30, until=is_resolved) else None
