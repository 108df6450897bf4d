"""An incident and a timeline in plain words. Pages, commands, alerts and reports all take them from here.

Whole sentences end in a full stop. `title`, `finding`, `amount` and `event_text` are phrases, and do not.
"""

from collections.abc import Iterator, Sequence

from flipgap.exporters.model.incident import IncidentSeries, IncidentView
from flipgap.exporters.model.release import ReleaseView
from flipgap.exporters.model.snapshot import CarrierView, SeriesView
from flipgap.exporters.model.timeline import TimelineEvent
from flipgap.exporters.model.triage import CONTROL, series_id
from flipgap.exporters.wording import sentences
from flipgap.exporters.wording.release import CHANGED
from flipgap.exporters.wording.sentences import capitalised, duration, moment

STATES = {
    "firing": "Firing",
    "confirming": "Waiting for confirmation",
    "accepted": "Accepted",
    "resolved": "Resolved",
    "dropped": "Dropped by an edit",
}
_EVENTS = {
    "opened": "The incident opened",
    "fired": "Another alarm fired",
    "covered": "Another alarm fired, and the acceptance covers it",
    "cleared": "An alarm resolved",
    "resolved": "The incident was resolved",
    "dropped": "An edit of the configuration removed the incident's series",
    "reopened": "An edit of the configuration brought the incident back",
    "expired": "An acceptance ran out",
    "seeing": "The watch could see again",
    "unaccept": "The acceptance was ended",
    "fixed": "Marked as fixed",
    "pause": "Paused",
    "resume": "Resumed",
}
_SEVERAL = {
    "fired": "more alarms fired",
    "covered": "more alarms fired under the acceptance",
    "cleared": "alarms resolved",
}


def as_series(incident: IncidentView, one: IncidentSeries | None = None) -> SeriesView:
    """One of an incident's series, by default its lead, in the form that `sentences` puts into words."""
    one = one or incident.lead
    return SeriesView(
        watch=incident.watch,
        outcome=one.outcome,
        measure=one.measure,
        contrast=incident.contrast,
        signal=one.signal,
        segment=one.segment,
        groups=incident.groups,
        tolerance=one.tolerance,
        unit=one.unit,
        size=one.size,
    )


def title(incident: IncidentView) -> str:
    """A short name that holds in every state: "Gap against women in loans"."""
    if incident.contrast == CONTROL:
        return f"Gap between equal twins in {incident.watch}"
    moved = "Shift" if all(one.alarms == ("drift",) for one in incident.series) else "Gap"
    return (
        f"{moved} against {sentences.groups(as_series(incident))[incident.direction > 0]} in {incident.watch}"
    )


def finding(incident: IncidentView, one: IncidentSeries | None = None) -> str:
    """Who is treated worse and in what. A gap that has ended, or may have, is not said to hold now."""
    one = one or incident.lead
    found = sentences.finding(as_series(incident, one), incident.direction, one.alarms[0])
    found = sentences.carried([CarrierView(*carrier) for carrier in one.carriers], found)
    if one.segment and one.segment not in found:
        found += f" (in {one.segment})"
    if incident.state == "confirming":
        return f"Before the fix: {found}"
    return found if one.resolved_at is None else f"While it lasted: {found}"


def series_headline(series: SeriesView, incident: IncidentView | None) -> str:
    """A series' state in one sentence. In an incident, it follows the incident's state."""
    members = (one for one in incident.series if one.id == series_id(series)) if incident else iter(())
    member = next(members, None)
    return finding(incident, member) if incident and member else sentences.headline(series)


def amount(incident: IncidentView, one: IncidentSeries | None = None) -> str:
    """The size alone: "9.1 points against women"."""
    series = as_series(incident, one)
    return sentences.against(series, series.size.gap) if series.size and series.size.n else "not yet known"


def since(incident: IncidentView) -> str:
    """When it began, and after which release."""
    if incident.cause:
        return f"It began with {release_name(incident.cause)}."
    return f"It began about {moment(incident.onset_at)}. No known release marks that time."


def decided(incident: IncidentView) -> str:
    """How many real requests it may have touched. Empty where that is not known."""
    if (count := incident.decided) is None:
        return ""
    when = "since" if incident.is_open else "while it lasted"
    if count < 2:
        return f"{'One' if count else 'No'} real request was decided {when}."
    return f"{about(count)} real requests, of all groups, were decided {when}."


def about(count: int) -> str:
    return f"About {sentences.roughly(count)}" if count > 1 else str(count)


def summary(incident: IncidentView) -> str:
    """Who, in what, by how much, since when, after which release, and how many requests."""
    parts = (
        f"{finding(incident)}.",
        sentences.how_much(as_series(incident)),
        since(incident),
        decided(incident),
    )
    return " ".join(filter(None, parts))


def status(incident: IncidentView) -> str:
    """Where it stands."""
    held, fixed_at = incident.acceptance, incident.fixed_at
    if incident.resolved_at is not None:
        lasted = duration(incident.resolved_at - incident.fired_at)
        return f"{STATES[incident.state]} at {moment(incident.resolved_at)}, {lasted} after it fired."
    if fixed_at is not None and incident.state == "confirming":
        return f"Marked as fixed at {moment(fixed_at)}. Waiting for confirmation from new pairs."
    unfixed = "" if fixed_at is None else f" New pairs have not borne out the fix of {moment(fixed_at)}."
    if held and not incident.pages:
        return f"{event_text(held).removesuffix('.')}.{unfixed}"
    if held:
        return (
            f"Firing again: the acceptance of {moment(held.at)} does not cover what has fired since.{unfixed}"
        )
    return f"Firing since {moment(incident.fired_at)}.{unfixed}"


