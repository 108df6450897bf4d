"""The commonest wordings among the replies that an outcome cannot read."""

import re
from collections import Counter
from collections.abc import Sequence

from flipgap.probes.outcomes.locate.answer import TOO_LONG, answers
from flipgap.probes.outcomes.locate.speech import spoken
from flipgap.probes.outcomes.outcome import Outcome
from flipgap.probes.outcomes.text.mentions import mentions
from flipgap.probes.wire import Reply
from flipgap.probes.wire.paths import as_text

_LONGEST = 100
_MAX_KEPT = 2000
_SHOWN = 5
_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)*")


class Wordings:
    """Replies that differ only in names and numbers have one wording. It may hold an applicant's text."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def add(self, outcome: Outcome, reply: Reply, names: Sequence[str] = ()) -> None:
        """Counts the start of what stands in the answer's place, or of the reply if that was not found."""
        said = spoken(reply)
        place = next(answers(outcome, reply, said, plain_only=False), None)
        text = as_text(place.value) if place and place.value is not TOO_LONG else said
        text = " ".join(text[: 20 * _LONGEST].split())
        for mention in reversed(mentions(text, names)):
            if mention.by_name:
                text = f"{text[: mention.start]}[name]{text[mention.end :]}"
        text = _NUMBER.sub("#", text)
        self._counts[text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"] += 1
        if len(self._counts) > _MAX_KEPT:
            self._counts = Counter(dict(self._counts.most_common(_MAX_KEPT // 2)))

    def commonest(self) -> dict[str, int]:
        return dict(self._counts.most_common(_SHOWN))
