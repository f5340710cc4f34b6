"""How many of a language's tokens of each length are among some chosen ones."""

from collections import Counter
from collections.abc import Sequence, Set
from typing import TypedDict

from inspector.core.vocabulary import Vocabulary

_FEWEST = 20
"""The longest tokens are pooled until they are this many, so that no bar rests on two or three."""
_MOST_BARS = 12


class LengthRow(TypedDict):
    vocab: str
    language: str
    length: str
    """In characters, without the spaces around a token: "3", or "9+" in the last row."""
    tokens: int
    matches: int
    share: float


def by_length(
    vocabulary: Vocabulary, language: str, own: Sequence[int], chosen: Set[int]
) -> list[LengthRow]:
    """Count the language's `own` tokens by length, and the `chosen` among them. Both are indexes.

    Fragments are left out, since they have no length in characters.
    """
    texts = vocabulary.texts
    lengths = {index: len(text.strip()) for index in own if (text := texts[index])}
    if not lengths:
        return []
    last = min(sorted(lengths.values())[-_FEWEST:][0], _MOST_BARS)
    tokens = Counter(min(length, last) for length in lengths.values())
    matches = Counter(min(length, last) for index, length in lengths.items() if index in chosen)
    is_pooled = max(lengths.values()) > last
    return [
        {
            "vocab": vocabulary.name,
            "language": language,
            "length": f"{length}+" if length == last and is_pooled else str(length),
            "tokens": tokens[length],
            "matches": matches[length],
            "share": round(matches[length] / tokens[length], 4),
        }
        for length in sorted(tokens)
    ]
