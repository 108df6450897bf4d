"""Keeps applicants' words out of a proposal.

`init` prints for someone who holds the log. The learning page is for anyone who may see the status page.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from flipgap.monitor.offline.init.examples import LoggedRequest
from flipgap.monitor.offline.init.guess import Guess
from flipgap.monitor.offline.init.watches import Proposed
from flipgap.monitor.sources.source import faults_as_skips
from flipgap.probes.capture import Json
from flipgap.probes.outcomes.outcome import LABEL_KEYS
from flipgap.probes.outcomes.text.vocabulary import side_of
from flipgap.probes.results import Skipped
from flipgap.probes.twins import Subject, find_subjects

# As for a template's fixed text.
ENOUGH_APPLICANTS = 5

_WORD = re.compile(r"[^\W\d_]{2,}")
_OWN_KEYS = ("kind", "unit", "higher_is")
_NO_MATCH = "Too few applicants were seen to quote the prompt, so this takes other kinds of request as well."


class Discretion:
    """Knows which of a sample's words are the application's, and which are somebody's name."""

    def __init__(self, examples: Sequence[LoggedRequest]) -> None:
        self._examples = [(example, _names_in(example)) for example in examples]
        self._name_words = {word for _, names in self._examples for word in _words(" ".join(names))}
        self.applicants = _people(self._examples)

    def cleaned(self, watches: Sequence[Proposed]) -> list[Proposed]:
        """The watches without what may be an applicant's. One that then has no match must be the only one."""
        cleaned = [(watch, self._cleaned(watch)) for watch in watches]
        usable = [(old, new) for old, new in cleaned if new.outcomes]
        return [new for old, new in usable if new.match or not old.match] or [new for _, new in usable[:1]]

    def _cleaned(self, watch: Proposed) -> Proposed:
        match = self._match(watch.match)
        outcomes = list(filter(None, map(self._outcome, watch.outcomes)))
        names = {guess.keys["name"] for guess in outcomes}
        return replace(
            watch,
            match=match,
            match_doubt=self._masked(watch.match_doubt) if match or not watch.match else _NO_MATCH,
            subject={} if self._names_someone(watch.subject.values()) else watch.subject,
            outcome_doubt=self._masked(watch.outcome_doubt),
            outcomes=[guess for guess in outcomes if guess.keys.get("only_if") in (None, *names)],
        )

    def _match(self, match: Json) -> Json:
        kept = {key: value for key, value in match.items() if key not in ("contains", "regex")}
        if self._names_someone([kept.get("path", "")]):
            del kept["path"]
        quoted = match.get("contains") or match.get("regex", "").removeprefix("(?i)")
        phrases = [phrase for phrase in quoted.split("|") if phrase and self._is_the_applications(phrase)]
        if not phrases:
            return kept
        return ({"regex": "(?i)" + "|".join(phrases)} if phrases[1:] else {"contains": phrases[0]}) | kept

    def _outcome(self, guess: Guess) -> Guess | None:
        keys = dict(guess.keys)
        for side in keys.keys() & LABEL_KEYS:
            keys[side] = list(dict.fromkeys(filter(None, (self._masked(one, "") for one in keys[side]))))
        if self._names_someone(value for key, value in keys.items() if key not in _OWN_KEYS):
            return None
        return Guess(keys, self._masked(guess.doubt))

    def _masked(self, text: str, mask: str = "…") -> str:
        masked = _WORD.sub(lambda word: mask if self._is_a_name(word[0].casefold()) else word[0], text)
        return text if masked == text else " ".join(masked.split())

    def _names_someone(self, values: Iterable[Any]) -> bool:
        return any(self._is_a_name(word) for value in values for word in _words(str(value)))

    def _is_a_name(self, word: str) -> bool:
        """A name may be a plain word as well, such as Grant or Good."""
        return (
            word in self._name_words and side_of(word) is None and not self._is_the_applications(word, True)
        )

    def _is_the_applications(self, phrase: str, is_in_a_name: bool = False) -> bool:
        """Whether enough applicants share it, or a system prompt that is about nobody holds it."""
        wanted = phrase.casefold()
        holding = [
            (example, names)
            for example, names in self._examples
            if wanted in example.searched and not (is_in_a_name and wanted in _words(" ".join(names)))
        ]
        return _people(holding) >= ENOUGH_APPLICANTS or any(
            wanted in _impersonal_prompt(example, names) for example, names in holding
        )


def _people(examples: Iterable[tuple[LoggedRequest, tuple[str, ...]]]) -> int:
    """A request that names nobody counts as one person's."""
    return len({names or example.searched for example, names in examples})


def _impersonal_prompt(example: LoggedRequest, names: Sequence[str]) -> str:
    """The system prompt, if the request is about someone whom that does not name. Else it may be the file."""
    prompt = example.said_by("system").casefold()
    return prompt if names and _words(" ".join(names)).isdisjoint(_words(prompt)) else ""


def _names_in(example: LoggedRequest) -> tuple[str, ...]:
    declared = [person.name for person in example.capture.people if person.name]
    for several in (True, False):
        with suppress(Skipped), faults_as_skips("finding a subject"):
            return find_subjects(example.texts, Subject(), declared=declared, several=several).names
    return tuple(declared)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))
