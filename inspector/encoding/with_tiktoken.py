"""Encoding by ranks, with tiktoken."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import tiktoken
import unicodedata2

from inspector.core.rules import PATTERNS, TiktokenRules, empty_match, pipeline, split_steps
from inspector.core.utf8 import NEVER_IN_UTF8
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.added import AddedTokens, added_tokens
from inspector.encoding.library import Encoder, PreToken, calling

if TYPE_CHECKING:
    from inspector.encoding.pretokenizer import PreTokenizer


def encoding_of(pattern: str, ranks: dict[bytes, int]) -> tiktoken.Encoding:
    """Return an encoding of ordinary text. Call its `encode` with `disallowed_special=()`.

    With no special token at all, tiktoken stops at each character to look for one, and takes half
    as long again. So it gets one, which is never allowed and so stays ordinary text.
    """
    special = {"<|unused|>": max(ranks.values()) + 1}
    return tiktoken.Encoding("", pat_str=pattern, mergeable_ranks=ranks, special_tokens=special)


class TiktokenEncoder(Encoder):
    library = "tiktoken"
    whole_first = True

    def __init__(self, vocabulary: Vocabulary, rules: TiktokenRules) -> None:
        self._vocabulary, self._rules = vocabulary, rules
        self._added = AddedTokens(added_tokens(vocabulary))
        ordinary = map(vocabulary.data.__getitem__, vocabulary.ordinary_indexes)
        self._missing = set(range(256)) - {data[0] for data in ordinary if len(data) == 1}
        self._empty_id = vocabulary.ids[-1] + 1
        self.may_skip_text = rules.pattern not in PATTERNS.values()
        self.lossless = not self.may_skip_text and self._missing.issubset(NEVER_IN_UTF8)
        if self.may_skip_text:  # a bad pattern is refused at once
            _ = self._encoding

    @cached_property
    def _encoding(self) -> tiktoken.Encoding:
        vocabulary, data, ids = self._vocabulary, self._vocabulary.data, self._vocabulary.ids
        ranks = {data[index]: ids[index] for index in vocabulary.ordinary_indexes}
        # tiktoken panics at an empty match, and at a byte with no token. So these get spare ids.
        ranks[b""] = self._empty_id
        ranks |= {bytes([byte]): self._empty_id + 1 + byte for byte in self._missing}
        with calling(self.library, vocabulary):
            return encoding_of(self._rules.pattern, ranks)

    def encode(self, text: str) -> list[int]:
        ids: list[int] = []
        for part, added in self._added.cut(text):
            ids += self._encode(part) if added is None else [added]
        return ids

    def encode_batch(self, texts: Sequence[str]) -> list[list[int]]:
        if not self.lossless or self._added.are_in(texts):
            return super().encode_batch(texts)
        with calling(self.library, self._vocabulary):
            return list(map(self._encoding.encode_ordinary, map(self.normalize, texts)))

    def _encode(self, text: str) -> list[int]:
        with calling(self.library, self._vocabulary):
            ids = self._encoding.encode(self.normalize(text), disallowed_special=())
        if self.lossless:
            return ids
        if self._empty_id in ids:
            raise empty_match(self._rules.pattern)
        return [token_id for token_id in ids if token_id < self._empty_id]

    def normalize(self, text: str) -> str:
        if self._rules.nfkc:
            return str(unicodedata2.normalize("NFKC", text))
        return str(unicodedata2.normalize("NFC", text)) if self._rules.nfc else text

    def pretokens(self, text: str) -> list[PreToken]:
        pretokens: list[PreToken] = []
        with calling("tokenizers", self._vocabulary):
            for part, added in self._added.cut(text):
                if added is None:
                    pretokens += self._pretokenizer(self.normalize(part))
                else:
                    pretokens.append(PreToken(part.encode(), added))
        return pretokens

    @cached_property
    def _pretokenizer(self) -> "PreTokenizer":
        """The pattern, run by tokenizers, because tiktoken does not show where it cuts.

        The `regex` package would cut differently, since it knows more of Unicode's letters.
        """
        from inspector.encoding.pretokenizer import PreTokenizer

        steps = split_steps(self._rules.pattern, keep_unmatched=False)
        return PreTokenizer(pipeline({}, pre_tokenizer=steps).settings)
