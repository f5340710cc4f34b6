"""Encoding by ranks, with tiktoken."""

from functools import cached_property
from typing import TYPE_CHECKING

import tiktoken
import unicodedata2

from inspector.core.rules import TiktokenRules, pipeline, split_steps
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.library import PreToken, calling

if TYPE_CHECKING:
    from inspector.encoding.pretokenizer import PreTokenizer


class TiktokenEncoder:
    library = "tiktoken"
    unknown: int | None = None
    whole_first = True

    def __init__(self, vocabulary: Vocabulary, rules: TiktokenRules) -> None:
        self._vocabulary, self._rules = vocabulary, rules
        ranks = {
            vocabulary.data[index]: vocabulary.ids[index] for index in vocabulary.ordinary_indexes
        }
        # tiktoken panics at a byte with no token, so each gets an id that is dropped afterwards.
        self._first_phantom = vocabulary.ids[-1] + 1
        missing = [byte for byte in range(256) if bytes([byte]) not in ranks]
        ranks |= {bytes([byte]): self._first_phantom + byte for byte in missing}
        self._complete = not missing
        with calling(self.library, vocabulary):
            self._encoding = tiktoken.Encoding(
                vocabulary.name, pat_str=rules.pattern, mergeable_ranks=ranks, special_tokens={}
            )

    def encode(self, text: str) -> list[int]:
        with calling(self.library, self._vocabulary):
            ids = self._encoding.encode(self._normalize(text), disallowed_special=())
        return ids if self._complete else [i for i in ids if i < self._first_phantom]

    def pretokens(self, text: str) -> list[PreToken]:
        with calling("tokenizers", self._vocabulary):
            return self._pretokenizer(self._normalize(text))

    def _normalize(self, text: str) -> str:
        return str(unicodedata2.normalize("NFC", text)) if self._rules.nfc else text

    @cached_property
    def _pretokenizer(self) -> "PreTokenizer":
        """tiktoken hides its cuts. tokenizers has the same regex engine, where Python's differ."""
        from inspector.encoding.pretokenizer import PreTokenizer

        return PreTokenizer(pipeline({}, pre_tokenizer=split_steps(self._rules.pattern)).settings)
