"""How often each token stood in the training text, once that text was encoded.

A Unigram score is the logarithm of that count. BPE keeps no counts, but its merges are in order of
them. If `in` was merged 100 times, and 60 of those went on into `ing`, then `in` stood 40 times.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inspector.analysis.origin.mixture.estimate import NoUsableOrderError, check_enough
from inspector.analysis.origin.mixture.references import Floats
from inspector.core.merges import RankedMerges
from inspector.core.vocabulary import Vocabulary

_EXPONENT, _FLAT_START = 1.3, 300
"""Counts fall at least as fast as (rank + 300) ** -1.3."""
_MOST_RISE = 50
"""The merge of rank r raises the counts before it by at most 50 / r.

Published merges are not quite in order, and a few odd ones must not decide.
"""

Numbers = NDArray[np.int64]


class TokenCounts(NamedTuple):
    """Each array has a value for each index. The counts have no unit: only their ratios matter."""

    is_known: NDArray[np.bool_]
    """False for the bytes or characters that BPE starts from, and for appended tokens."""
    standing: Floats
    """How often the token stood in the encoded text."""
    made: Floats
    """That, plus how often it was merged into a longer token."""


def token_counts(vocabulary: Vocabulary, is_trained: NDArray[np.bool_]) -> TokenCounts:
    """Estimate the counts of the tokens that came from the first run of training."""
    if vocabulary.model == "Unigram":
        is_known = is_trained & ~np.isin(vocabulary.ids, list(vocabulary.byte_pieces))
        check_enough(vocabulary, int(is_known.sum()), "piece")
        counts = np.exp(np.minimum(vocabulary.scores or (), 0)) * is_known
        return TokenCounts(is_known, counts, counts)
    merges = _merges_in_order(vocabulary, is_trained)
    made, merged_on = map(np.array, _count_merges(merges, len(vocabulary)))
    return TokenCounts(made > 0, np.maximum(made - merged_on, 0), made)


def _merges_in_order(vocabulary: Vocabulary, is_trained: NDArray[np.bool_]) -> Numbers:
    """Return a row for each merge: the indexes of its token and of that token's two parents."""
    order = np.array(vocabulary.learning_order)
    indexes = order[is_trained[order]]
    parent_ids = _parent_ids(vocabulary, indexes.tolist())
    parents = np.searchsorted(vocabulary.ids, parent_ids)
    merges: Numbers = np.column_stack([indexes, parents])[(parent_ids >= 0).all(axis=1)]
    lengths = np.array([len(text or "") for text in vocabulary.texts])
    if len(merges) < 0.75 * (lengths[indexes] > 1).sum():
        raise NoUsableOrderError(vocabulary, "its tokens are not in the order of their merges")
    check_enough(vocabulary, len(merges), "merge")
    return merges


def _parent_ids(vocabulary: Vocabulary, indexes: Sequence[int]) -> Numbers:
    """Return a row for each token with its two parents' ids, or -1 where it has none."""
    merges, ids, data = vocabulary.merges, vocabulary.ids, vocabulary.data
    assert merges is not None
    if isinstance(merges, RankedMerges):
        merges.foresee_all()
    pairs = [merges.parents(ids[index], data[index]) or (-1, -1) for index in indexes]
    return np.fromiter(chain.from_iterable(pairs), np.int64).reshape(-1, 2)


def _count_merges(merges: Numbers, size: int) -> tuple[list[float], list[float]]:
    """Return how often each token was made, and how often it was merged into a longer one.

    This walks from the last merge back to the first. Each was at least as common as the one after
    it, and as all the later merges that use its token. Many tokens are mere steps to longer ones,
    so the lowest counts that obey both rules are close to the true ones.
    """
    made, merged_on, count = [0.0] * size, [0.0] * size, 1.0
    ranks, columns = range(len(merges), 0, -1), merges[::-1].T.tolist()
    for rank, token, left, right in zip(ranks, *columns, strict=True):
        count *= 1 + _EXPONENT / (rank + _FLAT_START)
        if merged_on[token] > count:
            count = min(merged_on[token], count * (1 + _MOST_RISE / rank))
        made[token] = count
        merged_on[left] += count
        if right != left:  # trainers count the overlaps in a run such as `====`, which doubles it
            merged_on[right] += count
    return made, merged_on
