"""Finds the releases that a watch's captures show, and puts waiting files under the current prompt."""

import asyncio
import logging
import secrets
import time
from collections import defaultdict, deque
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace

from pydantic import BaseModel, TypeAdapter, ValidationError

from flipgap.exporters.model.release import PromptLine, Withheld
from flipgap.monitor.config.resolve import LiveWatch
from flipgap.monitor.ledger import Journal
from flipgap.monitor.probing.intake import Admitted
from flipgap.monitor.tracker.entry import Release
from flipgap.probes.template.prompts.application import Application, Change, Request, StoredApplication
from flipgap.probes.template.versions import VOTES
from flipgap.probes.wire import wire_for

log = logging.getLogger(__name__)

CONFIRMING = 3
"""How many new captures show what the application sends, once a release is known to have gone out."""

_MOST_CONFIRMING = 8
_LATE = 600
_REMEMBERED = 20


@dataclass(slots=True)
class _Expected:
    """A release that was announced, or that another worker found, and that no capture here has yet shown."""

    since: float
    announced: bool
    captures: int = 0


@dataclass(slots=True)
class _Times:
    """When the newest capture was sent, and those that showed the latest change and prompt edit."""

    newest: float = 0.0
    changed: float = 0.0
    edited: float = 0.0


class _Stored(BaseModel):
    application: StoredApplication
    times: _Times


_STORED = TypeAdapter(dict[str, _Stored])


class ReleaseFinder:
    """One Application for each watch. What they find goes to the journal, while `announce_to` runs."""

    def __init__(self, salt: bytes) -> None:
        self.with_text = False
        """Whether `evidence` lets a prompt's text be stored."""
        self._applications: defaultdict[str, Application] = defaultdict(lambda: Application(salt))
        self._times: defaultdict[str, _Times] = defaultdict(_Times)
        self._expected: dict[str, _Expected] = {}
        self._found: deque[Release] = deque(maxlen=_REMEMBERED)
        self._owed: deque[tuple[str, Change]] = deque(maxlen=_REMEMBERED)
        """The edits whose diffs cannot be stored yet."""
        self._unwritten: deque[Release] = deque()
        self._news = asyncio.Event()

    def see(self, watch: LiveWatch, admitted: Admitted, subject: str) -> None:
        """Takes in a capture as it arrives. `subject` is the name in it, if one was found."""
        name, times = watch.name, self._times[watch.name]
        if admitted.sent_at < times.newest - _LATE:
            return  # last week's log, posted to fill the reserve, is no rollback
        times.newest = max(times.newest, admitted.sent_at)
        now, needed = time.time(), CONFIRMING if self.waits_for(admitted) else VOTES
        for change in self._applications[name].see(_request(watch, admitted), subject, needed):
            times.changed = admitted.sent_at
            times.edited = admitted.sent_at if change.prompts else times.edited
            self._report(name, now, change, needed)
        for owed in [one for one in self._owed if one[0] == name and one[1].is_shared]:
            self._owed.remove(owed)
            self._write(
                self._with_diff(Release(name, now, "template", stage="diff", marks=owed[1].marks), owed[1])
            )

    def waits_for(self, admitted: Admitted) -> bool:
        """Whether a capture is one of the first since a release whose prompt is not known here yet."""
        expected = self._expected.get(admitted.watch)
        return expected is not None and admitted.sent_at >= expected.since

    def count(self, admitted: Admitted) -> None:
        """Counts a capture towards the end of that wait, even one that was too large to `see`."""
        if not self.waits_for(admitted):
            return
        name, expected = admitted.watch, self._expected[admitted.watch]
        expected.captures += 1
        if expected.captures >= (_MOST_CONFIRMING if self._applications[name].unsure else CONFIRMING):
            del self._expected[name]
            if expected.announced:
                self._write(
                    Release(name, time.time(), "announced", stage="confirmed", announced_at=expected.since)
                )

    def hear(self, release: Release) -> None:
        """Takes note of a release in the log, which may be someone else's finding."""
        if release.stage == "announced":
            self._expected[release.watch] = _Expected(release.at, announced=True)
        elif release.stage == "found" and not any(release.shows_the_same_as(own) for own in self._found):
            self._expected.setdefault(release.watch, _Expected(release.at, announced=False))
        else:
            return
        self._times[release.watch].changed = max(self._times[release.watch].changed, release.at)

    def settling(self, watch: str) -> bool:
        """Whether a release has gone out whose prompt is not known here yet."""
        return watch in self._expected

    def predates(self, admitted: Admitted) -> bool:
        """Whether a capture was sent before the latest release."""
        return admitted.sent_at < self._times[admitted.watch].changed

    def current(self, watch: LiveWatch, admitted: Admitted) -> Admitted | None:
        """A file as the application would send it now. None if it cannot follow a change since."""
        times = self._times[watch.name]
        if not times.changed:
            return admitted
        old = _request(watch, admitted)
        new = self._applications[watch.name].current(old, since_edit=admitted.sent_at >= times.edited)
        if new is None or new == old:
            return admitted if new or not self.predates(admitted) else None
        return replace(
            admitted,
            packed=new.capture.model_dump_json(exclude_defaults=True).encode(),
            app_version=new.version,
        )

    def forget(self, watch: str | None) -> None:
        for name, application in self._applications.items():
            if watch in (None, name):
                application.forget()

    def keep_only(self, watches: Collection[str]) -> None:
        for gone in self._applications.keys() - watches:
            del self._applications[gone]
            self._times.pop(gone, None)
            self._expected.pop(gone, None)

    async def announce_to(self, journal: Journal) -> None:
        """Until it is cancelled."""
        while True:
            self._news.clear()
            while self._unwritten:
                await journal.announce(self._unwritten[0], secrets.token_hex(8))
                self._unwritten.popleft()
            await self._news.wait()

    def stored(self) -> bytes:
        return _STORED.dump_json(
            {
                name: _Stored(application=application.stored(self.with_text), times=self._times[name])
                for name, application in self._applications.items()
            }
        )

    def restore(self, stored: bytes) -> None:
        """What cannot be read is learned again, and is then no release."""
        with suppress(ValidationError):
            for name, state in _STORED.validate_json(stored).items():
                self._applications[name].restore(state.application)
                self._times[name] = state.times

    def _report(self, watch: str, now: float, change: Change, captures: int) -> None:
        release = Release(
            watch,
            now,
            change.cause,
            change.after,
            change.before,
            marks=change.marks,
            canary=change.canary,
            captures=captures,
        )
        self._found.append(release := self._with_diff(release, change))
        self._write(release)
        log.info("release found", extra={"watch": watch, "cause": change.cause, "version": change.after})
        if release.diff_withheld == "few_subjects":
            self._owed.append((watch, change))

    def _with_diff(self, release: Release, change: Change) -> Release:
        if not change.prompts:
            return release
        if not self.with_text:
            return replace(release, diff_withheld="evidence")
        withheld: Withheld = "" if change.is_shared else "few_subjects"
        return replace(
            release, diff=tuple(PromptLine(*line) for line in change.lines()), diff_withheld=withheld
        )

    def _write(self, release: Release) -> None:
        self._unwritten.append(release)
        self._news.set()


def _request(watch: LiveWatch, admitted: Admitted) -> Request:
    capture = admitted.capture
    return Request(capture, wire_for(capture, watch.config.wire), admitted.app_version)
