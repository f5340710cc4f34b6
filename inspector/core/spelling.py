"""How vocabulary files spell bytes: GPT-2's byte table, SentencePiece's `▁`, affixes."""

import codecs
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

_VISIBLE = (*range(33, 127), *range(161, 173), *range(174, 256))
_HIDDEN = (*range(33), *range(127, 161), 173)

GPT2_BYTE_ORDER = _VISIBLE + _HIDDEN
BYTE_TABLE = "".join(chr(256 + _HIDDEN.index(b) if b in _HIDDEN else b) for b in range(256))
"""The character that stands for each byte: BYTE_TABLE[32] is `Ġ`."""

_TO_BYTE = codecs.charmap_build(BYTE_TABLE)
BYTE_PIECE = re.compile(r"<0x[0-9A-F]{2}>")
UNUSED_SLOT = re.compile(rb"\[unused\d+\]|<unused\d+>|<\|\w*reserved\w*\|>|<SPECIAL_\d+>")
"""The names of tokens that a model's makers set aside for later use."""


class Decoded(NamedTuple):
    data: list[bytes]
    continuations: list[int]
    byte_pieces: list[int]


def to_table(data: bytes) -> str:
    return data.decode("latin-1").translate(BYTE_TABLE)


def byte_piece(byte: int) -> str:
    return f"<0x{byte:02X}>"


@dataclass(frozen=True)
class Spelling:
    """The marks and tables with which one file spells its tokens."""

    byte_table: bool = False
    byte_pieces: bool = False
    space: str = ""
    """What stands for a space, as `▁` does."""
    prefix: str = ""
    """What marks a continuation, as `##` does."""
    suffix: str = ""
    """What marks the end of a word, as `</w>` does. It stands for the space that follows."""
    joiner: str = ""
    """What marks a piece that does not end its word, as `@@` does. Other pieces get a space."""

    def decode(self, entries: Sequence[str]) -> Decoded:
        """Return the entries' bytes, and the indexes of the continuations and byte pieces."""
        plain = list(entries)
        continuations: list[int] = []
        if prefix := self.prefix:
            continuations = [n for n, e in enumerate(plain) if e.startswith(prefix) and e != prefix]
            for n in continuations:
                plain[n] = plain[n][len(prefix) :]
        if suffix := self.suffix:
            space = BYTE_TABLE[32] if self.byte_table else " "
            plain = [e.removesuffix(suffix) + space if e.endswith(suffix) else e for e in plain]
        if joiner := self.joiner:
            plain = [e.removesuffix(joiner) if e.endswith(joiner) else e + " " for e in plain]
        if self.byte_table:
            data = list(map(_from_table, plain))
        elif self.space:
            data = [entry.replace(self.space, " ").encode() for entry in plain]
        else:
            data = list(map(str.encode, plain))
        pieces: list[int] = []
        if self.byte_pieces:
            pieces = [n for n, e in enumerate(plain) if len(e) == 6 and BYTE_PIECE.fullmatch(e)]
            for n in pieces:
                data[n] = bytes.fromhex(plain[n][3:5])
        return Decoded(data, continuations, pieces)

    def symbols(self, data: bytes, *, starts_word: bool = True) -> list[str]:
        """Spell bytes as the symbols that merging starts from, without an end-of-word mark."""
        text = to_table(data) if self.byte_table else data.decode("utf-8", "replace")
        chars = list(text.replace(" ", self.space) if self.space else text)
        if self.prefix:
            first = 1 if starts_word else 0
            chars[first:] = [self.prefix + char for char in chars[first:]]
        return chars


def _from_table(entry: str) -> bytes:
    try:
        return codecs.charmap_encode(entry, "strict", _TO_BYTE)[0]
    except UnicodeEncodeError:  # tokenizers takes an entry with other characters as raw text
        return entry.encode()
