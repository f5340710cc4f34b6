"""What the fit works from: how often each reference would have called for each token."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from inspector.analysis.origin.mixture.references import END, Floats, Reference
from inspector.core.utf8 import loose, whole_characters

LEFTOVERS = 200
FIRST_RANK = 100
"""The commonest tokens don't follow the power law of the rest, so they are left out."""

# Stray bytes are read as surrogates, the class Cs.
_LETTERS = regex.compile(r" ?[\p{L}\p{M}\p{Cs}]+ ?")
_CAMEL_CASE = regex.compile(r"\p{Ll}\p{Lu}")
_AT_MARKS = (regex.compile(r"\p{L}\p{M}"), regex.compile(r"\p{M}\p{L}"))
_SIGNS = regex.compile(rb" ?[!-/:-@\[-`{-~]+ ?")
_OF_CODE = regex.compile(rb"[={};_<>\[\]]|\(\)|//|::")


class Demand(NamedTuple):
    tokens: Sequence[bytes]
    """The tokens that are letters, or signs of code. Tokenizers cut all else too differently."""
    expected: Floats
    """How often each token must have occurred in training, up to one common factor."""
    counts: Floats
    """How often a byte of each reference has each token: a row a token, a column a reference."""
    letters_left: Floats
    """In each column, the largest counts of runs of letters that did not become a token."""
    signs_left: Floats
    """The same for the signs of code."""
    threshold: float
    """Whatever occurred more often than this would have become a token."""


def is_letters(data: bytes) -> bool:
    """Whether this is part of a word. Many tokenizers cut camelCase, so that is not."""
    text = loose(data)
    return bool(_LETTERS.fullmatch(text)) and (text.islower() or not _CAMEL_CASE.search(text))


def mergeable_letters(tokens: Iterable[bytes]) -> Callable[[bytes], bool]:
    """Return a test for parts of words that the tokenizer of these tokens would not have cut.

    Many cut a word at its combining marks, such as the vowel signs of Hindi and Tamil.
    """
    text = "\n".join(whole_characters(token) for token in tokens if not token.isascii())
    cuts = [cut for cut in _AT_MARKS if not cut.search(text)]

    def is_mergeable(data: bytes) -> bool:
        return is_letters(data) and not any(cut.search(loose(data)) for cut in cuts)

    return is_mergeable


def is_code_signs(data: bytes) -> bool:
    """Whether this is punctuation that prose seldom has, such as ` =` or `();`."""
    return bool(_SIGNS.fullmatch(data) and _OF_CODE.search(data))


def joins_signs(tokens: Iterable[bytes]) -> bool:
    """Whether signs can merge at all. Some tokenizers cut before and after each."""
    return any(len(token.strip()) > 1 for token in filter(_SIGNS.fullmatch, tokens))


def weight_of_each(is_end: NDArray[np.bool_], reference: Reference) -> Floats:
    """For each token of an encoded reference, the weight of its word. `is_end` marks each `END`."""
    return reference.weights[np.cumsum(is_end) - is_end]


def largest(counts: Iterable[float]) -> Floats:
    """The first `LEFTOVERS` of counts that come largest first, filled up with zeros."""
    first = np.fromiter(islice(counts, LEFTOVERS), float)
    return np.pad(first, (0, LEFTOVERS - len(first)))


def speller(tokens: Sequence[bytes]) -> Callable[[Reference], str]:
    """Return a function that spells a reference's words as these tokens do.

    Most vocabularies keep case and attach a space to the next word. Some fold case, attach the
    space to the word before, or drop it.
    """
    few = len(tokens) / 100
    folds_case = sum(loose(token).lower() != loose(token) for token in tokens) < few / 20
    leading = sum(token.startswith(b" ") for token in tokens)
    trailing = sum(token.endswith(b" ") for token in tokens)

    def spell(reference: Reference) -> str:
        words = reference.words.lower() if folds_case else reference.words
        if leading > max(trailing, few):
            return words
        return words.replace(" ", "").replace(END, " " + END if trailing > few else END)

    return spell
