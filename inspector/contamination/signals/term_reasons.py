"""The signals of a matched term, and what the modules that match terms have in common."""

from collections.abc import Collection

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Level, Reason, Signal
from inspector.contamination.terms import Term
from inspector.core.display import printable

TRADE_TERM = Signal("trade term", 0.85, "{quote}")
AMBIGUOUS_TERM = TRADE_TERM.worded("{quote}, unless it is part of another word here")
COMMON_TERM = TRADE_TERM.worded("{quote}, which ordinary text has too")
TOPIC_IN_TEXT = Signal("topic word", 0.45, "{quote}, in a longer text that is no dictionary word")
EVERYDAY_TOPIC = Signal(
    TOPIC_IN_TEXT.name, 0.15, "{quote}, an everyday word that any vocabulary may hold"
)
EVERYDAY_TERM = EVERYDAY_TOPIC._replace(name=TRADE_TERM.name)
CUT_TERM = Signal("cut term", 0.7, "it is in no word list, and is most of {quote}")


def term_reason(signal: Signal, term: Term, level: Level) -> Reason:
    return Reason(
        signal,
        term.category,
        level,
        term.language,
        term.text,
        printable(term.gloss),
        term.lexicon,
        explicit=term.explicit,
    )


def post_term(evidence: Evidence, index: int, signal: Signal, term: Term, level: Level) -> None:
    evidence.post(index, term_reason(signal, term, level), term.text)


def post_cut(evidence: Evidence, index: int, term: Term, level: Level) -> None:
    reason = term_reason(CUT_TERM, term, level)
    evidence.post(index, reason._replace(meaning=f"part of: {reason.gloss}"), term.text)


def post_everyday(evidence: Evidence, index: int, term: Term) -> None:
    """Flag an everyday word for a topic, and add it to `evidence.everyday`."""
    if index not in evidence.likely:
        evidence.everyday.add(index)
        signal = EVERYDAY_TERM if term.strength == "jargon" else EVERYDAY_TOPIC
        post_term(evidence, index, signal, term, "possible")


def flags_alone(term: Term) -> bool:
    """Whether the term flags a token by itself. An explicit hint does, for the mask's sake."""
    return term.strength != "hint" or term.explicit


def longest(terms: Collection[Term], language: str | None = None) -> list[Term]:
    """Return the user's terms, and the built-in ones that no longer one covers. Jargon is first.

    Of terms that are spelled alike, that of `language` is kept.
    """
    kept = [
        term
        for term in terms
        if term.language is None or not any(_covers(other, term) for other in terms)
    ]
    kept.sort(key=lambda term: (term.language is None, term.language == language))
    unique = {term.text: term for term in kept}
    return sorted(unique.values(), key=lambda t: (t.language is not None, t.strength != "jargon"))


def _covers(outer: Term, inner: Term) -> bool:
    return inner.text in outer.text and inner.text != outer.text
