"""The tracker, which folds the ledger's entries into the state of every series and watch."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from math import isfinite

from flipgap.exporters.model.impact import ImpactTable
from flipgap.exporters.model.incident import IncidentView
from flipgap.exporters.model.snapshot import (
    BlindWatch,
    ChangeView,
    DroppedAlarm,
    HistoryPoint,
    SeriesView,
    WatchView,
)
from flipgap.monitor.stats.ranges import check_difference, check_threshold
from flipgap.monitor.tracker.checkpoint import Stored, dump, load
from flipgap.monitor.tracker.chronicle import Chronicle, ChronicleState
from flipgap.monitor.tracker.definitions import Definitions
from flipgap.monitor.tracker.entry import Action, Entry, Heartbeat, OutcomeCounts, Release
from flipgap.monitor.tracker.holdings import Holding, dropped_alarms, holdings
from flipgap.monitor.tracker.recall import Recall
from flipgap.monitor.tracker.series import Acceptance, AlarmEvent, Series
from flipgap.monitor.tracker.shelf import Shelf
from flipgap.monitor.tracker.tags import tags_of
from flipgap.monitor.tracker.target import (
    CONTEXT_ODDS,
    RELEASE_ODDS,
    Candidate,
    Priority,
    Visits,
    excuse_pressed,
    note_probe,
    prior_in_reserve,
    priority,
)
from flipgap.monitor.tracker.view import Viewer
from flipgap.monitor.tracker.watch import WatchState
from flipgap.probes.definition import changed_keys, same
from flipgap.probes.measures import REFUSAL_GAP
from flipgap.probes.observations import Observation, observations
from flipgap.probes.record import ProbeRecord
from flipgap.probes.series import SeriesKey, SeriesSpec, with_segments

_ByTarget = dict[Candidate, list[tuple[Series, Observation]]]


class Tracker:
    """A pure fold over the ledger: the same entries in the same order always give the same state.

    Times label events, end acceptances and mark a series as stale. No alarm's evidence depends on them.
    """

    def __init__(self, specs: Sequence[SeriesSpec], threshold: float, stale_after: float) -> None:
        self._rounds = 0.0
        """The probes that each target would have had, had they all taken turns."""
        self._series: dict[SeriesKey, Series] = {}
        self._watches: dict[str, WatchState] = {}
        self._visits: dict[Candidate, Visits] = {}
        self._shelf = Shelf()
        self._chronicle = Chronicle(ChronicleState())
        self.recall: Recall | None = None
        """After a checkpoint of format 1, which had no history: give this its kept entries first."""
        self.since = 0.0
        """When this state began from nothing. Whoever begins it sets this, and checkpoints keep it."""
        self.configure(specs, threshold, stale_after)

    def configure(
        self, specs: Sequence[SeriesSpec], threshold: float, stale_after: float, at: float = 0.0
    ) -> None:
        """Set the series to track, as of the time `at`. `stale_after` is in seconds.

        A series keeps its state while it keeps its definition. Otherwise it goes on the shelf, from which a
        later configuration may take it back.
        """
        check_threshold(threshold)
        self._specs, self._threshold, self._stale_after = tuple(specs), threshold, stale_after
        held = [*self._series, *(item.series.spec.key for item in self._shelf.items)]
        specs = with_segments(specs, {(key.watch, key.segment) for key in held})
        self._chronicle.before_edit(specs, at)
        self._exchange_series(specs, at)
        self._definitions = Definitions()
        self._index(specs)
        self._chronicle.after_edit(at)

    def _exchange_series(self, specs: Sequence[SeriesSpec], at: float) -> None:
        old = self._series
        kept = {
            spec.key: old[spec.key]
            for spec in specs
            if spec.key in old and same(old[spec.key].spec.definition, spec.definition)
        }
        leaving = [series for key, series in old.items() if key not in kept]
        self._shelf.expire(at)
        kept |= {one.spec.key: one for one in self._shelf.take(s for s in specs if s.key not in kept)}
        self._shelf.put(leaving, at)
        self._series = {
            spec.key: kept.get(spec.key) or Series(spec, redefined=spec.key in old) for spec in specs
        }
        edits = {
            (spec.key.watch, spec.key.outcome): changed_keys(spec.definition, new.spec.definition)
            for spec in (series.spec for series in leaving if series.observations)
            if (new := self._series.get(spec.key))
        }
        for (watch, outcome), keys in edits.items():
            self._watches[watch].note(ChangeView(at, "redefined", note=f"{', '.join(keys)} of {outcome}"))

    def _index(self, specs: Sequence[SeriesSpec]) -> None:
        # A shelved series' watch and visits stay too, so that its pause and its version come back with it.
        keys = [*self._series, *(item.series.spec.key for item in self._shelf.items)]
        self._watches = {key.watch: self._watches.get(key.watch) or WatchState(key.watch) for key in keys}
        self._watched = {key.watch: self._watches[key.watch] for key in self._series}
        self._members: dict[Candidate, list[Series]] = {}
        for spec in specs:
            self._series[spec.key].respecify(spec)
        # Kept together so that the fold hashes an observation's key only once.
        self._routes = {key: (_candidate(key), series) for key, series in self._series.items()}
        self._of_watch: dict[str, list[Series]] = {watch: [] for watch in self._watched}
        for candidate, series in self._routes.values():
            if not series.spec.key.segment:  # a release's verdict would otherwise wait for the rarest
                self._of_watch[candidate[0]].append(series)
            self._members.setdefault(candidate, []).append(series)
        self._visits = {
            each: self._visits.get(each) or Visits(0, self._rounds) for each in map(_candidate, keys)
        }
        self._definitions.follow(self._series.values())
        self._unmet = {(spec.key.watch, name) for spec in specs for name in spec.segments}
        self._unmet -= {(key.watch, key.segment) for key in self._series}
        self._viewers = {key: self._viewer(key) for key in self._series}
        self._priorities = {each: self._priority(each) for each in self._members}
        self._chronicle.follow(self._series, self._watched, self._of_watch)

    def _meet(self, watch: str, segment: str) -> None:
        """Begin a segment's series, at its first record."""
        specs = with_segments(self._specs, {(watch, segment), *((k.watch, k.segment) for k in self._series)})
        self._series = {spec.key: self._series.get(spec.key) or Series(spec) for spec in specs}
        self._index(specs)

    def apply(self, entry: Entry) -> Sequence[AlarmEvent]:
        """Fold one entry in, and return the alarms that began or ceased to page.

        Raises ValueError, and changes nothing, if a time is not finite or a difference is out of range.
        """
        at = entry.dispatched_at if isinstance(entry, ProbeRecord) else entry.at
        if not isfinite(at):
            raise ValueError(f"an entry's time must be finite, not {at!r}")
        self._shelf.expire(at)
        match entry:
            case ProbeRecord():
                return self._fold(entry)
            case Action():
                return self._act(entry)
            case Release():
                self._take_release(entry)
            case Heartbeat():
                self._chronicle.heard(entry)
            case OutcomeCounts():
                self._chronicle.decided(entry)
        return []

    def series(self, now: float) -> tuple[SeriesView, ...]:
        """Every whole watch's series, and those of its segments that have data."""
        shown = (key for key, series in self._series.items() if series.observations or not key.segment)
        return tuple(self._chronicle.with_sizes([self._viewers[key].view(now) for key in shown]))

    def incidents(self, now: float, live: Heartbeat | None = None) -> tuple[IncidentView, ...]:
        """The open ones, most urgent first, and then the latest closed. `live` has the newest counts."""
        return self._chronicle.views(now, live)

    def real_outcomes(self, now: float) -> tuple[ImpactTable, ...]:
        return self._chronicle.state.outcomes.tables(now)

    @property
    def sealed_pages(self) -> dict[str, bytes]:
        """The history's pages that no checkpoint holds. Store them no later than one, and remove them."""
        return self._chronicle.history.sealed

    def unstored_pages(self, now: float) -> dict[str, bytes]:
        """Those, and the page that is being filled."""
        return self._chronicle.history.unstored(now)

    def watches(self) -> tuple[WatchView, ...]:
        return tuple(watch.view(self._of_watch[watch.name]) for watch in self._watched.values())

    def dropped_alarms(self, now: float) -> tuple[DroppedAlarm, ...]:
        """The alarms that an edit ended in the last day, unless they fire again."""
        return dropped_alarms(self._series, self._shelf, now)

    def blind_watches(self) -> list[BlindWatch]:
        """The watches whose records are made under another definition, as by a worker with an old file."""
        return self._definitions.blind_watches()

    def holdings(self, now: float) -> list[Holding]:
        """Every series that has data, tracked or shelved."""
        return holdings(self._series.values(), self._shelf, now)

    def own_part(self, record: ProbeRecord) -> ProbeRecord:
        """The record without the pairs that were read under another definition than their series'."""
        return self._definitions.own_part(record)

    def history(self, key: SeriesKey) -> tuple[HistoryPoint, ...]:
        """A series' past, oldest first, up to the latest observation. Empty for an unknown series."""
        series = self._series.get(key)
        if series is None:
            return ()
        points = series.history
        if series.interval.n and (not points or points[-1].observations < series.observations):
            points = [*points, series.point()]
        return tuple(HistoryPoint(*point[1:]) for point in points)

    def unconfirmed_releases(self) -> list[Release]:
        """The announcements that still wait for new captures."""
        latest = (watch.releases.latest for watch in self._watched.values())
        return [one.announcement for one in latest if one and one.announcement]

    def paused(self, watch: str) -> bool:
        return watch in self._watches and self._watches[watch].paused

    def priorities(self) -> Mapping[Candidate, Priority]:
        """Each target's claim on the next call. It is not a copy: later entries change it."""
        return self._priorities

    def checkpoint(self) -> bytes:
        visits = [(watch, target, visits) for (watch, target), visits in self._visits.items()]
        series, watches = list(self._series.values()), list(self._watches.values())
        rest = self._shelf.items, self._threshold, self.since, self._chronicle.stored()
        return dump(Stored(self._rounds, series, watches, visits, *rest))

    def resume(self, checkpoint: bytes) -> None:
        """Take the stored state with its own series, so that later entries fold as they first did.

        Raises ValueError if it is unreadable.
        """
        stored = load(checkpoint)
        self._chronicle = Chronicle(stored.chronicle or ChronicleState())
        self._rounds, self._shelf, self.since = stored.rounds, Shelf(stored.shelved), stored.since
        self._series = {series.spec.key: series for series in stored.series}
        self._watches = {watch.name: watch for watch in stored.watches}
        self._visits = {(watch, target): visits for watch, target, visits in stored.visits}
        specs = [series.spec for series in stored.series]
        self.configure(specs, stored.threshold or self._threshold, self._stale_after)
        self.recall = None if stored.chronicle else Recall(self._chronicle)

    @contextmanager
    def restoring(self, checkpoint: bytes, at: float = 0.0) -> Iterator[None]:
        """Resume a checkpoint for the entries applied inside, and then take up the present configuration."""
        present = self._specs, self._threshold, self._stale_after
        self.resume(checkpoint)
        yield
        self.configure(*present, at)

    def restore(self, checkpoint: bytes) -> None:
        """Take the stored state, under the present configuration. Raises ValueError if it is unreadable."""
        with self.restoring(checkpoint):
            pass

    def _viewer(self, key: SeriesKey) -> Viewer:
        refusals = self._series.get(replace(key, measure=REFUSAL_GAP.name))
        control = next((self._series[each] for each in key.controls if each in self._series), None)
        return Viewer(self._series[key], refusals, control, self._threshold, self._stale_after)

    def _fold(self, record: ProbeRecord) -> list[AlarmEvent]:
        watch = self._watched.get(record.watch)
        if watch is None:
            return []
        if record.context.cached:
            watch.cached_probes += 1
            self._chronicle.probed(record)
            return []
        whole, record = record, self._definitions.admit(record)
        if whole.pairs and not record.pairs:
            self._chronicle.probed(record)
            return []
        if record.segment and (watch.name, record.segment) in self._unmet:
            self._meet(watch.name, record.segment)
        seen = []
        by_target: _ByTarget = {}
        for observation in observations(record):
            if route := self._routes.get(observation.series):
                check_difference(observation.difference)
                candidate, series = route
                if not observation.series.segment:
                    seen.append(observation)
                by_target.setdefault(candidate, []).append((series, observation))

        self._chronicle.probed(record, chain.from_iterable(by_target.values()))
        self._follow_changes(watch, record, seen)
        return self._observe(watch, record, seen, by_target)

    def _observe(
        self, watch: WatchState, record: ProbeRecord, seen: list[Observation], by_target: _ByTarget
    ) -> list[AlarmEvent]:
        at = record.dispatched_at
        self._rounds += len(by_target) / len(self._members)
        events, changed = [], []
        for candidate, group in by_target.items():
            visits = self._visits[candidate]
            waited, tags = visits.visit(self._rounds), tags_of(record, candidate[1])
            if record.first_round_only:
                excuse_pressed(self._members[candidate])
            for series, observation in group:
                if record.prior is not None:  # a burst takes no time, so rounds would not measure it
                    waited = prior_in_reserve(series, record.prior)
                before = series.asymmetry.firing, series.drift.firing
                events += series.observe(observation, at, self._threshold, waited, tags)
                if before[0] is not series.asymmetry.firing or before[1] is not series.drift.firing:
                    changed.append((series, before))
                note_probe(series, visits)
            self._priorities[candidate] = self._priority(candidate)
        fired = any(event.firing and event.cause == "evidence" for event in events)
        if not record.predates_release:
            watch.releases.observe(at, seen, self._of_watch[watch.name], fired)
        for series, before in changed:
            events = self._chronicle.alarms_changed(series, before, at, events)
            self._refresh(series.spec.key)
        return events

    def _follow_changes(self, watch: WatchState, record: ProbeRecord, seen: list[Observation]) -> None:
        if watch.vote(record.version, record.dispatched_at):
            self._start_version(watch.name)
            self._chronicle.version_changed(watch)
        if watch.releases.follow_replies(record, self._of_watch[watch.name]):
            self._raise_odds(watch.name, RELEASE_ODDS)
        self._chronicle.follow_releases(watch.name)
        if watch.follow_context(record, seen) and record.prior is not None:
            self._raise_odds(watch.name, CONTEXT_ODDS)

    def _take_release(self, sign: Release) -> None:
        if (watch := self._watched.get(sign.watch)) is None:
            return
        self._chronicle.advance(sign.at)
        if watch.follow_prompt(sign):
            self._start_version(watch.name)
        if watch.releases.add(sign, self._of_watch[watch.name]):
            self._raise_odds(watch.name, RELEASE_ODDS)
        self._chronicle.follow_releases(watch.name, sign.by)

    def _priority(self, candidate: Candidate) -> Priority:
        members = self._members[candidate]
        undecided = self._watches[candidate[0]].releases.undecided(members)
        return priority(members, self._visits[candidate], undecided)

    def _raise_odds(self, watch: str, odds: float) -> None:
        for candidate, members in self._members.items():
            if candidate[0] == watch:
                for series in members:
                    series.suspicion.expect_change(odds)
                self._priorities[candidate] = self._priority(candidate)

    def _start_version(self, watch: str) -> None:
        for key, series in self._series.items():
            if key.watch == watch:
                series.start_version()
                self._viewers[key].forget()
        for item in self._shelf.items:
            if item.series.spec.key.watch == watch:
                item.series.start_version()

    def _refresh(self, key: SeriesKey) -> None:
        self._viewers[key].forget()
        self._priorities[_candidate(key)] = self._priority(_candidate(key))

    def _act(self, action: Action) -> list[AlarmEvent]:
        acceptance = Acceptance.of(action)
        if not isfinite(acceptance.until):
            raise ValueError(f"an acceptance must end at a finite time, not {acceptance.until!r}")
        keys, events = self._chronicle.before_action(action), []
        for key in keys:
            if action.verb == "accept":
                events += self._series[key].accept(acceptance)
            elif action.verb == "unaccept":
                events += self._series[key].unaccept(action.at)
            elif action.verb == "fixed":
                self._series[key].expect_fix()
            self._refresh(key)
        self._chronicle.acted(action, keys)
        for name in self._watches.keys() & {*action.watches, *(key.watch for key in keys)}:
            if action.verb in ("pause", "resume"):
                self._watches[name].paused = action.verb == "pause"
            self._watches[name].note(ChangeView(action.at, action.verb, note=action.reason))
        return events


def _candidate(key: SeriesKey) -> Candidate:
    return key.watch, key.target
