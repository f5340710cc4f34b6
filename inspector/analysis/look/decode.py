"""Ids joined into characters, with the tokens that made each."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import TypedDict

from inspector.analysis.result import Result
from inspector.core.display import MASK, display
from inspector.core.utf8 import has_stray_bytes, loose
from inspector.core.vocabulary import Vocabulary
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
    tokens = [vocabulary[token_id] for token_id in (ids if isinstance(ids, Iterable) else [ids])]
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


def whole_groups(parts: Sequence[bytes]) -> list[range]:
    """Group the parts into the shortest runs that make whole characters."""
    groups, start = [], 0
    for place in range(1, len(parts) + 1):
        if place == len(parts) or not b"\x80" <= parts[place][:1] < b"\xc0":
            groups.append(range(start, place))
            start = place
    return groups


def run(vocabulary: Vocabulary, ids: Sequence[int]) -> Result[DecodeRow]:
    row = decode(vocabulary, ids)
    return Result(
        vocabularies=[vocabulary],
        row_type=DecodeRow,
        rows=[row],
        view="decode",
        summary=f"{count(len(ids), 'token')}, {count(len(row['characters']), 'character')}",
    )
