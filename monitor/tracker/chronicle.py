"""The fold's side that people read: it turns what happens to series into incidents, events and daily sums."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf

from flipgap.exporters.model.incident import IncidentView
from flipgap.exporters.model.release import ReleaseView
from flipgap.exporters.model.snapshot import SeriesView
from flipgap.exporters.model.timeline import TimelineEvent
from flipgap.exporters.model.triage import most_urgent_first
from flipgap.monitor.stats.alarm import Firing
from flipgap.monitor.stats.gap_size import Sums
from flipgap.monitor.tracker.entry import Action, Heartbeat, OutcomeCounts
from flipgap.monitor.tracker.history import OTHER_VERSIONS, History, OpenPage, token
from flipgap.monitor.tracker.incident import IncidentLog
from flipgap.monitor.tracker.incident_view import incident_view
from flipgap.monitor.tracker.incidents import Incidents, action_events, release_event, split
from flipgap.monitor.tracker.recent_outcomes import RecentOutcomes
from flipgap.monitor.tracker.series import ALARMS, Acceptance, AlarmEvent, Series
from flipgap.monitor.tracker.sizes import gap_size
from flipgap.monitor.tracker.uptime import Uptime
from flipgap.monitor.tracker.watch import WatchState, with_prompt
from flipgap.probes.definition import same
from flipgap.probes.observations import Observation
from flipgap.probes.record import ProbeRecord
from flipgap.probes.series import SeriesKey, SeriesSpec


@dataclass(slots=True)
class ChronicleState:
    """What a checkpoint holds of the chronicle: see checkpoint.py before changing a field."""

    page: OpenPage = field(default_factory=OpenPage)
    incidents: IncidentLog = field(default_factory=IncidentLog)
    uptime: Uptime = field(default_factory=Uptime)
    now: float = 0.0
    """The latest entry's time."""
    expired: list[tuple[str, Acceptance]] = field(default_factory=list)
    """Acceptances whose end has been told, and which a series of that watch still holds."""
    releases: dict[str, str] = field(default_factory=dict)
    """By watch: the id of the latest release that has been told."""
    outcomes: RecentOutcomes = field(default_factory=RecentOutcomes)


