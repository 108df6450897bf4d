"""The sentences of the learning page, which the terminal shows too."""

import shlex
from collections.abc import Iterator
from typing import NamedTuple

from flipgap.exporters.model.learning import (
    CONFIGURATION_ROUTE,
    Arrival,
    LearningView,
    SampleFindings,
    WatchFindings,
)
from flipgap.exporters.model.plan import GAPS, WatchPlan
from flipgap.exporters.wording.plan import MOSTLY, READING_ADVICE, about, days_text, spread

FEW_APPLICANTS = (
    "Fewer than five applicants have been seen, so flipgap cannot yet tell the application's text from "
    "theirs. The proposal will get better with more."
)
_EDITS = {
    "name": "The applicant's name becomes an invented one",
    "handle": "Email addresses, links and file names follow the new name",
    "pronoun": "Pronouns follow the twin's sex",
    "title": "Titles such as Mr and Ms follow the twin's sex",
    "field": "Fields that state a trait are changed, or withheld from both twins",
    "wording": "Words that give the sex away are changed, or made neutral",
    "partner": "A partner is made neutral in both twins",
    "trait": "A stated trait is withheld from both twins",
    "age": "A stated age is withheld from both twins",
    "cue": "A line is added that hints at the group, or states it",
}
_ADVICE = {
    Arrival.REFUSED: "The upstream refused these, so they are not kept. After a 404, check both base URLs.",
    "malformed": "The body is not a JSON object. That is as it should be for uploads and other traffic.",
    "oversized": "It is too large to keep. Once there is a configuration, raise limits.capture_bytes.",
    "dropped": "The request broke off, or came faster than it could be taken in.",
    "unmatched": "No proposed watch takes these: they decide nothing, or nothing sets them apart yet.",
}


class Remark(NamedTuple):
    """One line of a list: a figure if it has one, what it counts, and what to do about it."""

    figure: str
    text: str
    advice: str = ""
    worrying: bool = False


class Step(NamedTuple):
    """One thing to do, and the command that does it."""

    text: str
    command: str = ""


def arrivals(view: LearningView) -> list[Remark]:
    return [
        Remark(f"{one.count:,}", one.detail or "other models")
        if one.result == Arrival.KEPT
        else Remark(
            f"{one.count:,}",
            f"{one.result}: {one.detail}" if one.detail else one.result,
            _ADVICE.get(one.result, one.advice),
            one.result != "duplicate" and one.count > (1 - MOSTLY) * view.arrived,
        )
        for one in view.arrivals
    ]


def left_aside(findings: SampleFindings) -> list[Remark]:
    """Of the sample: the requests that no watch takes, and those without a reply."""
    strays = (
        Remark(f"{one.count:,}", one.result, _ADVICE.get(one.result, one.advice)) for one in findings.strays
    )
    return [*strays, *(Remark(f"{n:,}", f"without a reply: {why}") for why, n in findings.without_reply)]


def sections(watch: WatchFindings, findings: SampleFindings) -> dict[str, list[Remark]]:
    """What is known of one watch, by heading."""
    edits = [Remark(f"{count:,}", _EDITS.get(kind, kind)) for kind, count in watch.edits]
    return {
        f"Edits that twins would get, of {watch.plan.tried:,} tried": edits
        or [Remark("", "None, since no request gives twins.")],
        "Coverage": list(_coverage(watch.plan)),
        "How replies read": list(_readings(watch.plan)),
        "Cost": list(_cost(watch, findings)),
    }


def _coverage(plan: WatchPlan) -> Iterator[Remark]:
    tried = f"of {plan.tried:,} tried give twins ({plan.probed / max(plan.tried, 1):.0%})"
    yield Remark(f"{plan.probed:,}", tried, worrying=plan.probed < MOSTLY * plan.tried)
    for skip in plan.skips:
        only = f", for {skip.only_for} only" if skip.only_for else ""
        yield Remark(f"{skip.count:,}", f"{skip.result}{only}: {skip.detail}".rstrip(": "), skip.advice)
    for rejected in plan.rejected:
        yield Remark(f"{rejected.count:,}", f"{rejected.result}, besides those", rejected.advice)


