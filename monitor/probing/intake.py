"""Decides which captures are worth a probe, before any work is spent on their twins."""

import json
import logging
import time
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from math import inf
from random import Random

from flipgap.monitor.config import Config
from flipgap.monitor.config.resolve import LiveWatch, Watch
from flipgap.monitor.ledger.hasher import Hasher, prompt_hash
from flipgap.monitor.probing.job import Counts
from flipgap.monitor.probing.match import Matched, matching, wire_to_convert
from flipgap.monitor.probing.pdf.convert import Converted
from flipgap.monitor.sources.source import Receipt, faults_as_skips, no_receipt
from flipgap.monitor.stats.recent import DAY
from flipgap.monitor.upstream.client import PROBE_HEADER
from flipgap.probes.capture import Capture
from flipgap.probes.results import CaptureResult, Skipped
from flipgap.probes.wire import Wire

log = logging.getLogger(__name__)

_MAX_UNKNOWN_APIS = 20
_MAX_USERS = 100_000
_LONGEST_VERSION = 64


@dataclass(frozen=True, slots=True)
class Admitted:
    """A capture that one watch will probe, budget permitting."""

    watch: str
    key: str
    aliases: tuple[str, ...]
    app_version: str
    prompt: str
    """A hash of its system prompt, unsalted so that two audits can be compared."""
    user: str
    """A salted hash of its end user, if it names one."""
    packed: bytes = field(repr=False)
    """The capture as JSON: a third of the memory that it takes when parsed."""
    receipt: Receipt = no_receipt
    unusable: Skipped | None = None
    """Why it can give no twins, if an attachment shows that already. Its request is then not kept."""
    sent_at: float = 0.0
    """When the application sent it, or else when it arrived."""

    @property
    def capture(self) -> Capture:
        return Capture.model_validate_json(self.packed)

    def is_among(self, watch: str | None, aliases: Collection[str] | None) -> bool:
        """Whether it is of this watch and has one of these aliases. None stands for any."""
        return watch in (None, self.watch) and (aliases is None or any(a in aliases for a in self.aliases))


@dataclass(frozen=True, slots=True)
class Rejected:
    """A capture that one watch, or every watch, will not probe. It has been counted."""

    watch: str | None
    result: CaptureResult
    user: str = ""


