"""Placeholders: entries that keep an id occupied, and that no text can produce.

`prune` puts one where a token was, and `convert` fills each gap in the ids of a tokenizer.json with
one. Left empty, such an id would make tokenizers and Llama's loader renumber the special tokens.
"""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count

Style = Literal["pruned", "unused", "bytes"]


def names(style: Style) -> Iterator[bytes]:
    """Yield every placeholder of a style, in the order in which a file uses them.

    Formats that hold text have `<pruned 1>`, `<pruned 2>` and so on, and `<unused 1>` for a gap.
    Tokenizers rewrite or cut at a space before they look up a token, so these never match.

    A `.tiktoken` file has bytes, of which the first is one that UTF-8 never has. Some encoders need
    each token to be a merge of two earlier ones. So there are two bytes, and a third only when the
    2,816 pairs are used up.
    """
    if style == "bytes":
        for more in itertools.count(1):
            yield from map(bytes, itertools.product(range(0xF5, 0x100), *[range(256)] * more))
    else:
        yield from (f"<{style} {number}>".encode() for number in itertools.count(1))


def pruned_ids(vocabulary: Vocabulary) -> frozenset[int]:
    """Return the ids whose token was pruned."""
    return frozenset(pruned_in_order(vocabulary))


def pruned_in_order(vocabulary: Vocabulary) -> list[int]:
    """Return the same ids in the order of their placeholders' names."""
    return _ids_of(vocabulary, "bytes" if vocabulary.entries is None else "pruned")


def placeholder_ids(vocabulary: Vocabulary) -> frozenset[int]:
    """Return the ids that hold a placeholder, for a pruned token or for a gap."""
    if vocabulary.entries is None:
        return pruned_ids(vocabulary)
    return pruned_ids(vocabulary).union(_ids_of(vocabulary, "unused"))


def reserve_placeholders(vocabulary: Vocabulary) -> Vocabulary:
    """Mark the placeholders as special, so that no analysis takes them for learned tokens."""
    ids = placeholder_ids(vocabulary)
    if not ids:
        return vocabulary
    return replace(vocabulary, reserved={**vocabulary.reserved, **dict.fromkeys(ids, "special")})


def special_and_added_ids(vocabulary: Vocabulary) -> list[int]:
    """Return the reserved ids that hold no placeholder, in order."""
    return sorted(vocabulary.reserved.keys() - placeholder_ids(vocabulary))


def notes(vocabulary: Vocabulary) -> list[str]:
    """Explain the vocabulary's placeholders to a reader, if it has any."""
    number = len(placeholder_ids(vocabulary))
    if not number:
        return []
    return [
        f"{vocabulary.name} has {count(number, 'placeholder')}, which `prune` or `convert` wrote "
        "to keep the other ids in place. No text produces one."
    ]


def _ids_of(vocabulary: Vocabulary, style: Style) -> list[int]:
    """Return the ids of the placeholders of this style.

    They are numbered with no gaps, so `<pruned 7>` counts only if 1 to 6 are there too.
    """
    if next(names(style)) not in vocabulary.data:
        return []
    id_of = dict(zip(vocabulary.data, vocabulary.ids, strict=True))
    return list(map(id_of.__getitem__, itertools.takewhile(id_of.__contains__, names(style))))
