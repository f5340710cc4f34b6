"""The default rule by which `scan` flags a document: for its spam terms or spam tokens."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from inspector.contamination.findings import TRADES
from inspector.contamination.phrases import has_phrase
from inspector.contamination.terms import Term, built_in
from inspector.core.display import MASK
from inspector.core.vocabulary import Vocabulary
from inspector.languages.identify import fold
from inspector.review.audit import Audit

_BYTES_FOR_A_TERM = 5000
_BYTES_FOR_A_TOKEN = 2000
_ALWAYS_ENOUGH_TERMS = 3
_TRADES_OF_PAGES = ("adult", "gambling")
"""The other categories' terms, such as "stone crusher", are common on honest pages too."""


@dataclass(frozen=True, kw_only=True)
class EvidenceRule:
    """Flags a document for the lexicon's terms, or for being dense in spam tokens."""

    terms: Sequence[Term]
    dismissed: Sequence[str]
    """The texts of the dismissed tokens. A term is no evidence inside one."""
    contaminated: frozenset[int]
    confirmed: frozenset[int]
    """These two hold indexes in the vocabulary."""

    @classmethod
    def of(cls, audit: Audit) -> "EvidenceRule":
        vocabulary = audit.vocabulary
        own = {fold(term.text) for term in audit.own_terms}
        terms = [
            t for t in built_in() if t.category in _TRADES_OF_PAGES and fold(t.text) not in own
        ]
        terms += [term for term in audit.own_terms if term.category in TRADES]
        verdicts = {token_id: mark.verdict for token_id, mark in sorted(audit.marks.items())}
        dismissed = [i for i, verdict in verdicts.items() if verdict == "dismissed"]
        confirmed = [i for i, verdict in verdicts.items() if verdict == "confirmed"]
        spam = [f.id for f in audit.findings() if f.category in TRADES and f.level == "likely"]
        texts = ((vocabulary[token_id].text or "").strip() for token_id in dismissed)
        return cls(
            terms=[term for term in terms if term.strength == "jargon"],
            dismissed=list(filter(None, texts)),
            contaminated=frozenset(map(vocabulary.index_of, spam)),
            confirmed=frozenset(map(vocabulary.index_of, confirmed)),
        )

    @property
    def key(self) -> object:
        """All that decides its verdicts, in a fixed order."""
        return self.terms, self.dismissed, sorted(self.contaminated), sorted(self.confirmed)

    def shown(self, texts: Sequence[str], view: Vocabulary) -> list[str]:
        """Return these texts of its terms as the view's mask allows."""
        if view.mask is None:
            return list(texts)
        return [MASK if text in self._explicit else view.hide(text) for text in texts]

    @cached_property
    def _explicit(self) -> set[str]:
        return {term.text for term in self.terms if term.explicit}

    def is_dense(self, counts: Mapping[int, int], size: int, min_hits: int) -> bool:
        """Whether a document of `size` bytes has enough spam tokens. `counts` are by index.

        The detector can be wrong about one token, so only a confirmed one is a new hit each time.
        """
        confirmed = sum(counts[index] for index in counts.keys() & self.confirmed)
        others = [counts[index] for index in (counts.keys() & self.contaminated) - self.confirmed]
        has_enough = confirmed + len(others) >= min_hits
        return has_enough and (confirmed + sum(others)) * _BYTES_FOR_A_TOKEN >= size


def has_enough_terms(matched: Sequence[Term], size: int) -> bool:
    """Whether these matches flag a document of `size` bytes."""
    distinct = set(matched)
    if len(distinct) >= _ALWAYS_ENOUGH_TERMS:
        return True
    is_telling = len(distinct) > 1 or any(has_phrase(term.text) for term in distinct)
    return is_telling and len(matched) * _BYTES_FOR_A_TERM >= size
