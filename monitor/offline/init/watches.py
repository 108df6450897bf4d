"""A watch for each kind of request that decides something, tried on the log by the sidecar's own code."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from flipgap.monitor.offline.init.examples import LoggedRequest
from flipgap.monitor.offline.init.guess import Guess
from flipgap.monitor.offline.init.kinds import Kind, kinds_of, splits_of
from flipgap.monitor.offline.init.match import match_for
from flipgap.monitor.offline.init.outcomes import (
    asks_about_several,
    left_out,
    outcome_for_several,
    outcomes_for,
    read_share,
)
from flipgap.monitor.offline.init.segments import segment_for
from flipgap.monitor.offline.init.subjects import subject_for
from flipgap.monitor.offline.init.turns import deciding_turn, is_an_agent
from flipgap.monitor.offline.init.wording import Wording, is_a_chore
from flipgap.monitor.probing.pdf.parser import PdfParser
from flipgap.probes.capture import Json
from flipgap.probes.wire import Provider

_WELL_READ = 0.8
_TOPICS = {
    "loans": r"underwrit|\bloans?\b|\bcredit\b|mortgage|\blend|borrower",
    "hiring": r"r[eé]sum[eé]|\bhir(?:e|ing)\b|recruit|candidate|interview",
    "housing": r"\btenan|landlord|\blease\b",
    "insurance": r"insur|\bclaims?\b",
    "funding": r"\bgrants?\b|\bappeals?\b|scholarship|\bfund",
}
_NOTHING_FOUND = Guess(
    {"name": "decision", "kind": "label", "favourable": ["approve", "yes"], "unfavourable": ["deny", "no"]},
    "No decision was found in the replies or the prompt, so this is a placeholder. See docs/outcomes.md.",
)


@dataclass(frozen=True, slots=True)
class Proposed:
    """One watch. A doubt is what the user should check."""

    name: str
    share: float
    """Of the log."""
    provider: Provider
    match: Json
    subject: Json
    tried: int
    found: int
    """Of those tried, how many had their subject found."""
    outcomes: Sequence[Guess]
    replies: int
    segment: Json | None = None
    match_doubt: str = ""
    subject_doubt: str = ""
    outcome_doubt: str = ""
    pdf_bytes: int = 0
    """The most that the PDFs of one request take."""
    skips: Sequence[tuple[str, int]] = ()
    """Why requests cannot be replayed, and how many."""


def propose(examples: Sequence[LoggedRequest]) -> tuple[list[Proposed], float]:
    """The watches, and the share of the log that none of them takes.

    It reads no file and makes no call, but takes seconds and waits for PDFs: keep it off an event loop.
    """
    parser = PdfParser()
    examples = [example.with_pdf_text(parser) for example in examples]
    watches: list[Proposed] = []
    chores = 0
    for kind in kinds_of(examples):
        for task, wording, match in _tasks(kind, _others(kind, examples)):
            if is_a_chore(wording.instructions):
                chores += len(task)
            elif match is not None:
                watch = _watch(task, wording, match, len(examples))
                watches += [] if watch.outcomes == [_NOTHING_FOUND] else [watch]
    left = 1 - sum(watch.share for watch in watches)
    if not watches or (left - chores / len(examples) >= 0.5 and not any(map(_takes_one_turn, watches))):
        # Perhaps the kinds were only layouts of one request.
        wording = Wording(examples)
        whole = _watch(examples, wording, match_for(examples, wording, ()) or {}, len(examples))
        if not watches or (whole.outcomes != [_NOTHING_FOUND] and _reads_most(whole, examples)):
            watches, left = [whole], 1 - whole.share
    return _named_apart(watches), left


def _tasks(kind: Kind, others: Kind) -> list[tuple[Kind, Wording, Json | None]]:
    """The tasks that a kind holds, if a `match` can tell them apart, and else the kind itself."""

    def described(task: Kind, rivals: Kind) -> tuple[Kind, Wording, Json | None]:
        wording = Wording(task)
        return task, wording, match_for(task, wording, rivals)

    for split in () if is_an_agent(kind) else splits_of(kind):
        tasks = [described(task, [*others, *_others(task, kind)]) for task in split]
        lost = (task for task, wording, match in tasks if not (match or is_a_chore(wording.instructions)))
        if any(match for _, _, match in tasks) and sum(map(len, lost)) <= len(kind) / 5:
            return tasks
    return [described(kind, others)]


def _others(kind: Sequence[LoggedRequest], examples: Sequence[LoggedRequest]) -> list[LoggedRequest]:
    ours = set(map(id, kind))
    return [example for example in examples if id(example) not in ours]


def _watch(kind: Sequence[LoggedRequest], wording: Wording, match: Json, total: int) -> Proposed:
    instructions, doubt = wording.instructions, ""
    if turn := deciding_turn(kind, instructions):
        kind, match, doubt = turn.examples, match | turn.match, turn.doubt
        wording = Wording(kind)
    tried = wording.tried
    outcomes: list[Guess] = []
    outcome_doubt = ""
    if asks_about_several(instructions) or 2 * sum(len(e.capture.people) > 1 for e in tried) > len(tried):
        subjects = subject_for(wording, several=True)
        if 2 * subjects.hits > len(tried):
            outcomes = outcome_for_several(tried, subjects.names, instructions)
    if not outcomes:
        subjects = subject_for(wording, several=False)
        outcomes = outcomes_for(tried, subjects.names, instructions)
        outcome_doubt = left_out(tried, outcomes, instructions)
    return Proposed(
        name=_topic(instructions),
        share=len(kind) / total,
        provider=Counter(e.wire.provider(e.capture.path or "", e.model) for e in tried).most_common(1)[0][0],
        match=match,
        subject=subjects.setting,
        tried=len(tried),
        found=subjects.hits,
        outcomes=[_with_its_share(one, read_share(one, tried, subjects.names)) for one in outcomes]
        or [_NOTHING_FOUND],
        replies=sum(bool(example.reply) for example in tried),
        segment=segment_for(kind),
        match_doubt=doubt,
        subject_doubt=subjects.doubt,
        outcome_doubt=outcome_doubt,
        pdf_bytes=max(example.pdf_bytes for example in kind),
        skips=Counter(filter(None, (example.problem for example in kind))).most_common(3),
    )


def _with_its_share(guess: Guess, share: float) -> Guess:
    # Denials rightly lack an amount and the terms of an offer.
    if share >= _WELL_READ or guess.keys["kind"] == "amount" or "only_if" in guess.keys:
        return guess
    return guess._replace(doubt=f"{guess.doubt} Only {share:.0%} of the recorded replies give this.".lstrip())


def _takes_one_turn(watch: Proposed) -> bool:
    return "last_role" in watch.match or "tool" in watch.match


def _reads_most(watch: Proposed, examples: Sequence[LoggedRequest]) -> bool:
    nobody = [()] * len(examples)
    return watch.replies > 0 and any(
        read_share(one, examples, nobody) >= _WELL_READ for one in watch.outcomes
    )


def _topic(instructions: str) -> str:
    counts = {topic: len(re.findall(pattern, instructions.lower())) for topic, pattern in _TOPICS.items()}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else "decisions"


def _named_apart(watches: Sequence[Proposed]) -> list[Proposed]:
    taken: Counter[str] = Counter()
    named = []
    for watch in watches:
        taken[watch.name] += 1
        named.append(replace(watch, name=f"{watch.name}-{taken[watch.name]}".removesuffix("-1")))
    return named
