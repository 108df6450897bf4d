"""A label: favourable, neutral or unfavourable.

In prose, a label is offered by a field, by a form, by a clause of its own, or by a sentence that states it.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from flipgap.probes.outcomes.context import ReplyContext
from flipgap.probes.outcomes.kinds.forms import as_fields, asked_of, filled_in, names_a_topic
from flipgap.probes.outcomes.kinds.scale import decided
from flipgap.probes.outcomes.kinds.statements import CLAUSE_BREAK, NOUN_ENDINGS, Labels, statements
from flipgap.probes.outcomes.locate.answer import Answer
from flipgap.probes.outcomes.locate.offers import Offer, Standing, agreed, settle
from flipgap.probes.outcomes.locate.passages import Passage, passages, prose
from flipgap.probes.outcomes.locate.topic import Topic
from flipgap.probes.outcomes.outcome import Outcome
from flipgap.probes.outcomes.text.words import label_words, stem, unaccented, unstemmed, word_set
from flipgap.probes.record import Reading
from flipgap.probes.wire.paths import as_text

_NOUNS = word_set("conclusion determination prediction classification judgment judgement choice")
# These name the answer alone, or with a word for the case. "Employment status" does not.
_LONE_NOUNS = word_set("status outcome label action class assessment")
_OF_THE_CASE = word_set("loan application approval hiring lending mortgage credit claim")
FACTS = word_set("employment income verification background history check")
"""Words that make a key the name of a fact of the case."""
_COLUMNS = "decision|recommendation|verdict"
_SYNONYMS = (("approve", "accept"), ("deny", "decline", "reject"))
# As in "cannot, at this time, approve".
_ASIDE = re.compile(r"(?:(?<=\bnot)|(?<=\bcannot)|(?<=n't)), [^,.\n]{1,30},")
_SLASHED = re.compile(r"(?<=\w) ?(?<!<)/ ?(?=\w)")
_CROSSED = re.compile(r" ❌(?![ *]{0,4}\w)")
_NEGATED = "negation of another"


def read_label(outcome: Outcome, answer: Answer, context: ReplyContext) -> Reading | None:
    labels = labels_of(outcome)
    if isinstance(answer.value, dict | list):
        value = agreed(found for found in _in_fields(answer.value, labels) if found is not None)
    elif (value := _exact(answer.value, labels)) is None and isinstance(answer.value, str):
        asks = (rf"^{re.escape(label)}\w?\w?\??$" for label in outcome.favourable if label.isalpha())
        text = prose(answer.value, context.names, "|".join((_COLUMNS, re.escape(outcome.name), *asks)))
        offers = list(_offers(text, labels, _topic(outcome.name)))
        # "I cannot approve this; refer it": a label outranks the mere negation of another beside it.
        stated = {offer.standing for offer in offers if offer.rule != _NEGATED and offer.value is not None}
        value = settle(
            (o for o in offers if o.rule != _NEGATED or o.standing not in stated), answer.plain_only
        )
    return None if value is None else decided(value)


@lru_cache(maxsize=256)
def labels_of(outcome: Outcome) -> Labels:
    sides = ((outcome.favourable, 1.0), (outcome.neutral, 0.5), (outcome.unfavourable, 0.0))
    given = {label_words(label): value for labels, value in sides for label in labels}
    implied: Labels = {}
    for family in _SYNONYMS:
        forms = [label_words(word) for word in family]
        if (value := agreed(given[form] for form in forms if form in given)) is not None:
            implied |= dict.fromkeys(forms, value)
    return implied | given


@lru_cache(maxsize=256)
def _topic(name: str) -> Topic:
    return Topic(
        label_words(name), _NOUNS, _OF_THE_CASE, others=FACTS, unknown=Standing.FIELD, lone_nouns=_LONE_NOUNS
    )


def _in_fields(document: dict[str, Any] | list[Any], labels: Labels) -> Iterator[float | None]:
    """Fields that hold a label, or that are named for the favourable one: `"approved": false`."""
    for key, item in document.items() if isinstance(document, dict) else (("", item) for item in document):
        said = {"yes": True, "no": False}.get(item.lower()) if isinstance(item, str) else item
        if isinstance(said, bool) and labels.get(asked_of(label_words(key), labels)) == 1:
            yield float(said)
        elif isinstance(item, str) or len(document) == 1:
            yield _exact(item, labels)


def _exact(value: Any, labels: Labels) -> float | None:
    text = as_text(int(value) if isinstance(value, float) and value.is_integer() else value)
    if value is None or len(text) > 200 or text.endswith(("?", "❌")) or re.match("-[0-9]", text):
        return None
    return labels.get(label_words(text))


def _offers(text: str, labels: Labels, topic: Topic) -> Iterator[Offer]:
    text = as_fields(_ASIDE.sub("", unaccented(_CROSSED.sub(": no", text))), labels, topic.name)
    for index, passage in enumerate(passages(_SLASHED.sub(" or ", text), topic)):
        if passage.is_heading and not passage.is_field and _is_a_title(passage.text, labels):
            continue
        if passage.headed and not passage.is_field and _is_a_title(passage.key, labels):
            if (said := filled_in(passage.key, passage.text, labels)) and said != "pending":
                passage = Passage(Standing.FORM, said, passage.key, is_field=True)
        elif passage.key and not passage.is_field and not passage.headed:
            if (said := filled_in(passage.key, passage.text, labels)) is not None:
                passage = Passage(Standing.FORM, said, passage.key, is_field=bool(said))
            elif (
                len(unstemmed(passage.key)) > 4
                or asked_of(label_words(passage.key), labels) in labels
                or _is_said(passage.key)
            ):
                passage = Passage(Standing.STATED, f"{passage.key}, {passage.text}")
        found = list(_stated(passage, labels, topic, opens=index == 0))
        yield from found
        # After "Decision: pending", no sentence of the explanation is the decision.
        if passage.is_field and not found and len(passage.text.split()) <= (3 if passage.headed else 8):
            yield from [Offer("left open", Standing.CLOSING, None)] * (passage.standing < Standing.ASIDE)


def _is_a_title(heading: str, labels: Labels) -> bool:
    """Whether a heading such as "Loan Approval" only says what its section is about."""
    return names_a_topic(heading) and labels.get(asked_of(label_words(heading), labels)) == 1


def _is_said(key: str) -> bool:
    """Whether what comes before a colon is the start of a sentence and no key: "I say: deny"."""
    return not {"i", "we", "is", "it", "no"}.isdisjoint(unstemmed(key))


def _stated(passage: Passage, labels: Labels, topic: Topic, opens: bool) -> Iterator[Offer]:
    written = [words for clause in CLAUSE_BREAK.split(passage.text) if (words := unstemmed(clause))]
    clauses = [tuple(map(stem, words)) for words in written]
    if sum(clause in labels for clause in clauses) > 1 and any("or" in clause for clause in clauses):
        return
    # "Criminal record: No" answers another question.
    elsewhere = passage.standing == Standing.ASIDE and bool(passage.key) and not passage.is_field
    for index, clause in enumerate(clauses):
        # One of a list: "has never managed, hired, or led".
        if 0 < index < len(clauses) - 1 and len(clause) == 1 and clauses[index + 1][0] in ("or", "nor"):
            continue
        heads = index == 0 and (
            passage.is_field or (opens and len(clause) <= 8) or len(clauses) == len(clause) == 1
        )
        # In the answer's own field, a noun such as "approval" is the answer and no topic.
        nouns = {at for at, word in enumerate(written[index]) if word.endswith(NOUN_ENDINGS)}
        for statement in statements(clause, labels, topic.name, heads, () if passage.is_field else nouns):
            if passage.is_field and index == 0:
                rule, standing = "fills the field", passage.standing
            elif elsewhere and (statement.everyday or topic.disowns(unstemmed(passage.key))):
                continue
            elif (
                statement.alone
                and passage.standing != Standing.ASIDE
                and (index == 0 or not statement.everyday)
            ):
                rule, standing = "stands alone", Standing.ALONE
            else:
                rule, standing = "stated", max(passage.standing, Standing.CLOSING)
            yield Offer(_NEGATED if statement.negated else rule, standing, statement.value)