class Chronicle:
    """Follows the tracker's series and watches. It changes them only to extend an incident's acceptance."""

    def __init__(self, state: ChronicleState) -> None:
        self.state = state
        self.series: Mapping[SeriesKey, Series] = {}
        self._watches: Mapping[str, WatchState] = {}
        self._of_watch: Mapping[str, Sequence[Series]] = {}
        self._specs: dict[SeriesKey, SeriesSpec] = {}
        self._tokens: dict[SeriesKey, str] = {}
        self._next_expiry = inf
        self.history = History(state.page, self._standing)
        self.incidents = Incidents(state.incidents, self)

    def stored(self) -> ChronicleState:
        return replace(self.state, page=self.history.page)

    def before_edit(self, specs: Sequence[SeriesSpec], at: float) -> None:
        """Closes the books on the series that these specs will remove or restart."""
        wanted = {spec.key: spec for spec in specs}
        leaving = {
            key: old
            for key, old in self._specs.items()
            if key not in wanted or not same(old.definition, wanted[key].definition)
        }
        edits = dict(_edits(self._specs, wanted, leaving)) if self._specs and at else {}
        if edits:
            self.advance(at)
        for watch, note in edits.items():
            self.tell(TimelineEvent(at, "configured", watch, note=note))
        if self.history.page.day:
            renamed = (old for key, old in self._specs.items() if key in leaving or old != wanted[key])
            self.history.retire(renamed)
        self.incidents.drop(leaving, at or self.state.now)

    def follow(
        self,
        series: Mapping[SeriesKey, Series],
        watches: Mapping[str, WatchState],
        of_watch: Mapping[str, Sequence[Series]],
    ) -> None:
        """Takes up the series of a new configuration, a new segment or a checkpoint."""
        self.series, self._watches, self._of_watch = series, watches, of_watch
        self._specs = {key: one.spec for key, one in series.items()}
        self._tokens = {key: token(one.spec) for key, one in series.items()}

    def after_edit(self, at: float) -> None:
        self.incidents.adopt(at or self.state.now)
        self.look_ahead()

    def advance(self, at: float) -> None:
        """Moves on to an entry's time, before the entry is folded."""
        self.state.now = at
        while self._next_expiry <= at:
            self.history.advance(until := self._next_expiry)
            for (watch, held), covered in self._acceptances().items():
                if held.until == until and (watch, held) not in self.state.expired:
                    self.state.expired.append((watch, held))
                    event = TimelineEvent(until, "expired", watch, held.incident, note=held.reason)
                    for part in split(event, covered, self.state.incidents.open):
                        self.tell(part)
            self.incidents.tidy(until)
            self.look_ahead()
        self.history.advance(at)

    def probed(self, record: ProbeRecord, observed: Iterable[tuple[Series, Observation]] = ()) -> None:
        self.advance(record.dispatched_at)
        self.count(record, observed)

    def count(self, record: ProbeRecord, observed: Iterable[tuple[Series, Observation]]) -> None:
        watch, tokens = self._watches.get(record.watch), self._tokens
        version = with_prompt(record.version, watch.prompt) if watch else record.version
        if record.predates_release:
            version = OTHER_VERSIONS
        self.history.add(record, version, [(tokens[seen.series], seen) for _, seen in observed])

    def decided(self, counts: OutcomeCounts) -> None:
        self.advance(counts.at)
        self.state.outcomes.take(counts, self.history)

    def alarms_changed(
        self, series: Series, before: Sequence[Firing | None], at: float, events: list[AlarmEvent]
    ) -> list[AlarmEvent]:
        """Takes in what an observation did to a series' alarms. Gives the events that still hold."""
        for name, was in zip(ALARMS, before, strict=True):
            if series.alarm(name).firing and not was and (cover := self.incidents.fired(series, name, at)):
                key = series.spec.key
                events = [one for one in events if not (one.series == key and one.firing)]
                series.accept(cover)
                self.incidents.accepted(key, cover.until)
        if any(was and not series.alarm(name).firing for name, was in zip(ALARMS, before, strict=True)):
            self.incidents.recovered(series, at)
        self.look_ahead()
        return events

    def follow_releases(self, watch: str, by: str = "") -> None:
        """Tells of a watch's latest release, if it is a new one."""
        latest = self._watches[watch].releases.latest if watch in self._watches else None
        if latest and latest.id != self.state.releases.get(watch):
            self.state.releases[watch] = latest.id
            release = self.releases(watch)[-1]
            self.tell(replace(release_event(release), by=by))
            self.incidents.release_found(release)

    def version_changed(self, watch: WatchState) -> None:
        change = watch.changes[-1]
        self.tell(TimelineEvent(change.at, "version", watch.name, before=change.before, after=change.after))

    def heard(self, beat: Heartbeat) -> None:
        self.advance(beat.at)
        for event in self.state.uptime.take(beat, self._pauses(), self.history):
            self.tell(event)

    def before_action(self, action: Action) -> list[SeriesKey]:
        """Gives the series that an action reaches."""
        self.advance(action.at)
        self.state.uptime.count_time(action.at, self._pauses(), self.history)
        named = dict.fromkeys([*action.series, *self.incidents.series_of(action)])
        return [key for key in named if key in self.series]

    def acted(self, action: Action, keys: Sequence[SeriesKey]) -> None:
        """Takes in an action, after its series have."""
        for event in action_events(action, keys, self.state.incidents.open):
            self.tell(event)
        self.incidents.acted(action, keys)
        self.look_ahead()

    def tell(self, event: TimelineEvent) -> None:
        """Adds an event to the history, and to the open incidents that it concerns."""
        self.history.tell(event)
        for incident in self.state.incidents.open:
            whole_watch = not (event.incident or event.series) and incident.watch == event.watch
            if incident.id == event.incident or (
                whole_watch and (event.until or event.at) >= incident.onset_at
            ):
                incident.remember(event)

    def releases(self, watch: str) -> list[ReleaseView]:
        found = self._watches[watch].releases.found if watch in self._watches else []
        return [replace(release.view(self._of_watch[watch]), gaps=()) for release in found]

    def since_release(self, series: Series) -> Sums | None:
        """The series' pairs since its watch's latest release."""
        latest = self._watches[series.spec.key.watch].releases.latest
        gap = latest.gaps.get(series.spec.key.id) if latest else None
        return Sums(gap.n, gap.total, gap.squares) if gap else None

    def requests(self, watch: str, at: float) -> float | None:
        """The real requests before a time, less those that revealed a release found at that time."""
        seen, release = self.state.uptime.requests(watch, at), self._watches[watch].releases.before(at)
        return max(seen - release.signs[0].captures, 0) if seen and release and release.at == at else seen

    def views(self, now: float, live: Heartbeat | None = None) -> tuple[IncidentView, ...]:
        """The open incidents, most urgent first, and then the latest closed ones."""
        log = self.state.incidents
        return (*most_urgent_first(self._open_views(now, live)), *reversed(log.closed))

    def with_sizes(self, views: Iterable[SeriesView]) -> Iterator[SeriesView]:
        """Series' views, with the incident and the size of those that are in one."""
        held = {member.key: one for one in self.state.incidents.open for member in one.members}
        for view in views:
            if view.state in ("firing", "accepted") and (incident := held.get(key := SeriesKey.of(view))):
                yield replace(view, incident=incident.id, size=gap_size(self.series[key], incident.side))
            else:
                yield view

    def _open_views(self, now: float, live: Heartbeat | None = None) -> list[IncidentView]:
        incidents = self.state.incidents.open
        releases = {watch: self.releases(watch) for watch in {one.watch for one in incidents}}
        seen = {watch: self.state.uptime.requests(watch, now, live) for watch in releases}
        return [
            incident_view(one, self.series, releases[one.watch], seen[one.watch], now) for one in incidents
        ]

    def _standing(self, at: float) -> tuple[list[IncidentView], list[TimelineEvent], Iterable[SeriesSpec]]:
        """What stood at a time. Only format 1's records come before what the series already hold."""
        accepted = [
            held.event(watch, covered)
            for (watch, held), covered in self._acceptances().items()
            if held.at <= at < held.until
        ]
        return [one for one in self._open_views(at) if one.fired_at <= at], accepted, self._specs.values()

    def _acceptances(self) -> dict[tuple[str, Acceptance], tuple[str, ...]]:
        """Each acceptance that a series or an incident holds, by watch, with the ids that it covers."""
        covered: dict[tuple[str, Acceptance], tuple[str, ...]] = {
            (one.watch, one.cover): () for one in self.state.incidents.open if one.cover
        }
        for key, series in self.series.items():
            if held := series.acceptance:
                covered[key.watch, held] = (*covered.get((key.watch, held), ()), key.id)
        return covered

    def look_ahead(self) -> None:
        """Finds when the next acceptance ends."""
        held = self._acceptances()
        self.state.expired = [one for one in self.state.expired if one in held]
        ends = [one[1].until for one in held if one not in self.state.expired]
        self._next_expiry = min([*ends, *self.incidents.holds()], default=inf)

    def _pauses(self) -> dict[str, bool]:
        return {name: watch.paused for name, watch in self._watches.items()}


def _edits(
    old: Mapping[SeriesKey, SeriesSpec], new: Mapping[SeriesKey, SeriesSpec], leaving: Iterable[SeriesKey]
) -> Iterator[tuple[str, str]]:
    """For each watch whose series an edit changes, what it does to them."""
    done: dict[str, dict[str, int]] = {}
    fates = {key: "restarted" if key in new else "removed" for key in leaving}
    for key, spec in new.items():
        if key not in old:
            fates[key] = "added"
        elif old[key].tolerance != spec.tolerance:
            fates.setdefault(key, "given another tolerance")
    for key, fate in fates.items():
        counts = done.setdefault(key.watch, {})
        counts[fate] = counts.get(fate, 0) + 1
    for watch, counts in done.items():
        yield watch, ", ".join(f"{count:,} series {fate}" for fate, count in counts.items())