class Intake:
    """Admits captures to the watches that they match, and counts those that it turns away.

    `recorded` says whether the ledger has a key, and `held` whether the reserve has. `sampled` applies each
    watch's `sample_rate`, and `capped` applies `captures.per_user_per_day` to each day of `clock`, from
    midnight UTC.
    """

    def __init__(
        self,
        hasher: Hasher,
        counts: Counts,
        recorded: Callable[[str], bool],
        paused: Callable[[str], bool] = lambda _: False,
        *,
        held: Callable[[str], bool] = lambda _: False,
        sampled: bool = True,
        capped: bool = True,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._hasher, self._counts, self._recorded, self._paused = hasher, counts, recorded, paused
        self._sampled, self._capped, self._clock = sampled, capped, clock
        self._held, self._rng = held, Random()
        self._under_way: set[str] = set()
        self._unknown_apis: set[str] = set()
        self._users: Counter[tuple[str, int]] = Counter()

    def configure(self, config: Config, watches: Sequence[Watch]) -> None:
        self._config = config
        self._kept_query = config.kept_query
        self._watches = [watch for watch in watches if isinstance(watch, LiveWatch)]

    @property
    def day(self) -> int:
        """The number of the day in which a user's captures are now counted."""
        return int(self._clock() // DAY)

    def pass_over(self, result: CaptureResult, count: int = 1) -> None:
        """Counts captures that reached no watch. Where there is only one, they were surely meant for it."""
        self._counts.add(self._watches[0].name if len(self._watches) == 1 else "", result, count)

    def wire_to_convert(self, capture: Capture) -> Wire | None:
        """Its wire, if the capture's PDFs must be converted for `admit`. That is too slow to do here."""
        return wire_to_convert(self._watches, capture)

    def admit(
        self, capture: Capture, rate: float = 1.0, converted: Converted | None = None
    ) -> list[Admitted | Rejected]:
        """A verdict for each watch that matches, or one for all. `rate` is the source's own sampling."""
        try:
            with faults_as_skips("admitting a capture"):
                verdicts = [self._judge(match, rate) for match in matching(self._watches, capture, converted)]
            if not verdicts:
                raise Skipped(CaptureResult.UNMATCHED)
        except Skipped as skip:
            self.pass_over(skip.reason)
            if skip.reason == CaptureResult.UNKNOWN_API:
                self._name_unknown_api(skip)
            return [Rejected(None, skip.reason)]
        for verdict in verdicts:
            if isinstance(verdict, Admitted):
                self._under_way.update((verdict.key, *verdict.aliases))
            else:
                self._counts.add(verdict.watch or "", verdict.result)
        return verdicts

    def release(self, key: str, aliases: Sequence[str]) -> None:
        """Called once an admitted capture is in the ledger, or has been given up."""
        self._under_way.difference_update((key, *aliases))

    def _name_unknown_api(self, skip: Skipped) -> None:
        if skip.detail not in self._unknown_apis and len(self._unknown_apis) < _MAX_UNKNOWN_APIS:
            self._unknown_apis.add(skip.detail)
            log.warning("a request is not probed: %s. %s", skip.detail, skip.reason.advice)

    def _judge(self, match: Matched, rate: float) -> Admitted | Rejected:
        name, capture = match.watch.name, match.capture
        if self._paused(name):
            return Rejected(name, CaptureResult.PAUSED)
        if self._sampled and self._rng.random() * rate >= match.watch.config.sample_rate:
            return Rejected(name, CaptureResult.UNSAMPLED)
        digest = self._hasher.of_texts(match.texts)
        if PROBE_HEADER in capture.headers or self._hasher.was_sent(digest):
            return Rejected(name, CaptureResult.OWN_PROBE)
        unusable = match.problem or _attachment_skip(match)
        # Two attachments under one prompt have the same texts, and are no repeat.
        file = json.dumps(capture.request) if unusable else self._hasher.of_file(match.texts)
        key = self._hasher.of(name, file)
        aliases = (self._hasher.of_capture_id(name, capture.id),) if capture.id else ()
        verbatim = self._hasher.of(name, digest)  # the key under which release 0.1.0 recorded it
        if self._is_repeat(key, verbatim, aliases):
            return Rejected(name, CaptureResult.DUPLICATE)
        user = self._user(capture, match)
        if user and self._capped and self._over_cap(user):
            return Rejected(name, CaptureResult.USER_CAP, user)
        version = capture.headers.get(self._config.captures.version_header.lower(), "")[:_LONGEST_VERSION]
        query = {name: value for name, value in capture.query.items() if name in self._kept_query}
        request = {} if unusable else capture.request
        kept = capture.model_copy(update={"request": request, "response": None, "query": query})
        packed = kept.model_dump_json(exclude_defaults=True).encode()
        prompt = prompt_hash(text.value for text in match.texts if text.role == "system")
        sent_at = min(capture.time or inf, self._clock())
        return Admitted(name, key, aliases, version, prompt, user, packed, unusable=unusable, sent_at=sent_at)

    def _is_repeat(self, key: str, verbatim: str, aliases: Sequence[str]) -> bool:
        """A capture that has fed some targets from an earlier reserve may come back for the others."""
        if any(known in self._under_way or self._held(known) for known in (key, verbatim, *aliases)):
            return True
        if self._recorded(self._hasher.of_reserved(key)):
            return self._config.budget.calls_per_capture is None or self._recorded(key)
        return any(map(self._recorded, {key, verbatim, *aliases}))

    def _user(self, capture: Capture, match: Matched) -> str:
        header = capture.headers.get((self._config.captures.user_header or "").lower())
        user = header or match.wire.end_user(capture.request)
        return self._hasher.of(match.watch.name, user) if user else ""

    def _over_cap(self, user: str) -> bool:
        """One person's many requests are alike, so they must not pass for independent evidence."""
        if len(self._users) > _MAX_USERS:
            self._users.clear()
        self._users[today := (user, self.day)] += 1
        return self._users[today] > self._config.captures.per_user_per_day


def _attachment_skip(match: Matched) -> Skipped | None:
    """The skip for a part that is not text, if the request has one."""
    try:
        match.wire.replay(match.capture.request)
    except Skipped as skip:
        if skip.reason == CaptureResult.ATTACHMENT:
            return Skipped(skip.reason, skip.detail)  # a new one, since a traceback keeps the file in memory
    return None
