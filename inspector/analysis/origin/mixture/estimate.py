"""Estimate the shares of languages and of code in a vocabulary's training text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from inspector.analysis.origin.mixture import references
from inspector.analysis.origin.mixture.demand import Demand
from inspector.analysis.origin.mixture.fit import fit
from inspector.analysis.origin.mixture.references import Reference
from inspector.analysis.origin.mixture.samples import Counted
from inspector.analysis.origin.writing import writing_of
from inspector.core.cache import cached_value, code_key, key_of
from inspector.core.errors import InspectorError
from inspector.core.utf8 import whole_characters
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count

_FEWEST = 400
"""With fewer merges or pieces, those that are left out would be most of them."""


class NoUsableOrderError(InspectorError):
    """A vocabulary does not show how common its tokens were."""

    def __init__(self, vocabulary: Vocabulary, cause: str) -> None:
        super().__init__(
            f"Can't estimate the mixture of {vocabulary.name}: {cause}. "
            "`inspector scripts` counts its tokens by script."
        )
        self.cause = cause


class Estimate(NamedTuple):
    shares: dict[str, float]
    """Each category's share of the bytes that some category explains."""
    unexplained: float
    unexplained_scripts: dict[str, float]
    """How much of that is in each script, largest first."""
    tokens: int
    """How many merges or pieces it rests on."""


def estimate(
    vocabulary: Vocabulary, trained: range, samples: Iterable[tuple[str, Counted]] = ()
) -> Estimate:
    """`trained` holds the ids of the tokens that came from the first training run."""
    if own := [references.from_sample(*sample) for sample in samples]:
        return _estimate(vocabulary, trained, own)
    key = key_of(vocabulary.content_key, trained, code_key("analysis/origin", "core", "encoding"))
    return Estimate(*cached_value("mixtures", key, lambda: (*_estimate(vocabulary, trained, []),)))


def _estimate(vocabulary: Vocabulary, trained: range, own: Sequence[Reference]) -> Estimate:
    texts = [*references.shipped(), *own]
    demand = _evidence(vocabulary, trained, texts)
    if len(demand.tokens) < _FEWEST / 2:
        raise NoUsableOrderError(vocabulary, "too few of its tokens are parts of words")
    found = fit(demand)
    if not found.shares.any():
        raise NoUsableOrderError(vocabulary, "its tokens fit no language and no code")
    shares = dict.fromkeys((text.category for text in texts), 0.0)
    for text, share in zip(texts, found.shares.tolist(), strict=True):
        shares[text.category] += share
    scripts: Counter[str] = Counter()
    for token, missed in zip(demand.tokens, found.unexplained.tolist(), strict=True):
        if missed and (letters := whole_characters(token).strip()):
            scripts[writing_of(letters)] += missed
    unexplained = float(found.unexplained.sum())
    return Estimate(shares, unexplained, dict(scripts.most_common()), len(demand.tokens))


def check_usable(vocabulary: Vocabulary) -> None:
    """Refuse a vocabulary whose file has neither merges nor scores."""
    if vocabulary.model not in ("BPE", "Unigram"):
        cause = f"a {vocabulary.model} vocabulary has no merges or scores, so no usable order"
        raise NoUsableOrderError(vocabulary, cause)
    if vocabulary.model == "BPE" and vocabulary.merges is None:
        raise NoUsableOrderError(
            vocabulary, "it came without its merges, so it has no usable order"
        )
    if vocabulary.model == "Unigram" and len(set(vocabulary.scores or ())) < 10:
        raise NoUsableOrderError(vocabulary, "its scores are all alike, so it has no usable order")


def _evidence(vocabulary: Vocabulary, trained: range, texts: Sequence[Reference]) -> Demand:
    if vocabulary.model == "Unigram":
        from inspector.analysis.origin.mixture.from_scores import demand_from_scores, scored_pieces

        pieces = scored_pieces(vocabulary, trained)
        check_enough(vocabulary, len(pieces), "piece")
        return demand_from_scores(pieces, texts)
    from inspector.analysis.origin.mixture.from_merges import demand_from_merges, merged_tokens

    merged = merged_tokens(vocabulary, trained)
    check_enough(vocabulary, len(merged), "merge")
    if evidence := demand_from_merges(vocabulary, merged, texts):
        return evidence
    raise NoUsableOrderError(vocabulary, "its tokens are not in the order of their merges")


def check_enough(vocabulary: Vocabulary, number: int, noun: str) -> None:
    if number < _FEWEST:
        cause = f"it has {count(number, noun)}, and at least {_FEWEST} are needed"
        raise NoUsableOrderError(vocabulary, cause)
