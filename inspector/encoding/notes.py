"""Says how the tokens of a text differ from the text."""

from collections import Counter
from collections.abc import Iterator

import regex

from inspector.core import wording
from inspector.core.display import display_text
from inspector.core.utf8 import loose
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.class_rules import class_warnings
from inspector.encoding.dropped import Dropped, describe, dropped
from inspector.encoding.encoders import encoder_for
from inspector.encoding.long_text import BLOCK
from inspector.encoding.split import SPACES, Split, ink, split

_NOT_SPACES = bytes(set(range(256)) - set(SPACES))
_LAST_WORD_END = regex.compile(r"(?r)\S(?=\s)")


def notes(result: Split) -> list[str]:
    vocabulary = result.vocabulary
    encoder = encoder_for(vocabulary)
    found = [*vocabulary.doubts, *class_warnings(vocabulary, result.text)]
    if _spells_the_text(result):
        return found
    graphemes: dict[str, None] = {}
    unspelled: dict[str, None] = {}
    lost: Dropped = Counter()
    spacing: list[str] = []
    for number, block in enumerate(_blocks(result)):
        if number == 0:
            spacing = _spacing_notes(block)
        if ink(encoder.normalize(block.text).encode()) != ink(block.text.encode()):
            graphemes |= dict.fromkeys(regex.findall(r"\X", block.text))
        if encoder.unknown in block.ids and not block.keeps_unknown:
            pieces = (piece for piece in block.pieces if piece.id == encoder.unknown)
            unspelled |= dict.fromkeys(loose(block.seen[p.start : p.end])[:20] for p in pieces)
        lost += dropped(vocabulary, block.text, block.ids)
    if changes := [change for g in graphemes if (change := _change(vocabulary, g))]:
        found.append(f"Normalizes {wording.some(changes)}.")
    elif graphemes and not lost:
        found.append("Normalizes the text.")
    found += spacing
    if unspelled and encoder.unknown is not None:
        listed = wording.some(list(map(display_text, unspelled)))
        found.append(f"Can't spell {listed}, and writes {vocabulary[encoder.unknown].display}.")
    return found + describe(lost)


def _spells_the_text(result: Split) -> bool:
    data = {token_id: result.vocabulary[token_id].data for token_id in set(result.ids)}
    text, at = result.text.encode(), 0
    for start in range(0, len(result.ids), BLOCK):
        written = b"".join(map(data.__getitem__, result.ids[start : start + BLOCK]))
        if not text.startswith(written, at):
            return False
        at += len(written)
    return at == len(text)


def _blocks(result: Split) -> Iterator[Split]:
    """Yield a short text whole, and a long one in parts that end with a word where they can."""
    text, start = result.text, 0
    if len(text) <= BLOCK:
        yield result
        return
    while start < len(text):
        end = start + BLOCK
        if end < len(text) and (word := _LAST_WORD_END.search(text, start, end)):
            end = word.end()
        yield split(result.vocabulary, text[start:end])
        start = end


def _change(vocabulary: Vocabulary, grapheme: str) -> str | None:
    """Describe what the normalizer turns a grapheme into, unless it keeps or removes it."""
    normalized = encoder_for(vocabulary).normalize(grapheme).encode()
    if not (result := loose(ink(normalized))):
        was_dropped = grapheme.isspace() or dropped(vocabulary, grapheme)
        return None if was_dropped else f"{display_text(grapheme)} → ␣"
    if result == loose(ink(grapheme.encode())):
        return None
    arrow = f"{display_text(grapheme)} → {display_text(result)}"
    look_alike = regex.search(r"\p{M}", grapheme + result)
    return f"{arrow} ({_codes(grapheme)} → {_codes(result)})" if look_alike else arrow


def _codes(text: str) -> str:
    return " ".join(f"U+{ord(char):04X}" for char in text)


def _spacing_notes(result: Split) -> list[str]:
    typed, seen = (
        data.translate(None, _NOT_SPACES) for data in (result.text.encode(), result.seen)
    )
    if seen == typed:
        return []
    if not seen:
        return ["Keeps no white space: it only tells where words end."]
    return ["Adds a space at the start." if seen == b" " + typed else "Changes the white space."]
