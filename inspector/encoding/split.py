"""A text split into tokens: the library's ids, laid over the text as the model gets it."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import regex

from inspector.core import wording
from inspector.core.display import display_text
from inspector.core.utf8 import loose
from inspector.core.vocabulary import Vocabulary, per_vocabulary
from inspector.encoding.encoders import check_text, encoder_for
from inspector.encoding.library import PreToken

_SPACE = b" \t\n\r\x0b\x0c"


class Piece(NamedTuple):
    id: int
    start: int
    end: int
    """Byte offsets in `Split.seen`."""


@dataclass(frozen=True)
class Split:
    vocabulary: Vocabulary
    text: str
    ids: list[int]

    @cached_property
    def pretokens(self) -> list[PreToken]:
        return encoder_for(self.vocabulary).pretokens(self.text)

    @cached_property
    def seen(self) -> bytes:
        """The normalized text."""
        return b"".join(pretoken.data for pretoken in self.pretokens)

    @cached_property
    def cuts(self) -> list[int]:
        """Where each pre-token starts in `seen`, and where the last one ends."""
        return [0, *accumulate(len(pretoken.data) for pretoken in self.pretokens)]

    @cached_property
    def pieces(self) -> list[Piece]:
        vocabulary, seen = self.vocabulary, self.seen
        unknown, pieces, at = encoder_for(vocabulary).unknown, [], 0
        for number, token_id in enumerate(self.ids):
            start, data = at, vocabulary[token_id].data
            if token_id == unknown:
                at = self._end_of_unknown(at, self.ids[number + 1 : number + 2])
            elif seen.startswith(data, at):
                at += len(data)
            else:  # bytes with no token were dropped, before this token or inside it
                for place, byte in enumerate(data.rstrip(b" ") or data):
                    at = seen.find(byte, at) + 1 or at
                    start = start if place else max(at - 1, start)
            pieces.append(Piece(token_id, start, at))
        return pieces

    def _end_of_unknown(self, at: int, following: list[int]) -> int:
        end = self.cuts[min(bisect_right(self.cuts, at), len(self.cuts) - 1)]
        if self.vocabulary.model in ("WordPiece", "WordLevel"):
            return end
        if not following:
            return len(self.seen)
        one_char = at + len(loose(self.seen[at : at + 4])[:1].encode("utf-8", "surrogateescape"))
        if following[0] == encoder_for(self.vocabulary).unknown:
            return end if self.vocabulary.model == "Unigram" else one_char
        return max(self.seen.find(self.vocabulary[following[0]].data, one_char), one_char)

    @cached_property
    def inked(self) -> list[int]:
        """For each offset in `seen`, how many bytes before it are not white space.

        Tokenizers add and drop spaces freely, so places in the text are compared by this.
        """
        return [0, *accumulate(byte not in _SPACE for byte in self.seen)]

    def notes(self) -> list[str]:
        """How the tokens differ from the text."""
        vocabulary, unknown = self.vocabulary, encoder_for(self.vocabulary).unknown
        notes = [f"Not certain: {vocabulary.guess}."] if vocabulary.guess else []
        if b"".join(vocabulary[i].data for i in self.ids) == self.text.encode():
            return notes
        if ink(self.seen) != ink(self.text.encode()):
            notes += self._normalization_notes()
        notes += _spacing_notes(_spaces(self.text.encode()), _spaces(self.seen))
        spans = (self.seen[p.start : p.end] for p in self.pieces if p.id == unknown)
        if unknown is not None and (unspelled := _listed([loose(span) for span in spans])):
            notes.append(f"Can't spell {unspelled}, and writes {vocabulary[unknown].display}.")
        spelled = _spelled_bytes(vocabulary)
        if unknown is None and not vocabulary.byte_pieces:
            lost = [char for char in loose(self.seen) if not spelled.issuperset(char.encode())]
            if lost:
                notes.append(f"Has no token for a byte of {_listed(lost)}, and drops it silently.")
        return notes

    def _normalization_notes(self) -> list[str]:
        changed, dropped = [], []
        for grapheme in dict.fromkeys(regex.findall(r"\X", self.text)):
            result = normalized_ink(self.vocabulary, grapheme)
            if result and result != ink(grapheme.encode()):
                arrow = f"{display_text(grapheme)} → {display_text(loose(result))}"
                same_look = regex.search(r"\p{M}", grapheme + loose(result))
                changed.append(
                    f"{arrow} ({_codes(grapheme)} → {_codes(loose(result))})"
                    if same_look
                    else arrow
                )
            elif not result and not grapheme.isspace():
                dropped.append(grapheme)
        notes = [f"Normalizes {wording.some(changed)}."] if changed else []
        notes += [f"Drops {_listed(dropped)}."] if dropped else []
        return notes or ["Normalizes the text."]


def split(vocabulary: Vocabulary, text: str) -> Split:
    check_text(text)
    return Split(vocabulary, text, encoder_for(vocabulary).encode(text))


def ink(data: bytes) -> bytes:
    return data.translate(None, _SPACE)


def normalized_ink(vocabulary: Vocabulary, text: str) -> bytes:
    return ink(b"".join(pretoken.data for pretoken in encoder_for(vocabulary).pretokens(text)))


def _spacing_notes(typed: bytes, seen: bytes) -> list[str]:
    if seen == typed:
        return []
    if not seen:
        return ["Keeps no white space: it only tells where words end."]
    return ["Adds a space at the start." if seen == b" " + typed else "Changes the white space."]


def _spaces(data: bytes) -> bytes:
    return bytes(byte for byte in data if byte in _SPACE)


def _codes(text: str) -> str:
    return " ".join(f"U+{ord(char):04X}" for char in text)


def _listed(texts: list[str]) -> str:
    return wording.some([display_text(text[:20]) for text in dict.fromkeys(texts)])


@per_vocabulary
def _spelled_bytes(vocabulary: Vocabulary) -> frozenset[int]:
    ordinary = (vocabulary.data[index] for index in vocabulary.ordinary_indexes)
    return frozenset(b"".join(d for d in ordinary if len(d) == 1 or not vocabulary.byte_level))