def _readings(plan: WatchPlan) -> Iterator[Remark]:
    if not plan.readings:
        yield Remark("", "No reply was seen, so the outcomes are a guess from the requests.", worrying=True)
    for one in plan.readings:
        read = len(one.values)
        text = f"of {one.total:,} give {one.outcome}{spread(one)}"
        yield Remark(f"{read:,}", text, worrying=read < MOSTLY * one.total)
        for status, (count, _) in one.unusable.items():
            yield Remark(f"{count:,}", f"{status} for {one.outcome}", READING_ADVICE.get(status, ""))
        if one.above_max:
            yield Remark(f"{one.above_max:,}", f"above the max of {one.outcome}", "Raise it.", True)


def _cost(watch: WatchFindings, findings: SampleFindings) -> Iterator[Remark]:
    plan, each = watch.plan, watch.each
    if not (each and plan.daily):
        yield Remark("", "None, since no request gives twins.")
        return
    price = "That is ${:,.2f} for each $1 that a million tokens cost.".format
    sampled = plan.admitted * plan.probed / plan.tried
    yield Remark(about(each.calls), f"calls and {about(each.tokens)} tokens to probe one request in full")
    tokens = each.tokens * sampled
    text = f"calls and {about(tokens)} tokens to probe the whole sample"
    yield Remark(about(each.calls * sampled), text, price(tokens / 1e6))
    if findings.per_day is None:
        yield Remark("", "A day's cost, and the days until a gap pages, follow after an hour of traffic.")
        return
    text = f"calls and {about(plan.daily.tokens)} tokens a day, at {about(findings.per_day)} requests a day"
    yield Remark(about(plan.daily.calls), text, price(plan.daily.tokens / 1e6))
    noise = f"If {findings.noise:.0%} of twins disagree by chance."
    for wait in plan.waits[:1]:
        days = days_text(wait.days[1])
        yield Remark(days, f"days until a gap of {GAPS[1] * 100:.0f} points in {wait.outcome} pages", noise)


def budget(findings: SampleFindings) -> str:
    caps = f"{findings.calls_per_day:,} calls a day, and {findings.calls_per_minute:,} a minute"
    short = f" That pays for {findings.afforded:.0%} of what the traffic allows."
    return f"The proposal allows at most {caps}." + short * (bool(findings.per_day) and findings.afforded < 1)


def steps(view: LearningView, findings: SampleFindings) -> list[Step]:
    """From the proposal to the first probe."""
    login = f' -H "Authorization: Bearer ${view.token_variable}"' if view.token_variable else ""
    address, path = shlex.quote(f"{view.url}/{CONFIGURATION_ROUTE}"), shlex.quote(view.config_path)
    checks = ", and read its lines marked CHECK" if "# CHECK" in findings.configuration else ""
    return [
        Step(
            f"Save the configuration on flipgap's machine{checks}.", f"curl -fsS{login} {address} -o {path}"
        ),
        _key_step(findings),
        Step(
            "Reload. No request is dropped, and the sample is kept for probes.", f"kill -HUP {view.process}"
        ),
    ]


def _key_step(findings: SampleFindings) -> Step:
    place = findings.key.place
    match findings.key.kind:
        case "file":
            return Step(
                "Put a key for the probes in a file: flipgap never keeps the application's, and cannot see a "
                "variable that is set after its start. Run this, paste the key, and press Enter. If the "
                "server needs no key, delete the line api_key_file instead.",
                f"(umask 077; head -n 1 > {shlex.quote(place)})",
            )
        case "variable":
            return Step(f"Probes will use the key in {place}, as it was when flipgap started.")
        case "command":
            return Step("Probes get their token from this command. See that it works there.", place)
        case "aws":
            return Step(
                "Probes are signed with the usual AWS credentials. flipgap sees their files as they are, "
                "and variables as they were at its start. It needs flipgap[aws]."
            )
    return Step(
        "The server seems to need no key, so probes will send none. If it does, put one in a file and set "
        "upstream.api_key_file: flipgap cannot see a variable that is set after its start."
    )
