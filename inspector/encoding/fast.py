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
from numpy.typing import NDArray

from inspector.core.errors import InspectorError
from inspector.core.merges import ListedMerges
from inspector.core.rules import PipelineRules, TiktokenRules
from inspector.core.spelling import BYTE_TABLE
from inspector.core.vocabulary import Vocabulary, per_vocabulary
from inspector.encoding.added import added_tokens
from inspector.encoding.encoders import encoder_for
from inspector.encoding.fast_conditions import is_normalized, is_plain, ordinary_data
from inspector.encoding.library import calling
from inspector.encoding.probes import HARD_TEXTS
from inspector.languages.parallel import LANGUAGES, parallel_text
from inspector.loaders.tiktoken import dump

Indexes = NDArray[np.intp]
"""The tokens of a text, each as its index in the vocabulary."""

WORTH_LOADING = 20_000_000
"""The bytes of text from which fastokens wins back the time that it takes to load."""

_CUT_OTHERWISE = ("\u180e", "'ſ")
"""fastokens takes the first for white space, and does not take the second for the ending 's."""


class BatchEncoder:
    """Encodes with the format's library, and switches to fastokens once there is enough text.

    `expected` is the size of all the text, if that is known beforehand.
    """

    def __init__(self, vocabulary: Vocabulary, expected: int = 0) -> None:
        self._vocabulary, self._expected, self._encoded = vocabulary, expected, 0
        self._library = encoder_for(vocabulary)
        self._sparse_ids = _sparse_ids(vocabulary)
        self.notes: list[str] = []
        """Which library encoded, and why, if there was enough text for fastokens."""

    def encode(self, texts: Sequence[str]) -> list[Indexes]:
        self._encoded += sum(map(len, texts))
        is_large = max(self._expected, self._encoded) >= WORTH_LOADING
        fast = _proven_fastokens(self._vocabulary) if is_large and texts else None
        if isinstance(fast, str):
            name, library = self._vocabulary.name, self._library.library
            self.notes = [f"{name} was encoded by {library}, since the faster fastokens {fast}."]
        if not isinstance(fast, _Fastokens):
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


@per_vocabulary
def _sparse_ids(vocabulary: Vocabulary) -> Indexes | None:
    """Return the ids as an array if they have gaps, or None if each id is its own index."""
    return None if vocabulary.ids[-1] == len(vocabulary) - 1 else np.array(vocabulary.ids)


class _Fastokens:
    """Encodes with fastokens, which is given only the ordinary tokens, numbered from 0."""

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
            path.write_bytes(dump(enumerate(ordinary_data(self._vocabulary))))
            return Tokenizer.from_tiktoken(str(path), pattern=rules.pattern)

    def _tokenizer_json(self, rules: PipelineRules) -> str:
        vocabulary = self._vocabulary
        assert vocabulary.entries is not None and isinstance(vocabulary.merges, ListedMerges)
        entries = map(vocabulary.entries.__getitem__, vocabulary.ordinary_indexes)
        spelled = set(BYTE_TABLE).issuperset  # the library never finds any other entry in a text
        model = {
            "type": "BPE",
            "vocab": {e if spelled(e) else f"\uffff{n}\uffff": n for n, e in enumerate(entries)},
            "merges": vocabulary.merges.pairs(without=set(vocabulary.reserved)),
            "ignore_merges": bool(rules.settings["model"].get("ignore_merges")),
        }
        cut = rules.settings["pre_tokenizer"]
        return json.dumps({"added_tokens": [], "pre_tokenizer": cut, "model": model})


@per_vocabulary
def _proven_fastokens(vocabulary: Vocabulary) -> _Fastokens | str:
    """Return fastokens, or else why it can't be used."""
    if not is_plain(vocabulary):
        return "takes only plain byte-level BPE"
    has_twins = len(set(ordinary_data(vocabulary))) < len(vocabulary.ordinary_indexes)
    if has_twins and isinstance(vocabulary.rules, TiktokenRules):
        return "takes no token twice"
    fast = _Fastokens(vocabulary)
    texts = list(filter(fast.suits, ["", *HARD_TEXTS, *map(parallel_text, LANGUAGES)]))
    try:
        with _one_thread():
            ours = fast.encode([*texts, "".join(texts)])  # the long text starts every pool
    except InspectorError:
        return "failed on it"
    theirs = map(BatchEncoder(vocabulary).by_library, texts)
    return fast if all(map(np.array_equal, ours, theirs)) else "gave other ids in a trial"


@contextmanager
def _one_thread() -> Iterator[None]:
    """Limit fastokens to one thread, since a scan already has a process for each core.

    fastokens sizes its thread pools at first use, so that must happen inside this block.
    """
    unset = [
        name for name in ("RAYON_NUM_THREADS", "FASTOKENS_BPE_THREADS") if name not in os.environ
    ]
    os.environ.update(dict.fromkeys(unset, "1"))
    try:
        yield
    finally:
        for name in unset:
            del os.environ[name]
