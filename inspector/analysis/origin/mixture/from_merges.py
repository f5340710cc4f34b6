"""Demand in a BPE vocabulary: its early merges were the commonest pairs in training."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from inspector.analysis.origin.mixture.demand import (
    FIRST_RANK,
    Demand,
    is_code_signs,
    is_letters,
    joins_signs,
    largest,
    mergeable_letters,
    speller,
    weight_of_each,
)
from inspector.analysis.origin.mixture.references import END, Floats, Reference
from inspector.core.merges import RankedMerges
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.with_tiktoken import encoding_of

MERGES = 20_000
"""Later merges are of words that the references lack."""

_EXPONENT = 1.2
"""The count of the merge of rank r is taken to fall as r to the power of minus this."""


def merged_tokens(vocabulary: Vocabulary, trained: range) -> list[bytes]:
    """The first tokens that merges made, in order, from among these ids."""
    merges, marks_inside = vocabulary.merges, bool(vocabulary.spelling.prefix)
    tokens: dict[bytes, None] = {}
    for token_id in () if merges is None else merges.order:
        if token_id not in trained or token_id in vocabulary.reserved:
            continue
        data = vocabulary.data[vocabulary.index_of(token_id)]
        is_merged = len(data if vocabulary.byte_level else data.decode("utf-8", "replace")) > 1
        if is_merged and END.encode() not in data:
            # Where `##` marks the inside of a word, a token without it stands after a space.
            starts_word = marks_inside and token_id not in vocabulary.continuations
            tokens[b" " + data if starts_word else data] = None
        if len(tokens) == MERGES:
            break
    return list(tokens)


def _base_tokens(vocabulary: Vocabulary) -> list[bytes]:
    """The bytes, and then the steps that join them into the symbols that merging starts from."""
    tokens = [bytes([byte]) for byte in range(256)]
    if vocabulary.byte_level:
        marked = [data + b" " for data in tokens] if vocabulary.spelling.suffix else []
        return tokens + marked
    texts = filter(None, vocabulary.texts)
    characters = sorted({text.encode() for text in texts if len(text) == 1})
    tokens += (data[:end] for data in characters for end in range(2, len(data) + 1))
    if vocabulary.spelling.prefix:
        tokens += (b" " + data for data in characters)
    if vocabulary.spelling.suffix:
        tokens += (data + b" " for data in characters)
    return tokens


def demand_from_merges(
    vocabulary: Vocabulary, merged: Sequence[bytes], references: Iterable[Reference]
) -> Demand | None:
    """Replay the merges on each reference. None if earlier tokens don't make the later ones."""
    base = list(dict.fromkeys(_base_tokens(vocabulary)))
    tokens = list(dict.fromkeys([*base, *merged]))
    merges = RankedMerges(range(len(tokens)), tokens, first_id=0)
    merges.foresee_all()
    parents = [merges.parents(rank, data) for rank, data in enumerate(tokens)]
    if parents[len(base) :].count(None) > len(merged) / 4:
        return None
    encoding = encoding_of(r"[^\x00]*\x00", merges.place_of)
    spell, has_signs, is_mergeable = speller(merged), joins_signs(merged), mergeable_letters(merged)
    columns, letters_left, signs_left = [], [], []
    for reference in references:
        ids = encoding.encode_to_numpy(spell(reference), disallowed_special=()).astype(np.int64)
        weights = weight_of_each(ids == 0, reference)
        columns.append(np.bincount(ids, weights, len(tokens)))
        pairs = _Pairs(ids, weights, tokens)
        letters_left.append(largest(pairs.counts_of(is_mergeable)))
        look = has_signs and "=" in reference.words
        signs_left.append(largest(pairs.counts_of(is_code_signs) if look else ()))
    counts = np.stack(columns, axis=1, dtype=np.float64)
    for rank in reversed(range(len(base), len(tokens))):  # a token's parents occurred in it too
        for parent in parents[rank] or ():
            counts[parent] += counts[rank]
    used = [
        rank
        for rank in range(len(base) + FIRST_RANK, len(tokens))
        if is_letters(tokens[rank]) or (has_signs and is_code_signs(tokens[rank]))
    ]
    return Demand(
        tokens=[tokens[rank] for rank in used],
        expected=(np.array(used) - len(base) + 1.0) ** -_EXPONENT,
        counts=counts[used],
        letters_left=np.stack(letters_left, axis=1),
        signs_left=np.stack(signs_left, axis=1),
        threshold=(len(tokens) - len(base)) ** -_EXPONENT,
    )


class _Pairs:
    """The neighbours within the words of an encoded reference, which no merge joined."""

    def __init__(self, ids: NDArray[np.int64], weights: Floats, tokens: Sequence[bytes]) -> None:
        inside = (ids[:-1] != 0) & (ids[1:] != 0)
        numbers = (ids[:-1] * len(tokens) + ids[1:])[inside]
        self._numbers, which = np.unique(numbers, return_inverse=True)
        self._counts = np.bincount(which, weights[:-1][inside])
        self._tokens = tokens

    def counts_of(self, is_wanted: Callable[[bytes], bool]) -> Iterator[float]:
        """The counts of the wanted pairs, largest first."""
        for place in np.argsort(-self._counts):
            left, right = divmod(int(self._numbers[place]), len(self._tokens))
            if is_wanted(self._tokens[left] + self._tokens[right]):
                yield self._counts[place]
