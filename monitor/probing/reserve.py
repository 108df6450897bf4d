"""The reserve: recent captures kept in memory, so that a check need not wait for new applicants."""

import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from flipgap.monitor.config.schema import Limits
from flipgap.monitor.probing.intake import Admitted
from flipgap.monitor.sources.source import no_receipt
from flipgap.monitor.stats.checks import RESERVE_DAYS, SHARE_OF_LIMITS
from flipgap.probes.series import Target

_LONGEST_STAY = RESERVE_DAYS * 86_400
_FULL_FOR = 60


@dataclass(slots=True)
class _File:
    admitted: Admitted
    since: float
    spent: set[Target]
    """The targets that it has fed, or cannot feed."""


@dataclass(slots=True)
class _WatchFiles:
    """One watch's part of the reserve. Everything here is in order of arrival."""

    files: OrderedDict[str, _File] = field(default_factory=OrderedDict)
    unspent: dict[Target, dict[str, None]] = field(default_factory=dict)
    """For each target, the keys of the files that may still feed it."""


class Reserve:
    """Gives each capture to each target at most once, the newest first and whatever it says.

    A release does not make a file new again. A model that has not changed would repeat its answer, and the
    alarm would take the repeat for fresh evidence.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._limits = Limits()
        self._watches: dict[str, _WatchFiles] = {}
        self._bytes: Counter[str] = Counter()
        self._keys: set[str] = set()
        self._overflowed_at = float("-inf")

    def configure(self, limits: Limits, targets: Mapping[str, Sequence[Target]]) -> None:
        """Takes each watch's targets. The files of any other watch are dropped."""
        self._limits = limits
        for gone in self._watches.keys() - targets.keys():
            self.forget(gone, None)
            del self._watches[gone]
        for watch, wanted in targets.items():
            files = self._watches[watch].files if watch in self._watches else OrderedDict()
            unspent = {t: {key: None for key, file in files.items() if t not in file.spent} for t in wanted}
            self._watches[watch] = _WatchFiles(files, unspent)
        self._make_room()

    @property
    def sizes(self) -> dict[str, int]:
        return {watch: len(kept.files) for watch, kept in self._watches.items()}

    def use(self) -> tuple[int, int]:
        """The captures and the bytes that it holds."""
        return sum(self.sizes.values()), self._bytes.total()

    @property
    def full(self) -> bool:
        """Whether it has lately dropped files to make room."""
        return self._clock() - self._overflowed_at < _FULL_FOR

    def holds(self, key: str) -> bool:
        """Whether a file has this key or alias."""
        return key in self._keys

    def left_for(self, watch: str, target: Target) -> int:
        return len(self._watches[watch].unspent[target])

    def add(self, admitted: Admitted, spent: Iterable[Target] = ()) -> None:
        kept = self._watches[admitted.watch]
        file = _File(replace(admitted, receipt=no_receipt), self._clock(), set(spent))
        self.drop(admitted)
        kept.files[admitted.key] = file
        for target in kept.unspent.keys() - file.spent:
            kept.unspent[target][admitted.key] = None
        self._keys.update((admitted.key, *admitted.aliases))
        self._bytes[admitted.watch] += len(admitted.packed)
        self._make_room()

    def take(self, watch: str, target: Target) -> Admitted:
        """The newest file that has not fed the target. Raises KeyError if none is left."""
        kept = self._watches[watch]
        key, _ = kept.unspent[target].popitem()
        file = kept.files[key]
        file.spent.add(target)
        if file.spent >= kept.unspent.keys():
            self.drop(file.admitted)
        return file.admitted

    def get(self, watch: str, key: str) -> Admitted | None:
        file = self._watches[watch].files.get(key)
        return file.admitted if file else None

    def drop(self, admitted: Admitted) -> None:
        kept = self._watches.get(admitted.watch)
        if kept and (file := kept.files.pop(admitted.key, None)):
            for keys in kept.unspent.values():
                keys.pop(admitted.key, None)
            self._keys.difference_update((admitted.key, *file.admitted.aliases))
            self._bytes[admitted.watch] -= len(file.admitted.packed)

    def forget(self, watch: str | None, aliases: Collection[str] | None) -> int:
        """Drops the files of one watch or of all, that have one of these aliases or any. Says how many."""
        gone = [
            file.admitted
            for kept in self._watches.values()
            for file in kept.files.values()
            if file.admitted.is_among(watch, aliases)
        ]
        for admitted in gone:
            self.drop(admitted)
        return len(gone)

    def expire(self) -> None:
        oldest = self._clock() - _LONGEST_STAY
        for kept in self._watches.values():
            while kept.files and (file := next(iter(kept.files.values()))).since < oldest:
                self.drop(file.admitted)

    def _make_room(self) -> None:
        """The watch with most of what is short gives up its oldest, so that it crowds out no quiet one."""
        while True:
            captures, size = self.use()
            if size > SHARE_OF_LIMITS * self._limits.queue_bytes:
                use = self._bytes
            elif captures > SHARE_OF_LIMITS * self._limits.queue_captures:
                use = Counter(self.sizes)
            else:
                return
            self.drop(next(iter(self._watches[use.most_common(1)[0][0]].files.values())).admitted)
            self._overflowed_at = self._clock()
