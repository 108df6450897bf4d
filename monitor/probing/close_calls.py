"""Close calls: files whose twins once got different decisions, asked again to notice a change early.

A gap shows on a file near the decision's threshold several times as often as on any file. Such files are no
fair sample, so a recheck feeds no series. All that it can do is start a check, which uses other files.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from flipgap.probes.record import ProbeRecord

# A lean gains 1 from each recheck that goes its way, and loses a half from one whose twins agree.
_AGREED = 0.5
_LEAN_TO_CHECK = 3.5
_MOST_AGREEMENTS = 8
_MOST_FILES = 50
_MOST_SAVED_CALLS = 20
# A check that rechecks start is charged to them, so that a gap within the tolerance cannot start many.
_CHECK_CALLS = 50


@dataclass(slots=True)
class _Round:
    """The close calls of the first answers, or of those under pressure."""

    calls: int
    """What one recheck costs."""
    files: dict[str, int] = field(default_factory=dict)
    """By key: how often in a row its twins have agreed since. The next to be asked comes first."""
    lean: float = 0.0
    """Positive towards the first group. While it is not 0, one recheck follows another without a pause."""


class CloseCalls:
    """One target's close calls. Each has fed that target already, so asking it again selects no evidence."""

    def __init__(self) -> None:
        self._rounds = {1: _Round(calls=2), 2: _Round(calls=4)}
        self._last_round, self._saved, self._in_flight = 2, 0.0, False

    def earn(self, calls: float) -> None:
        """Adds to what rechecks may spend. A recheck that has brought no record by now is given up."""
        self._saved, self._in_flight = min(self._saved + calls, _MOST_SAVED_CALLS), False

    def due(self, is_kept: Callable[[str], object]) -> int | None:
        """The round of the next recheck, if one is due. It lets go of the files that are no longer kept."""
        for number in (3 - self._last_round, self._last_round):
            own, other = self._rounds[number], self._rounds[3 - number]
            if not self._in_flight and (own.lean or (self._saved > 0 and not other.lean)):
                while own.files and not is_kept(key := next(iter(own.files))):
                    del own.files[key]
                if own.files:
                    return number
                own.lean = 0.0
        return None

    def take(self, number: int) -> str:
        """The key of the file to ask again in the round that is due."""
        own, self._last_round, self._in_flight = self._rounds[number], number, True
        self._saved -= own.calls
        key = next(iter(own.files))
        if (agreements := own.files.pop(key) + 1) < _MOST_AGREEMENTS:
            own.files[key] = agreements
        return key

    def learn(self, key: str, record: ProbeRecord) -> None:
        """Takes in a file's one pair for this target."""
        number, side = _split(record)
        if side and number in self._rounds:
            files = self._rounds[number].files
            files[key] = 0
            if len(files) > _MOST_FILES:
                del files[next(iter(files))]

    def weigh(self, number: int, key: str, record: ProbeRecord) -> bool:
        """Takes in a recheck. Says whether the lean now calls for a check, and if so starts anew."""
        own, (split_in, side), self._in_flight = self._rounds[number], _split(record), False
        if split_in == number:
            own.files[key] = 0
            own.lean = own.lean + side if own.lean * side >= 0 else 0.0
        else:
            own.lean -= max(-_AGREED, min(_AGREED, own.lean))
        if abs(own.lean) < _LEAN_TO_CHECK:
            return False
        own.lean = 0.0
        self._saved -= _CHECK_CALLS
        return True


def _split(record: ProbeRecord) -> tuple[int, int]:
    """The round in which the twins got different decisions, and 1 if the first twin's was the better, or -1.

    Both are 0 if there was no such round.
    """
    for pair in record.pairs:
        for number, arms in enumerate(zip(pair.first, pair.second, strict=False), 1):
            first, second = (record.arms[arm].readings[pair.outcome].decision for arm in arms)
            if None not in (first, second) and first != second:
                return number, 1 if first else -1
    return 0, 0
