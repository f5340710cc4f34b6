"""How many bytes of each language's training text lay inside each token.

Languages share many tokens: 大学 is Chinese and Japanese, `ing` is English and Dutch, and a
fragment can be part of many characters. So a token's count is divided among the languages, by how
often each one's word list needs the token, and by how much text each seems to have had.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inspector.analysis.origin.mixture import references
from inspector.analysis.origin.mixture.references import CODE, END, Floats, Reference
from inspector.analysis.origin.mixture.token_counts import Numbers, TokenCounts
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.encoders import encoder_for

_ROUNDS = 30
_BACKGROUND = 0.1
"""The part of each token's count that comes from text unlike any word list."""
_NEGLIGIBLE = 0.01
"""A language's part of a token is dropped below this."""


class TokenBytes(NamedTuple):
    """The bytes have no unit: only their ratios matter."""

    standing: Floats
    """For each index, the bytes of training text that lay inside that token."""
    made: Floats
    """The same, with the bytes that went on into longer tokens."""
    is_learned: NDArray[np.bool_]
    """False where the word lists had to supply the count, as for a single byte."""
    known_languages: NDArray[np.str_]
    """The languages that have a word list."""
    indexes: Numbers
    languages: NDArray[np.str_]
    shares: Floats
    """`shares[n]` of the token at `indexes[n]` belongs to `languages[n]`, or to `code`.

    A token is missing if it has no letters, or was far commoner than the word lists can explain.
    """


class _Needs(NamedTuple):
    """A byte of the text numbered `texts[n]` needs the token at `indexes[n]` `rates[n]` times."""

    indexes: Numbers
    texts: Numbers
    rates: Floats


def token_bytes(vocabulary: Vocabulary, counts: TokenCounts) -> TokenBytes:
    texts = references.shipped()
    needs = _needs(vocabulary, texts)
    expected = needs.rates * _text_sizes(needs, counts)[needs.texts]
    in_all = np.bincount(needs.indexes, expected, len(vocabulary))
    # BPE says nothing of the bytes or characters that it starts from, so the word lists must.
    standing = np.where(counts.is_known, counts.standing, in_all)
    made = np.where(counts.is_known, counts.made, in_all)
    has_letters = [not data.isascii() or data.lower() != data.upper() for data in vocabulary.data]
    is_explained = (in_all > _BACKGROUND * standing) & has_letters
    keep = is_explained[needs.indexes] & (expected > _NEGLIGIBLE * in_all[needs.indexes])
    sizes = np.fromiter(map(len, vocabulary.data), float)
    categories = np.array([text.category for text in texts])
    return TokenBytes(
        standing=standing * sizes,
        made=made * sizes,
        is_learned=counts.is_known,
        known_languages=categories,
        indexes=needs.indexes[keep],
        languages=categories[needs.texts[keep]],
        shares=expected[keep] / in_all[needs.indexes[keep]],
    )


def _needs(vocabulary: Vocabulary, texts: Sequence[Reference]) -> _Needs:
    all_ids, of_each = np.array(vocabulary.ids), []
    for number, text in enumerate(texts):
        ids, rates = _rates(vocabulary, text)
        of_each.append(_Needs(np.searchsorted(all_ids, ids), np.full(len(ids), number), rates))
    return _Needs(*map(np.concatenate, zip(*of_each, strict=True)))


def _rates(vocabulary: Vocabulary, text: Reference) -> tuple[Numbers, Floats]:
    """Return the ids of the tokens that the text needs, and how often a byte of it needs each.

    Words that are about equally common are encoded together, which is far faster than one by one.
    """
    words = np.array(text.words.split(END)[:-1], dtype=object)
    bands = np.round(3 * np.log(text.weights))
    groups = [bands == band for band in np.unique(bands)]
    between = "\n" if text.category == CODE else ""
    joined = [between.join(words[group].tolist()) for group in groups]
    encoded = encoder_for(vocabulary).encode_batch(joined)
    weights = np.repeat([text.weights[group].mean() for group in groups], list(map(len, encoded)))
    ids, which = np.unique(np.fromiter(chain.from_iterable(encoded), np.int64), return_inverse=True)
    return ids, np.bincount(which, weights).astype(float)


def _text_sizes(needs: _Needs, counts: TokenCounts) -> Floats:
    """Find the size of each text with which they together best explain the tokens' counts.

    Each round credits a token to the texts that need it, and resizes each text to its credit.
    """
    indexes, texts = needs.indexes, needs.texts
    rates, standing = needs.rates * counts.is_known[indexes], counts.standing[indexes]
    background = _BACKGROUND * standing + 1e-300
    needed = np.maximum(np.bincount(texts, rates), 1e-300)
    sizes = np.full(len(needed), counts.standing.sum() / needed.sum())
    for _ in range(_ROUNDS):
        expected = rates * sizes[texts]
        in_all = np.bincount(indexes, expected)[indexes] + background
        sizes = np.bincount(texts, standing * expected / in_all) / needed
    return sizes
