"""Encoding by a `.model` file, with sentencepiece."""

import re

import sentencepiece

from inspector.core.rules import SentencePieceRules
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.library import PreToken, calling


class SentencePieceEncoder:
    library = "sentencepiece"
    whole_first = False

    def __init__(self, vocabulary: Vocabulary, rules: SentencePieceRules) -> None:
        self._vocabulary = vocabulary
        with calling(self.library, vocabulary):
            self._processor = sentencepiece.SentencePieceProcessor(model_proto=rules.proto)
        self.unknown: int | None = self._processor.unk_id()
        added = (i for i, kind in vocabulary.reserved.items() if kind == "added")
        self._added = {vocabulary[i].data: i for i in added}
        longest_first = sorted(self._added, key=len, reverse=True)
        self._at_added = re.compile(b"(%s)" % (b"|".join(map(re.escape, longest_first)) or b"(?!)"))

    def encode(self, text: str) -> list[int]:
        with calling(self.library, self._vocabulary):
            return list(self._processor.encode(text))

    def pretokens(self, text: str) -> list[PreToken]:
        """SentencePiece cuts a text only at its user-defined pieces."""
        with calling(self.library, self._vocabulary):
            normalized = self._processor.normalize(text).replace("▁", " ").encode()
        parts = filter(None, self._at_added.split(normalized))
        return [PreToken(part, self._added.get(part)) for part in parts]
