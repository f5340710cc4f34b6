"""Encoding by a `.model` file, with sentencepiece."""

import copy
import string
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import unicodedata2
from sentencepiece import SentencePieceProcessor

from inspector.core.rules import SentencePieceRules
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.added import AddedTokens, added_tokens
from inspector.encoding.library import Encoder, PreToken, calling


class SentencePieceEncoder(Encoder):
    library = "sentencepiece"

    def __init__(self, vocabulary: Vocabulary, rules: SentencePieceRules) -> None:
        self._vocabulary, self._rules = vocabulary, rules
        with calling(self.library, vocabulary):
            self._processor = SentencePieceProcessor(model_proto=rules.proto)
        self.unknown = self._processor.unk_id()
        # Unigram adds up scores over the whole text in 32 bits, and the rounding breaks ties.
        self.needs_whole_text = vocabulary.model == "Unigram"
        self._id_of: dict[str, int] = {}
        if rules.by_text:
            self._id_of = dict(zip(vocabulary.entries or (), vocabulary.ids, strict=True))
            self.unknown = self._id_of.get("<unk>")
        added = added_tokens(vocabulary)
        inside = {text: i for text, i in added.items() if self._is_user_defined(text)}
        self._user_defined = AddedTokens(inside)
        outside = {text: i for text, i in added.items() if text not in inside}
        if rules.added_first and vocabulary.entries:
            outside = {vocabulary.entries[vocabulary.index_of(i)]: i for i in added.values()}
        self._added = AddedTokens(outside)

    def _is_user_defined(self, text: str) -> bool:
        piece = self._proto.pieces[self._processor.piece_to_id(text.replace(" ", "▁"))]
        return bool(piece.type == piece.USER_DEFINED)

    def encode(self, text: str) -> list[int]:
        ids: list[int] = []
        with calling(self.library, self._vocabulary):
            for part, added, processor in self._parts(text):
                if added is not None:
                    ids.append(added)
                elif self._rules.by_text:
                    pieces = processor.encode(part, out_type=str)
                    found = (self._id_of.get(piece, self.unknown) for piece in pieces)
                    ids += (token_id for token_id in found if token_id is not None)
                else:
                    ids += processor.encode(part)
        return ids

    def normalize(self, text: str) -> str:
        return b"".join(pretoken.data for pretoken in self.pretokens(text)).decode()

    def pretokens(self, text: str) -> list[PreToken]:
        """Cut the text at its added and user-defined pieces. SentencePiece makes no other cuts."""
        parts: list[tuple[str, int | None]] = []
        with calling(self.library, self._vocabulary):
            for part, added, processor in self._parts(text):
                if added is None:
                    parts += self._user_defined.cut(processor.normalize(part).replace("▁", " "))
                else:
                    parts.append((part, added))
        return [PreToken(part.encode(), added) for part, added in parts]

    def _parts(self, text: str) -> Iterator[tuple[str, int | None, Any]]:
        """Cut at the added tokens that are not left to the proto; choose each part's processor."""
        for number, (part, added) in enumerate(self._added.cut(text)):
            if added is None and self._rules.nfc:
                part = unicodedata2.normalize("NFC", part)
            if added is None and number and self._rules.strip_after_added:
                part = part.lstrip(string.whitespace)
            with_prefix = number == 0 or self._rules.space_after_added
            if not with_prefix and part.startswith(" "):  # the prefix restores a stripped space
                with_prefix = self._proto.normalizer_spec.remove_extra_whitespaces
            yield part, added, self._processor if with_prefix else self._without_prefix

    @cached_property
    def _proto(self) -> Any:
        from sentencepiece.sentencepiece_model_pb2 import ModelProto

        return ModelProto.FromString(self._rules.proto)

    @cached_property
    def _without_prefix(self) -> Any:
        proto = copy.deepcopy(self._proto)
        proto.normalizer_spec.add_dummy_prefix = False
        return SentencePieceProcessor(model_proto=proto.SerializeToString())
