"""What the signals that read the lexicon have in common."""

from collections.abc import Collection

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Level, Reason
from inspector.contamination.terms import Term
from inspector.core.display import printable


def term_reason(signal: str, term: Term, level: Level, variant: str = "") -> Reason:
    return Reason(
        signal,
        term.category,
        level,
        variant,
        term.language,
        term.text,
        printable(term.gloss),
        term.source,
        explicit=term.explicit,
    )


def post_term(evidence: Evidence, index: int, term: Term, level: Level, variant: str = "") -> None:
    signal = "trade term" if term.strength == "jargon" else "topic word"
    evidence.post(index, term_reason(signal, term, level, variant), term.text)


def post_everyday(evidence: Evidence, index: int, term: Term) -> None:
    """Flag an everyday word for a topic, and keep it from ever becoming `likely`."""
    if index not in evidence.likely:
        evidence.everyday.add(index)
        post_term(evidence, index, term, "possible", "everyday")


def is_telling(term: Term) -> bool:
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
