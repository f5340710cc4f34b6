"""Encodes many texts at once into arrays, with fastokens where it gives the library's own ids.

fastokens is about four times as fast as tiktoken, but takes seconds to load. It is used only for
plain byte-level BPE, and only after it has agreed with the format's own library on a hard text.
"""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import unicodedata2
from numpy.typing import NDArray

from inspector.core.errors import InspectorError
from inspector.core.merges import ListedMerges
from inspector.core.rules import PATTERNS, PipelineRules, TiktokenRules, steps_of
from inspector.core.utf8 import NEVER_IN_UTF8
from inspector.core.vocabulary import Vocabulary, per_vocabulary
from inspector.encoding.added import added_tokens
from inspector.encoding.encoders import encoder_for
from inspector.encoding.languages import LANGUAGES, parallel_text
from inspector.encoding.library import calling
from inspector.encoding.probes import HARD_TEXTS
from inspector.loaders.tiktoken import dump

Indexes = NDArray[np.intp]
"""The tokens of a text, each as its index in the vocabulary."""

WORTH_LOADING = 20_000_000
"""The bytes of text from which fastokens wins back the time that it takes to load."""

_PLAIN_STEPS = ("Sequence", "NFC", "Split", "Digits", "ByteLevel")
_CUT_OTHERWISE = ("\u180e", "'ſ")
"""fastokens takes the first for white space, and does not take the second for the ending 's."""


@per_vocabulary
def is_plain(vocabulary: Vocabulary) -> bool:
    """Whether it is byte-level BPE whose tokens, joined, are the text itself (after any NFC)."""
    match rules := vocabulary.rules:
        case TiktokenRules():
            plain = rules.pattern in PATTERNS.values() and not rules.nfkc
        case PipelineRules():
            plain = _is_plain_pipeline(vocabulary, rules)
        case _:
            return False
    single = {data[0] for data in _ordinary_data(vocabulary) if len(data) == 1}
    return plain and single.union(NEVER_IN_UTF8).issuperset(range(256))


def _is_plain_pipeline(vocabulary: Vocabulary, rules: PipelineRules) -> bool:
    steps = list(steps_of(rules.settings))
    return (
        vocabulary.byte_level
        and rules.settings.get("version") != "2.0"
        and not (vocabulary.spelling.prefix or vocabulary.spelling.suffix)
        and any(step.get("type") == "ByteLevel" for step in steps)
        and all(step.get("type") in _PLAIN_STEPS for step in steps)
        and all(step.get("behavior", "Isolated") == "Isolated" for step in steps)
        and not any(step.get("add_prefix_space") for step in steps)
    )


def _ordinary_data(vocabulary: Vocabulary) -> Iterator[bytes]:
    return map(vocabulary.data.__getitem__, vocabulary.ordinary_indexes)


@per_vocabulary
def _composes(vocabulary: Vocabulary) -> bool:
    rules = vocabulary.rules
    if isinstance(rules, PipelineRules):
        return any(step.get("type") == "NFC" for step in steps_of(rules.settings))
    return isinstance(rules, TiktokenRules) and rules.nfc


def is_normalized(vocabulary: Vocabulary, text: str) -> bool:
    """Whether a plain vocabulary's normalizer leaves the text as it is."""
    return (
        not _composes(vocabulary) or text.isascii() or unicodedata2.normalize("NFC", text) == text
    )


def may_drop_text(vocabulary: Vocabulary) -> bool:
    return not (encoder_for(vocabulary).lossless or is_plain(vocabulary))


