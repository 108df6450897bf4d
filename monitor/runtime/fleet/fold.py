"""The fleet's fold: a function of the records topic alone, with no clock and no configuration.

Records reach the topic in order of completion, which favours the quicker answer. So a record is held until no
live worker can still send one that was dispatched earlier. Workers say so in marks, and time is the broker's
stamp on the latest message. An action or a release is folded at once.
"""

import heapq
import logging
from collections import OrderedDict
from dataclasses import dataclass, field, replace
from math import inf, isfinite

from kafka.consumer.fetcher import ConsumerRecord
from pydantic import TypeAdapter

from flipgap.monitor.ledger.folding import fold, log_dropped_alarms
from flipgap.monitor.ledger.hasher import remember_keys
from flipgap.monitor.logs import ThrottledLog
from flipgap.monitor.runtime.fleet.messages import FoldSettings, Message, Watermark, decode
from flipgap.monitor.tracker import Tracker
from flipgap.monitor.tracker.entry import Action, Heartbeat, OutcomeCounts, Release
from flipgap.probes.record import ProbeRecord

log = ThrottledLog(logging.getLogger(__name__))

_HEADING = b"flipgap-fleet-checkpoint 1"
# Nothing is dispatched after it was written. A worker's clock that says so is not believed by more than this.
_MAX_SKEW = 60
_NO_SETTINGS = FoldSettings(series=(), threshold=1e6, stale_after=86_400, most_keys=1000)


@dataclass(slots=True)
class _State:
    """What a fleet's checkpoint holds beside the tracker.

    These fields are the stored format. A new one needs a default.
    """

    offset: int = 0
    now: float = 0.0
    settings: FoldSettings = _NO_SETTINGS
    marks: dict[str, tuple[float, Watermark]] = field(default_factory=dict)
    held: list[tuple[float, int, ProbeRecord]] = field(default_factory=list)
    seen: OrderedDict[str, None] = field(default_factory=OrderedDict)
    unreadable: int = 0


_STATE = TypeAdapter(_State)


class Fold:
    """Applies the records topic's messages to a tracker, once each and in dispatch order."""

    def __init__(self) -> None:
        self._state = _State()
        self.tracker = Tracker([], _NO_SETTINGS.threshold, _NO_SETTINGS.stale_after)
        self.announce = False
        """Whether alarms are logged: not while the past is replayed."""

    @property
    def offset(self) -> int:
        """The first offset that is not yet taken in."""
        return self._state.offset

    @property
    def settings(self) -> FoldSettings:
        return self._state.settings

    @property
    def held(self) -> int:
        return len(self._state.held)

    @property
    def held_keys(self) -> set[str]:
        return {record.key for _, _, record in self._state.held}

    @property
    def unreadable(self) -> int:
        return self._state.unreadable

    def take(self, message: ConsumerRecord) -> None:
        state = self._state
        if message.offset < state.offset:
            return
        state.offset, state.now = message.offset + 1, max(state.now, message.timestamp / 1000)
        try:
            self._apply(decode(message.value, message.headers), message.key or b"%d" % message.offset)
        except ValueError:
            state.unreadable += 1
            log.warning(
                f"a message of {message.topic} is malformed or of a newer schema, and was passed over"
            )
        self._release()

    def checkpoint(self) -> bytes:
        return b"\n".join((_HEADING, _STATE.dump_json(self._state), self.tracker.checkpoint()))

    def restore(self, checkpoint: bytes) -> None:
        """Takes up the state in a checkpoint. Raises ValueError."""
        heading, state, tracker = checkpoint.split(b"\n", 2)
        if heading != _HEADING:
            raise ValueError("a later release wrote it; run that one")
        self._state = _STATE.validate_json(state)
        self._configure(self._state.settings)
        self.tracker.resume(tracker)

    def _apply(self, message: Message, key: bytes) -> None:
        state = self._state
        match message:
            case ProbeRecord():
                if not isfinite(message.dispatched_at):
                    raise ValueError("not a time")
                # A capture of the reserve has one record for each target, and they share its aliases.
                if self._is_new(message.key, *(message.aliases if message.prior is None else ())):
                    at = min(message.dispatched_at, state.now + _MAX_SKEW)
                    heapq.heappush(state.held, (at, state.offset, message))
            case Action() | Release() | OutcomeCounts():
                if self._is_new(key.hex()):
                    fold(self.tracker, message, self.announce)
            case Heartbeat():  # by the broker's clock, since the trackers' own may differ
                fold(self.tracker, replace(message, at=state.now))
            case Watermark(oldest=None):
                state.marks.pop(message.worker, None)
            case Watermark():
                state.marks[message.worker] = state.now + message.valid_seconds, message
            case FoldSettings():
                if state.settings == _NO_SETTINGS:
                    self.tracker.since = state.now
                self._configure(message)
                if self.announce:
                    log_dropped_alarms(self.tracker, state.now)

    def _configure(self, settings: FoldSettings) -> None:
        self.tracker.configure(settings.series, settings.threshold, settings.stale_after, self._state.now)
        self._state.settings = settings

    def _is_new(self, *keys: str) -> bool:
        seen = self._state.seen
        if any(key in seen for key in keys):
            return False
        remember_keys(seen, keys, self._state.settings.most_keys)
        return True

    def _release(self) -> None:
        state, safe = self._state, inf
        for worker, (until, mark) in list(state.marks.items()):
            if until < state.now:
                del state.marks[worker]
            else:
                safe = min(safe, max(mark.oldest or 0, state.now - mark.probe_seconds))
        while state.held and state.held[0][0] <= safe:
            fold(self.tracker, heapq.heappop(state.held)[2], self.announce)
