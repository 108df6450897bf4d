"""Finds a model's calls in telemetry, and joins each span to messages that were exported apart from it.

In the older form the span names the model and the log records hold the text. They come in either order.
"""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from flipgap.monitor.sources.formats.otel import has_conversation, is_call
from flipgap.monitor.sources.formats.otel_events import CHOICE, is_message, message_attributes
from flipgap.monitor.sources.formats.otlp import Telemetry
from flipgap.probes.results import CaptureResult, Skipped

# Exporters send every few seconds. But a prompt's events leave as the call begins, and its span as it ends.
_WAIT_FOR_EVENTS = 60
_WAIT_FOR_SPAN = 660
_MAX_CALLS = 50_000
_MAX_BYTES = 2**26


@dataclass(slots=True)
class _PartialCall:
    """What has arrived of one call."""

    until: float = math.inf
    span: Telemetry | None = None
    events: dict[str, Telemetry] = field(default_factory=dict)
    """By their text and time, so that an export which is sent again repeats no message."""
    size: int = 0
    answered: bool = False
    done: bool = False
    wraps: bool = False
    """Another span of the call lies within it. Agent frameworks name the model at each level."""


class CallJoiner:
    """Holds the parts of calls, within limits of time and memory, until each call is whole."""

    def __init__(self) -> None:
        self._calls: dict[str, _PartialCall] = {}
        self._bytes = 0
        self._has_completed = False

    @property
    def waits_in_vain(self) -> bool:
        """Whether parts are held and no call has ever been whole, as when messages are not recorded."""
        return self._bytes > 0 and not self._has_completed

    def add(self, part: Telemetry) -> Iterator[Telemetry | Skipped]:
        """The call that this part completes, and any that had to make room. Other telemetry gives nothing."""
        if not is_message(part):
            attributes = message_attributes(part.events)
            for holder in (*part.events, part):
                attributes |= holder.attributes
            if not is_call(attributes):
                return
            part = replace(part, attributes=attributes, events=())
        whole = not is_message(part) and has_conversation(part.attributes)
        if not part.span_id:
            yield _without_span() if is_message(part) else part
            return
        if part.parent_id:
            self._call(part.parent_id).wraps = True
        call = self._call(part.span_id)
        if whole:
            self._has_completed = True
            self._release(call)
            yield part
        elif not call.done:
            self._hold(call, part)
            if call.span and call.answered:
                self._has_completed = True
                yield self._close(call)
        while self._bytes > _MAX_BYTES or len(self._calls) > _MAX_CALLS:
            yield from self._give_up(next(iter(self._calls)))

    def expired(self, *, everything: bool = False) -> Iterator[Telemetry | Skipped]:
        """The calls that have waited long enough, or at the end of a file all of them."""
        now = math.inf if everything else time.monotonic()
        for span_id in [span_id for span_id, call in self._calls.items() if call.until <= now]:
            yield from self._give_up(span_id)

    def _call(self, span_id: str) -> _PartialCall:
        return self._calls.setdefault(span_id, _PartialCall(time.monotonic() + _WAIT_FOR_SPAN))

    def _hold(self, call: _PartialCall, part: Telemetry) -> None:
        text = repr(part)
        if not is_message(part):
            call.span, call.until = part, time.monotonic() + _WAIT_FOR_EVENTS
        elif call.events.setdefault(text, part) is not part:
            return
        call.answered |= part.name == CHOICE
        call.size += 2 * len(text)
        self._bytes += 2 * len(text)

    def _give_up(self, span_id: str) -> Iterator[Telemetry | Skipped]:
        call = self._calls.pop(span_id)
        if call.wraps and not call.events:
            self._release(call)
        if not call.done:
            yield self._close(call)

    def _close(self, call: _PartialCall) -> Telemetry | Skipped:
        span, events = call.span, list(call.events.values())
        # Without the answer, which is logged last, the prompt's last messages may be missing too.
        messages = message_attributes(events) if call.answered else {}
        self._release(call)
        if span and events and not call.answered:
            return Skipped(CaptureResult.NOT_LOGGED, f"no {CHOICE} event ends the call's messages")
        return replace(span, attributes=span.attributes | messages) if span else _without_span()

    def _release(self, call: _PartialCall) -> None:
        self._bytes -= call.size
        call.span, call.events, call.size, call.done = None, {}, 0, True


def _without_span() -> Skipped:
    return Skipped(
        CaptureResult.NOT_LOGGED,
        "message events came without the span that names their model; export traces as well as logs, "
        "or set OTEL_SEMCONV_STABILITY_OPT_IN=gen_ai_latest_experimental",
    )
