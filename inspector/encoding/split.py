"""A text split into tokens: the library's ids, laid over the text as the model gets it."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from inspector.core.display import display
from inspector.core.rules import PipelineRules
from inspector.core.utf8 import loose
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.encoders import check_text, encoder_for
from inspector.encoding.library import PreToken
from inspector.encoding.long_text import encode_long

SPACES = b" \t\n\r\x0b\x0c"


class PlacedToken(NamedTuple):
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
    def pieces(self) -> list[PlacedToken]:
        """Where each token lies in `seen`."""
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
            pieces.append(PlacedToken(token_id, start, at))
        return pieces

    def _end_of_unknown(self, at: int, following: list[int]) -> int:
        end = self.cuts[min(bisect_right(self.cuts, at), len(self.cuts) - 1)]
        by_word = self.vocabulary.model in ("WordPiece", "WordLevel")
        if by_word and isinstance(self.vocabulary.rules, PipelineRules):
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
        return [0, *accumulate(byte not in SPACES for byte in self.seen)]

    @property
    def keeps_unknown(self) -> bool:
        """Whether text with no token stays a piece of its own."""
        rules = self.vocabulary.rules
        return isinstance(rules, PipelineRules) and rules.keeps_unknown

    @cached_property
    def shown(self) -> list[str]:
        """Each piece as it is displayed."""
        vocabulary = self.vocabulary
        displays = {token_id: vocabulary[token_id].display for token_id in set(self.ids)}
        shown = list(map(displays.__getitem__, self.ids))
        if self.keeps_unknown and (unknown := encoder_for(vocabulary).unknown) in displays:
            word_ends = set(self.cuts) if vocabulary.spelling.suffix else set()
            for number, (token_id, start, end) in enumerate(self.pieces):
                if token_id == unknown and unknown not in vocabulary.masked:
                    space = b" " if end in word_ends else b""
                    shown[number] = display(self.seen[start:end] + space)
        return shown


def split(vocabulary: Vocabulary, text: str) -> Split:
    check_text(text)
    ids = encode_long(encoder_for(vocabulary), text)
    return Split(vocabulary.masking_pieces(ids), text, ids)


def ink(data: bytes) -> bytes:
    """Return the bytes that are not white space."""
    return data.translate(None, SPACES)


def normalized_ink(vocabulary: Vocabulary, text: str) -> bytes:
    """Return what reaches the model of a text, without its white space."""
    return ink(b"".join(pretoken.data for pretoken in encoder_for(vocabulary).pretokens(text)))
