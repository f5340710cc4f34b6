"""Encoding by a `.model` file, with sentencepiece."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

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
        self._id_of: dict[str, int] = {}
        if rules.by_text:
            self._id_of = dict(zip(vocabulary.entries or (), vocabulary.ids, strict=True))
            self.unknown = self._id_of.get("<unk>")
        added = added_tokens(vocabulary)
        inside = {text: i for text, i in added.items() if self._is_piece(text)}
        self._user_defined = AddedTokens(inside)
        self._added = AddedTokens({text: i for text, i in added.items() if text not in inside})

    def _is_piece(self, text: str) -> bool:
        piece_id = self._processor.piece_to_id(text.replace(" ", "▁"))
        return bool(piece_id != self._processor.unk_id())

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
        """SentencePiece cuts a text only at its user-defined pieces."""
        parts: list[tuple[str, int | None]] = []
        with calling(self.library, self._vocabulary):
            for part, added, processor in self._parts(text):
                if added is None:
                    parts += self._user_defined.cut(processor.normalize(part).replace("▁", " "))
                else:
                    parts.append((part, added))
        return [PreToken(part.encode(), added) for part, added in parts]

    def _parts(self, text: str) -> Iterator[tuple[str, int | None, Any]]:
        """Cut at the added tokens that the proto lacks, and choose a processor for each part."""
        for number, (part, added) in enumerate(self._added.cut(text)):
            with_prefix = number == 0 or self._rules.space_after_added
            yield part, added, self._processor if with_prefix else self._without_prefix

    @cached_property
    def _without_prefix(self) -> Any:
        from sentencepiece.sentencepiece_model_pb2 import ModelProto

        proto = ModelProto.FromString(self._rules.proto)
        proto.normalizer_spec.add_dummy_prefix = False
        return SentencePieceProcessor(model_proto=proto.SerializeToString())
