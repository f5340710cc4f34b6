"""Placeholders: entries that keep an id occupied, and that no text can produce.

`prune` puts one where a token was, and `convert` fills a gap in the ids with one. Left empty, such
an id would make tokenizers and Llama's loader renumber the special tokens after it.
"""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count


def names(*, as_text: bool) -> Iterator[bytes]:
    """Yield every placeholder of a format, in the order in which a file uses them.

    As text they are `<unused 1>`, `<unused 2>` and so on. Tokenizers rewrite or cut at a space
    before they look up a token, so these never match. In a `.tiktoken` file they start with a byte
    that UTF-8 never has. Some encoders need each token to be a merge of two earlier ones, so these
    have two bytes, and a third only when the 2,816 pairs are used up.
    """
    if as_text:
        yield from (b"<unused %d>" % number for number in itertools.count(1))
    for length in itertools.count(2):
        yield from map(bytes, itertools.product(range(0xF5, 0x100), *[range(256)] * (length - 1)))


def placeholder_ids(vocabulary: Vocabulary) -> frozenset[int]:
    """Return the ids that hold a placeholder."""
    as_text = vocabulary.entries is not None
    data = vocabulary.data
    if next(names(as_text=as_text)) not in data:
        return frozenset()
    id_of = dict(zip(data, vocabulary.ids, strict=True))
    present = itertools.takewhile(id_of.__contains__, names(as_text=as_text))
    return frozenset(id_of[name] for name in present)


def reserve_placeholders(vocabulary: Vocabulary) -> Vocabulary:
    """Mark the placeholders as special, so that no analysis takes them for learned tokens."""
    ids = placeholder_ids(vocabulary)
    if not ids:
        return vocabulary
    return replace(vocabulary, reserved={**vocabulary.reserved, **dict.fromkeys(ids, "special")})


def notes(vocabulary: Vocabulary) -> list[str]:
    """Explain the vocabulary's placeholders to a reader, if it has any."""
    number = len(placeholder_ids(vocabulary))
    if not number:
        return []
    return [
        f"{vocabulary.name} has {count(number, 'placeholder')}, which `prune` or `convert` wrote "
        "to keep the other ids in place. No text produces one."
    ]