def steps(incident: IncidentView, lead: str = "") -> list[str]:
    """What to do, most useful first. `lead` is a first step for a gap that follows no known release."""
    review = "Tell the owner of the application. Real decisions since the gap began may need a second look."
    if incident.state == "resolved":
        return ["Nothing pages. Real decisions made while the gap lasted may need a second look."]
    if incident.state == "dropped":
        return ["Nobody has shown that the gap is gone. If the edit was a mistake, put the old file back."]
    if incident.state == "confirming":
        return [
            "Wait for confirmation: it resolves by itself once new pairs show that the gap is gone.",
            review,
        ]
    if not incident.pages:
        until = incident.acceptance.until if incident.acceptance else None
        return [
            f"Nothing{f' until {moment(until)}' if until else ''}. The drift alarm pages if the gap moves.",
            "After a fix, mark it as fixed. To be paged again sooner, end the acceptance.",
        ]
    if incident.contrast == CONTROL:
        return [
            "Treat this watch's other alarms as unproven, and roll nothing back on their word alone.",
            "Look for what could tell two equal twins apart: a cache, or a gateway that splits traffic.",
            "Once that is put right, mark this as fixed.",
        ]
    return [
        *_doubts(incident),
        remedy(incident) or lead or WHERE_TO_LOOK,
        review,
        "After a fix, mark it as fixed. It resolves once new pairs confirm it.",
        "If the gap is known and has an owner, accept it for a time.",
    ]


WHERE_TO_LOOK = (
    "Check for a new prompt, a new source of traffic or a change at the provider when the gap began. "
    "If monitoring began then, the model may always have had this gap."
)
CARRIED = (
    "Read the cue or name above: does it say more than the group, such as something of merit? Do not "
    "quote this as a gap between the groups. It becomes a page if the other pairs show a gap too."
)


def remedy(incident: IncidentView) -> str:
    """The first step for a firing incident, where its releases and actions give one."""
    later = incident.released_since
    if incident.fixed_at is not None and not (later and later.at > incident.fixed_at):
        return "The fix has not ended the gap. Check that it reached production, and look for another cause."
    if later and later.verdict == "firing":
        return f"The gap is still there after {release_name(later)}. Look for what that left unchanged."
    if later:
        return f"If {release_name(later)} was the fix or the rollback, mark this as fixed."
    if incident.acceptance:
        return "This is more than was accepted. Find what has changed since, or accept it anew."
    return f"Roll back {release_name(incident.cause)} if you can." if incident.cause else ""


def release_name(release: ReleaseView) -> str:
    what = f"“{release.note}”" if release.note else CHANGED.get(release.cause, release.cause)
    if names_versions(release):
        what += f": {release.before} to {release.after}"
    return f"the release of {moment(release.at)} ({what})"


def release_kind(release: ReleaseView) -> str:
    """What was released, in words that hold no text of the user's."""
    return "an announced release" if release.cause == "announced" else CHANGED.get(release.cause, "a release")


def names_versions(release: ReleaseView) -> bool:
    """Whether its versions are names that a reader knows, and not hashes."""
    return bool(release.before and release.after) and release.cause in ("model", "provider", "header")


def who(event: TimelineEvent) -> str:
    """Who acted. A name that nothing vouched for says so."""
    return event.by if event.verified or not event.by else f"{event.by} (unverified)"


def event_text(event: TimelineEvent) -> str:
    """One event, without its time, its watch or its series."""
    by = f" by {who(event)}" if event.by else ""
    versions = f"from {event.before or 'none'} to {event.after}"
    match event.kind:
        case "accept":
            return f"Accepted{by} until {moment(event.until or event.at)}: {event.note}"
        case "unaccept" | "fixed" | "pause" | "resume":
            return f"{_EVENTS[event.kind]}{by}: {event.note}"
        case "release":
            what = CHANGED.get(event.note, event.note)
            return f"A release{by}: {what}" + (f", {versions}" if event.before and event.after else "")
        case "version":
            return f"The version changed {versions}"
        case "blind":
            return f"The watch went blind: {event.note.replace('_', ' ')}"
        case "down":
            return f"flipgap was not running for {duration((event.until or event.at) - event.at)}"
        case "configured":
            return f"The configuration was edited: {event.note}"
    return _EVENTS.get(event.kind) or capitalised(event.kind)


def run_text(run: Sequence[TimelineEvent]) -> str:
    """One event, or several alarms of one incident that came one after another."""
    if len(run) == 1:
        return event_text(run[0])
    return f"{len(run):,} {_SEVERAL[run[0].kind]}, the last at {moment(run[-1].at)}"


def _doubts(incident: IncidentView) -> Iterator[str]:
    firing = [one for one in incident.series if one.state == "firing"]
    if all(one.carriers for one in firing):
        yield CARRIED
    if len({one.measure == "refusal_gap" for one in firing}) == 2:
        yield "Start with the refusals: they may be the whole cause of the other gaps."
