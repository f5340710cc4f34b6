"""The orders that a list of tokens can be put in."""

import sys
from collections.abc import Callable, Sequence
from typing import Literal

from inspector.analysis.search import char_counts, loose_texts, ranks
from inspector.core.vocabulary import Vocabulary

Order = Literal["id", "rank", "length"]
ORDERS: tuple[Order, ...] = ("id", "rank", "length")


def length_of(vocabulary: Vocabulary, scripts: Sequence[str] = ()) -> Callable[[int], int]:
    """A row's characters; with `scripts`, only theirs, as in `longest`."""
    if not scripts:
        return char_counts(vocabulary).__getitem__
    is_letter, texts = vocabulary.written_in(scripts).letters.__contains__, loose_texts(vocabulary)
    return lambda row: sum(map(is_letter, texts[row]))


def in_order(
    vocabulary: Vocabulary, rows: Sequence[int], order: Order, scripts: Sequence[str] = ()
) -> Sequence[int]:
    """`rows` come in id order, which also settles ties. Tokens with no rank go last."""
    if order == "length":
        return sorted(rows, key=length_of(vocabulary, scripts), reverse=True)
    if order == "rank":
        known = ranks(vocabulary)
        return sorted(rows, key=lambda row: sys.maxsize if (rank := known[row]) is None else rank)
    return rows