class BatchEncoder:
    """Takes up fastokens once the `expected` bytes, or the text so far, are worth loading it."""

    def __init__(self, vocabulary: Vocabulary, expected: int = 0) -> None:
        self._vocabulary, self._expected, self._encoded = vocabulary, expected, 0
        self._library = encoder_for(vocabulary)
        dense = vocabulary.ids[-1] == len(vocabulary) - 1
        self._sparse_ids = None if dense else np.array(vocabulary.ids)

    def encode(self, texts: Sequence[str]) -> list[Indexes]:
        self._encoded += sum(map(len, texts))
        is_large = max(self._expected, self._encoded) >= WORTH_LOADING
        fast = _proven_fastokens(self._vocabulary) if is_large and texts else None
        if fast is None:
            return list(map(self.by_library, texts))
        suitable = list(map(fast.suits, texts))
        encoded = iter(fast.encode([t for t, suits in zip(texts, suitable, strict=True) if suits]))
        return [
            next(encoded) if suits else self.by_library(text)
            for text, suits in zip(texts, suitable, strict=True)
        ]

    def by_library(self, text: str) -> Indexes:
        ids = np.array(self._library.encode(text), dtype=np.intp)
        return ids if self._sparse_ids is None else np.searchsorted(self._sparse_ids, ids)


class _Fastokens:
    """fastokens gets the ordinary tokens alone, numbered from 0 with no gaps."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._indexes = np.array(vocabulary.ordinary_indexes, dtype=np.intp)
        added = added_tokens(vocabulary)
        self._find_added = re.compile("|".join(map(re.escape, added))).search if added else None

    def suits(self, text: str) -> bool:
        if any(part in text for part in _CUT_OTHERWISE):
            return False
        has_added = self._find_added and self._find_added(text)
        return not has_added and is_normalized(self._vocabulary, text)

    def encode(self, texts: list[str]) -> list[Indexes]:
        with calling("fastokens", self._vocabulary):
            numbers, offsets = self._tokenizer.encode_batch_flat(texts)
        indexes = self._indexes[np.frombuffer(numbers, "<u4")]
        return [indexes[a:b] for a, b in pairwise(np.frombuffer(offsets, "<u8").tolist())]

    @cached_property
    def _tokenizer(self) -> Any:
        from fastokens import Tokenizer

        rules = self._vocabulary.rules
        if isinstance(rules, PipelineRules):
            return Tokenizer.from_json_str(self._tokenizer_json(rules))
        assert isinstance(rules, TiktokenRules)
        with TemporaryDirectory() as folder:
            path = Path(folder, "ranks.tiktoken")
            path.write_bytes(dump(enumerate(_ordinary_data(self._vocabulary))))
            return Tokenizer.from_tiktoken(str(path), pattern=rules.pattern)

    def _tokenizer_json(self, rules: PipelineRules) -> str:
        vocabulary = self._vocabulary
        assert vocabulary.entries is not None and isinstance(vocabulary.merges, ListedMerges)
        entries = map(vocabulary.entries.__getitem__, vocabulary.ordinary_indexes)
        model = {
            "type": "BPE",
            "vocab": {entry: number for number, entry in enumerate(entries)},
            "merges": vocabulary.merges.pairs(without=set(vocabulary.reserved)),
            "ignore_merges": bool(rules.settings["model"].get("ignore_merges")),
        }
        cut = rules.settings["pre_tokenizer"]
        return json.dumps({"added_tokens": [], "pre_tokenizer": cut, "model": model})


@per_vocabulary
def _proven_fastokens(vocabulary: Vocabulary) -> _Fastokens | None:
    """Return None if fastokens can't take the vocabulary, or disagrees with its library."""
    if not is_plain(vocabulary):
        return None
    fast = _Fastokens(vocabulary)
    texts = list(filter(fast.suits, ["", *HARD_TEXTS, *map(parallel_text, LANGUAGES)]))
    try:
        with _one_thread():
            ours = fast.encode([*texts, "".join(texts)])  # the long text starts every pool
    except InspectorError:
        return None
    theirs = map(BatchEncoder(vocabulary).by_library, texts)
    return fast if all(map(np.array_equal, ours, theirs)) else None


@contextmanager
def _one_thread() -> Iterator[None]:
    """fastokens sizes its thread pools at first use. A scan has a process for each core."""
    unset = [
        name for name in ("RAYON_NUM_THREADS", "FASTOKENS_BPE_THREADS") if name not in os.environ
    ]
    os.environ.update(dict.fromkeys(unset, "1"))
    try:
        yield
    finally:
        for name in unset:
            del os.environ[name]
