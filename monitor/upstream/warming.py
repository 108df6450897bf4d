"""Whether a round of calls should wait for its first one to fill the provider's prompt cache."""

import asyncio
import math
import time
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from flipgap.probes.trial import Call
from flipgap.probes.wire.prompt_cache import cacheable

# Caches keep prefixes of 1,024 tokens or more. Figures and JSON take about three bytes a token.
SHORTEST_PREFIX = 3 * 1024
# Within the five minutes for which providers keep a prefix.
_WARM_SECONDS = 240.0
# Names that begin alike lengthen a prefix by a few bytes, which does not make it a new one.
_STEP = 1024
_MAX_PREFIXES = 1024
_LONGEST_WAIT = 30.0


class Warming(NamedTuple):
    """A round's wait for a prefix to reach the cache."""

    done: asyncio.Event
    ours: bool
    """This round sends the first call, and sets `done` when that ends. Otherwise another round has."""

    async def wait(self, deadline: float) -> None:
        """A first call that hangs must leave the other twins their time, or it would hide its own gap."""
        left = deadline - asyncio.get_running_loop().time()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.done.wait(), min(_LONGEST_WAIT, left / 10))


class WarmPrefixes:
    """The long prefixes that one watch has lately sent. Only their hashes are kept."""

    def __init__(self) -> None:
        self._sent: OrderedDict[int, tuple[float, asyncio.Event]] = OrderedDict()

    def warming(self, calls: Sequence[Call], size: int) -> Warming | None:
        """None if the calls share no long prefix, or a warm one. `size` is that of one call's body."""
        first = calls[0]
        if size < SHORTEST_PREFIX or len(calls) < 2 or not first.wire.conversational:
            return None
        shared = cacheable(first.wire, first.model, [call.body for call in calls]).shared
        if len(shared) < SHORTEST_PREFIX:
            return None
        key, now = hash((first.model, shared[: len(shared) // _STEP * _STEP])), time.monotonic()
        last, done = self._sent.pop(key, (-math.inf, asyncio.Event()))
        if cold := now - last > _WARM_SECONDS:
            done = asyncio.Event()
        self._sent[key] = now, done
        if len(self._sent) > _MAX_PREFIXES:
            self._sent.popitem(last=False)
        return None if done.is_set() else Warming(done, ours=cold)
