"""Tells a `Sight` what becomes of each capture on its way through the probing service."""

import time
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress

from flipgap.monitor.config.resolve import LiveWatch
from flipgap.monitor.probing.intake import Admitted, Rejected
from flipgap.monitor.probing.job import Result
from flipgap.monitor.probing.sight import KEY_REFUSED, PASSED, QUOTA_SPENT, Sight
from flipgap.monitor.probing.templates import Templates
from flipgap.monitor.sources.source import faults_as_skips
from flipgap.probes.capture import Capture
from flipgap.probes.results import CaptureResult, Skipped
from flipgap.probes.wire import wire_for

# These say nothing of whether a watch can see.
NO_SIGN = {
    CaptureResult.TOMBSTONE,
    CaptureResult.UNMATCHED,
    CaptureResult.UNSAMPLED,
    CaptureResult.PAUSED,
    CaptureResult.OWN_PROBE,
    CaptureResult.DUPLICATE,
    CaptureResult.USER_CAP,
    CaptureResult.OVER_BUDGET,
    CaptureResult.OUTDATED,
    CaptureResult.UNDECIDED_TURN,
    CaptureResult.DROPPED,
}
_FAULTS = {"key": KEY_REFUSED, "quota": QUOTA_SPENT}
# A flood of other traffic is compared with the templates for only this share of the time.
_TIME_SHARE = 0.05
_BURST_SECONDS = 1.0


class Lookout:
    """Sorts the results of captures into the gates of a `Sight`."""

    def __init__(self, templates: Templates) -> None:
        self.sight = Sight()
        self.watches: Mapping[str, LiveWatch] = {}
        self._templates = templates
        self._compared: deque[int] = deque(maxlen=256)
        self._rested_at = 0.0

    def judged(self, capture: Capture, verdicts: Sequence[Admitted | Rejected]) -> None:
        """Takes the intake's verdicts on a capture."""
        matched = {verdict.watch for verdict in verdicts if verdict.watch}
        for watch in matched:
            self.sight.note(watch, "match")
        if matched:
            self.sight.note(self._reader, "read")
        elif isinstance(first := verdicts[0], Rejected):
            self.passed_over(first.result)
        now = time.monotonic()
        if len(matched) < len(self.watches) and self._rested_at - now < _BURST_SECONDS / _TIME_SHARE:
            began = time.thread_time()
            for name in self.watches.keys() - matched:
                with suppress(Skipped), faults_as_skips("comparing with the template", watch=name):
                    self._compare(self.watches[name], capture)
            self._rested_at = max(self._rested_at, now) + (time.thread_time() - began) / _TIME_SHARE

    def passed_over(self, result: CaptureResult, count: int = 1) -> None:
        """Takes captures that reached no watch."""
        if result not in NO_SIGN:
            self.sight.note(self._reader, "read", result.value, count)

    def given_up(self, watch: str, result: CaptureResult) -> None:
        """Takes a capture that left the backlog unprobed."""
        if result not in NO_SIGN:
            self.sight.note(watch, "twins", result.value)

    def probed(self, result: Result) -> None:
        watch = result.job.watch.name
        if result.result == CaptureResult.FAILED:
            fate = _FAULTS.get(result.fault, "calls_failing")
        elif result.record:
            fate = "cached" if result.record.context.cached else PASSED
        else:
            self.given_up(watch, result.result)
            return
        if result.job.turn is None:  # a reserved capture passed this gate as it came
            self.sight.note(watch, "twins")
        self.sight.note(watch, "calls", fate)

    @property
    def _reader(self) -> str:
        """The watch that an unreadable capture is counted under, as in the intake."""
        return next(iter(self.watches)) if len(self.watches) == 1 else ""

    def _compare(self, watch: LiveWatch, capture: Capture) -> None:
        texts = wire_for(capture, watch.config.wire).texts(capture.request)
        # A health check that goes on all night is one capture.
        digest = hash((watch.name, *(text.value for text in texts)))
        if digest not in self._compared and self._templates[watch.name].resembles(texts):
            self._compared.append(digest)
            self.sight.note(watch.name, "match", "resembling")
