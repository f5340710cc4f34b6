"""The orders that a list of tokens can be put in."""

import sys
from collections.abc import Callable, Sequence
from typing import Literal

from inspector.analysis.query.match import char_counts, loose_texts, ranks
from inspector.core.vocabulary import Vocabulary

Order = Literal["id", "rank", "length"]
ORDERS: tuple[Order, ...] = ("id", "rank", "length")


def length_of(vocabulary: Vocabulary, scripts: Sequence[str] = ()) -> Callable[[int], int]:
    """Return a function that counts the characters at an index, or only those of `scripts`."""
    if not scripts:
        return char_counts(vocabulary).__getitem__
    is_letter, texts = vocabulary.written_in(scripts).letters.__contains__, loose_texts(vocabulary)
    return lambda index: sum(map(is_letter, texts[index]))


def in_order(
    vocabulary: Vocabulary, indexes: Sequence[int], order: Order, scripts: Sequence[str] = ()
) -> Sequence[int]:
    """Sort indexes that come in id order. Ties keep that order, and tokens with no rank go last."""
    if order == "length":
        return sorted(indexes, key=length_of(vocabulary, scripts), reverse=True)
    if order == "rank":
        known = ranks(vocabulary)
        return sorted(
            indexes, key=lambda index: sys.maxsize if (rank := known[index]) is None else rank
        )
    return indexes
