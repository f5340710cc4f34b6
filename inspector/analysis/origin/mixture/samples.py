"""Counts of the words in a text, in the form that the mixture's references have."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from os import PathLike
from typing import NamedTuple

import regex

from inspector.core.errors import InspectorError
from inspector.core.wording import count
from inspector.corpus import reader
from inspector.corpus.files import CorpusPath, files_of, find_sources

Sample = str | PathLike[str]

GOOD_SIZE = 100_000
"""A sample of fewer bytes lacks too many of its language's words."""
_FEWEST_WORDS = 50

# Letters with the one space or sign before them, or a run of signs, as most tokenizers cut text.
_WORD = regex.compile(r"[^\r\n\p{L}\p{M}\p{N}\x00]?[\p{L}\p{M}]{1,200}| ?[!-/:-@\[-`{-~]{1,200}\n?")


class Counted(NamedTuple):
    words: Counter[str]
    size: int
    """The bytes of the whole text, with its digits, signs and white space."""
    notices: Sequence[str] = ()
    """How its files were read."""


def count_words(blocks: Iterable[str]) -> Counted:
    """Count the words of a text: "x = self.x" has "x", " =", " self" and ".x", and 10 bytes."""
    words: Counter[str] = Counter()
    length = 0
    for block in blocks:
        words.update(_WORD.findall(block))
        length += len(block.encode("utf-8", "replace"))
    return Counted(words, length)


def read_sample(
    name: str, sample: Sample, field: str | None = None, encoding: str | None = None
) -> Counted:
    """Count a user's sample: a str is the text itself, and a path is a corpus."""
    if not isinstance(name, str) or not name.strip():
        raise InspectorError("A sample has no name. Name it after its language or its kind.")
    if isinstance(sample, str):
        return _enough(name, count_words([sample]), " For a file, give a Path.")
    if not isinstance(sample, PathLike):
        raise InspectorError(
            f"The sample {name} is a {type(sample).__name__}. Give text or a Path."
        )
    return count_corpus(name, find_sources(sample, field=field, encoding=encoding), field, encoding)


def count_corpus(
    name: str, sources: Iterable[CorpusPath], field: str | None, encoding: str | None
) -> Counted:
    files, field = files_of(sources), field or "text"
    counted = count_words(chain.from_iterable(reader.texts(files, field, encoding)))
    return _enough(name, counted._replace(notices=reader.notices(files, field)))


def _enough(name: str, counted: Counted, hint: str = "") -> Counted:
    if counted.words.total() < _FEWEST_WORDS:
        raise InspectorError(
            f"The sample {name} has only {count(counted.words.total(), 'word')}. "
            f"Give at least {_FEWEST_WORDS}, and {GOOD_SIZE // 1000} KB or more if you can.{hint}"
        )
    return counted
