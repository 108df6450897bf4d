"""Which twins to ask for next, when the budget cannot pay for all of them.

The choice rests on past records alone, never on the capture in hand, so it biases no estimate and leaves the
false-page budget whole.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from flipgap.monitor.stats.checks import IN_TURN
from flipgap.monitor.tracker.target import Candidate, Priority

_RESOLVING = 0.1
_CONFIRMING = 0.3
# A pick counts for less with each one before it that has brought no record yet: calls may be in flight or
# failing, and a fleet's priorities arrive late.
_PATIENCE = 0.97


_UNKNOWN = Priority()


@dataclass(slots=True)
class _PickState:
    picked: int
    """The scheduler's count of picks when it last chose this candidate."""
    probes: int = 0
    trust: float = 1.0


class Scheduler:
    """Most picks go to the likeliest change, some to firing alarms so that they can resolve, some in turn."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._picks = 0
        self._turns: dict[Candidate, _PickState] = {}

    def pick(self, candidates: Sequence[Candidate], priorities: Mapping[Candidate, Priority]) -> Candidate:
        if not candidates:
            raise ValueError("there is no candidate to pick")
        self._picks += 1
        known = [priorities.get(candidate, _UNKNOWN) for candidate in candidates]
        turns = [self._turns.get(candidate) or self._admit(candidate) for candidate in candidates]
        index = self._choose(known, turns)
        turn, probes = turns[index], known[index].probes
        turn.trust = (turn.trust if probes == turn.probes else 1.0) * _PATIENCE
        turn.picked, turn.probes = self._picks, probes
        return candidates[index]

    def _admit(self, candidate: Candidate) -> _PickState:
        turn = self._turns[candidate] = _PickState(picked=0)
        return turn

    def _choose(self, known: list[Priority], turns: list[_PickState]) -> int:
        draw = self._rng.random()
        # Among few candidates, an alarm should not resolve more slowly than it would by taking turns.
        resolving = IN_TURN + max(_RESOLVING, 1 / len(turns))
        if draw < IN_TURN:
            return min(range(len(turns)), key=lambda index: turns[index].picked)
        if draw < resolving:
            waiting = [index for index, priority in enumerate(known) if priority.firing]
        elif draw < resolving + _CONFIRMING:
            waiting = [index for index, priority in enumerate(known) if priority.fixed]
        else:
            waiting = []
        return self._rng.choice(waiting) if waiting else self._likeliest(known, turns)

    def _likeliest(self, known: list[Priority], turns: list[_PickState]) -> int:
        """Odds rise by 1 for each round of picks that a candidate sits out, as they do in the tracker."""
        picks, size = self._picks, len(turns)
        odds = [
            (priority.suspicion + (picks - turn.picked) / size)
            * (turn.trust if priority.probes == turn.probes else 1.0)
            for priority, turn in zip(known, turns, strict=True)
        ]
        return odds.index(max(odds))
