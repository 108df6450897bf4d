"""The ledger as a worker sees it: it appends to the records topic, and remembers the keys at its end."""

import asyncio
import secrets
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress

import orjson
from kafka.consumer.fetcher import ConsumerRecord

from flipgap.monitor.config import Config
from flipgap.monitor.config.kafka import KafkaConfig
from flipgap.monitor.ledger.hasher import Hasher, remember_keys
from flipgap.monitor.runtime.fleet.control import ControlState
from flipgap.monitor.runtime.fleet.messages import Watermark, decode, encode
from flipgap.monitor.sources.kafka.writer import Writer
from flipgap.monitor.tracker.entry import OutcomeCounts, Release
from flipgap.monitor.tracker.target import Candidate, Priority
from flipgap.probes.record import ProbeRecord
from flipgap.probes.trial import Exhibit

_MAX_KEYS = 200_000
_MIN_WATERMARK_SECONDS = 0.05
_POLL_SECONDS = 0.25


class _SharedHasher(Hasher):
    """A Hasher that shares the hashes of sent calls with the other workers.

    A gateway's log of this worker's call may reach another worker before the probe's record does.
    """

    def __init__(self, salt: bytes, news: asyncio.Event) -> None:
        super().__init__(salt)
        self.unpublished: list[str] = []
        self._changed = news

    def remember_sent(self, digests: Iterable[str]) -> None:
        self.unpublished += (digests := list(digests))
        self._changed.set()
        super().remember_sent(digests)

    def learn_sent(self, digests: Iterable[str]) -> None:
        super().remember_sent(digests)


class TopicJournal:
    """The `Journal` of a fleet's worker, on the records and control topics."""

    def __init__(self, kafka: KafkaConfig, control: ControlState, out: Writer) -> None:
        self._kafka, self._control, self._out = kafka, control, out
        self._worker = secrets.token_hex(6)
        self._changed = asyncio.Event()
        self._known: OrderedDict[str, None] = OrderedDict()
        self.keys = _SharedHasher(control.salt, self._changed)
        self.on_forget: Callable[[str | None, Sequence[str] | None], object] = lambda watch, aliases: None
        self.on_release: Callable[[Release], None] = lambda release: None

    def has(self, key: str) -> bool:
        return key in self._known

    def paused(self, watch: str) -> bool:
        """Whether the watch is paused.

        A watch that the tracker does not know yet counts as paused: its records would be left out.
        """
        return self._control.steering is None or watch not in self._control.steering.probing

    def priorities(self) -> Mapping[Candidate, Priority]:
        return self._control.priorities

    async def record(self, probed: Sequence[tuple[ProbeRecord, tuple[Exhibit, ...]]]) -> list[bool]:
        records = [record for record, _ in probed]
        fresh = [not self.has(record.key) for record in records]
        await self._out.append(self._kafka.records_topic, [encode(record, record.key) for record in records])
        for record in records:
            self._learn((record.key, *record.aliases))
        self._changed.set()
        return fresh

    async def announce(self, entry: Release | OutcomeCounts, key: str) -> None:
        await self._out.append(self._kafka.records_topic, [encode(entry, key)])
        if isinstance(entry, OutcomeCounts):
            self._learn(entry.keys)

    def take(self, message: ConsumerRecord) -> None:
        """Learns the keys in a message of the records topic.

        Every worker reads every record, so only the keys are looked at. The tracker counts what is bad.
        """
        with suppress(ValueError, TypeError, KeyError):
            said = orjson.loads(message.value)
            if said["type"] == "probe":
                self._learn((said["key"], *said.get("aliases", ())))
            elif said["type"] == "outcomes":
                self._learn(said["keys"])
            elif said["type"] == "forget":
                self.on_forget(said["watch"], said["aliases"])
            elif said["type"] == "release" and isinstance(release := decode(message.value, ()), Release):
                self.on_release(release)
            self.keys.learn_sent(said.get("sent", ()))

    async def send_watermarks(self, config: Callable[[], Config], oldest: Callable[[], float | None]) -> None:
        """Sends watermarks until cancelled. An idle worker is silent, and holds nobody's records back."""
        told, told_at = None, 0.0
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self._changed.wait()
            self._changed.clear()
            due = told is not None and time.monotonic() - told_at > self._kafka.session_seconds / 3
            if due or self.keys.unpublished or oldest() != told:
                told, told_at = oldest(), time.monotonic()
                await self.mark(told, config())
                await asyncio.sleep(_MIN_WATERMARK_SECONDS)

    async def mark(self, oldest: float | None, config: Config) -> None:
        sent, self.keys.unpublished = tuple(self.keys.unpublished), []
        mark = Watermark(self._worker, oldest, config.limits.probe_seconds, self._kafka.session_seconds, sent)
        await self._out.append(self._kafka.records_topic, [encode(mark)])

    def _learn(self, keys: Iterable[str]) -> None:
        remember_keys(self._known, keys, _MAX_KEYS)
