"""A fleet's history: its sealed pages are messages of the compacted control topic, each under its name."""

import asyncio
import logging
import time
from collections import OrderedDict
from contextlib import suppress
from datetime import date

from kafka.consumer.fetcher import ConsumerRecord

from flipgap.exporters.model.period import Period
from flipgap.monitor.config.kafka import KafkaConfig
from flipgap.monitor.errors import UserError
from flipgap.monitor.ledger.hasher import remember_keys
from flipgap.monitor.runtime.fleet.fold import Fold
from flipgap.monitor.runtime.fleet.follower import follower
from flipgap.monitor.runtime.fleet.messages import decode
from flipgap.monitor.sources.kafka.writer import OutgoingMessage, Writer
from flipgap.monitor.tracker import Tracker
from flipgap.monitor.tracker.entry import Action
from flipgap.monitor.tracker.history import PageName
from flipgap.monitor.tracker.period import expired, read_pages
from flipgap.probes.record import ProbeRecord

log = logging.getLogger(__name__)


class TopicHistory:
    """The pages in the control topic. Every tracker seals the same ones, so any of them may store one."""

    def __init__(self, topic: str, out: Writer) -> None:
        self._topic, self._out = topic, out
        self._pages: dict[str, bytes] = {}

    def take(self, message: ConsumerRecord) -> None:
        with suppress(ValueError):
            PageName.parse(name := message.key.decode())
            if message.value:
                self._pages[name] = message.value
            else:
                self._pages.pop(name, None)

    async def store(self, tracker: Tracker) -> None:
        """Returns once the tracker holds no sealed page, so that a checkpoint taken then loses none."""
        while sealed := dict(tracker.sealed_pages):
            new = {name: body for name, body in sealed.items() if name not in self._pages}
            if new:
                await self._out.append(self._topic, [OutgoingMessage(n.encode(), b) for n, b in new.items()])
            self._pages |= new
            for name in sealed:
                tracker.sealed_pages.pop(name, None)

    async def prune(self, days: float) -> None:
        if names := expired(self._pages, time.time(), days):
            await self._out.append(self._topic, [OutgoingMessage(name.encode(), None) for name in names])

    async def period(self, tracker: Tracker, first: date, last: date, *, figures: bool) -> Period:
        pages = self._pages | tracker.unstored_pages(now := time.time())
        try:
            return await asyncio.to_thread(read_pages, pages, pages.__getitem__, first, last, now, figures)
        except ValueError as error:
            raise UserError(f"the history in {self._topic} cannot be read: {error}") from None


async def recall_past(kafka: KafkaConfig, fold: Fold) -> None:
    """After a checkpoint of format 1: makes history of what the records topic still has from before it."""
    if (recall := fold.tracker.recall) is None:
        return
    seen: OrderedDict[str, None] = OrderedDict()
    unfolded = fold.held_keys

    def take(message: ConsumerRecord) -> None:
        with suppress(ValueError):
            entry = decode(message.value, message.headers) if message.offset < fold.offset else None
            if not isinstance(entry, ProbeRecord | Action):
                return
            keys = (entry.key, *entry.aliases) if isinstance(entry, ProbeRecord) else (str(message.key),)
            if not any(key in seen or key in unfolded for key in keys):
                remember_keys(seen, keys, fold.settings.most_keys)
                recall.take(entry)

    log.info("reading the kept records into the history")
    async with follower(kafka, kafka.records_topic) as topic:
        await topic.follow(await topic.start(), take, fold.offset)
    recall.finish()
