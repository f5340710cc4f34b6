"""Ids joined into characters, with the tokens that made each."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import TypedDict

from inspector.analysis.result import Result, rows_of
from inspector.analysis.steps import show_first
from inspector.core.display import MASK, display
from inspector.core.utf8 import has_stray_bytes, loose
from inspector.core.vocabulary import Token, Vocabulary
from inspector.core.wording import count


class Character(TypedDict):
    display: str
    hex: str
    ids: list[int]


class DecodeRow(TypedDict):
    text: str | None
    hex: str
    display: str
    ids: list[int]
    characters: list[Character]


def decode(vocabulary: Vocabulary, ids: Iterable[int] | int) -> DecodeRow:
    """Join the tokens' bytes. `text` is None if they are not whole characters."""
    return rows_of(run(vocabulary, list(ids) if isinstance(ids, Iterable) else [ids]))[0]


def _row(tokens: Sequence[Token]) -> DecodeRow:
    parts = [MASK.encode() if token.masked else token.data for token in tokens]
    data = b"".join(parts)
    return {
        "text": None if has_stray_bytes(loose(data)) else data.decode(),
        "hex": "" if any(token.masked for token in tokens) else data.hex(),
        "display": display(data),
        "ids": [token.id for token in tokens],
        "characters": [
            {"display": display(char), "hex": char.hex(), "ids": [tokens[n].id for n in makers]}
            for char, makers in _characters(parts)
        ],
    }


def _characters(parts: Sequence[bytes]) -> Iterator[tuple[bytes, range]]:
    """Each character or stray byte, and the places of the parts that it lies in."""
    ends, start = list(accumulate(map(len, parts))), 0
    for char in loose(b"".join(parts)):
        data = char.encode("utf-8", "surrogateescape")
        yield data, range(bisect_right(ends, start), bisect_left(ends, start + len(data)) + 1)
        start += len(data)


def run(vocabulary: Vocabulary, ids: Sequence[int]) -> Result[DecodeRow]:
    vocabulary = vocabulary.masking_pieces(ids)
    row = _row([vocabulary[token_id] for token_id in ids])
    return Result(
        vocabularies=[vocabulary],
        row_type=DecodeRow,
        rows=[row],
        rows_are="texts",
        view="decode",
        next_step=show_first(vocabulary, ids),
        summary=f"{count(len(ids), 'token')}, {count(len(row['characters']), 'character')}",
    )
