"""A segmenter's words beside the tokens. A segmenter is an opinion, so it is always named."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

import regex

from inspector.core.errors import InspectorError
from inspector.core.scripts import scripts_of
from inspector.encoding.split import Split, normalized_ink

Fit = Literal["straddles", "glues"]

UNSPACED = frozenset({"Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar", "Tibetan"})

_WORD = regex.compile(r"\w+(?:['’]\w+)*|\S")
_SEPARATOR = regex.compile(r"[\s|/]")


@dataclass(frozen=True)
class Segmentation:
    words: list[str]
    segmenter: str


def segment(text: str) -> Segmentation:
    unspaced = UNSPACED.intersection(scripts_of(text))
    if not unspaced:
        return Segmentation(_WORD.findall(text), "spaces and punctuation")
    if unspaced == {"Han"}:
        import rjieba

        # jieba knows no other script's words, and would cut them into letters.
        runs = regex.findall(r"(\p{Han}+)|([^\p{Han}]+)", text)
        words = [w for han, rest in runs for w in (rjieba.cut(han) if han else _WORD.findall(rest))]
        return Segmentation(words, "jieba")
    try:
        from icu4py.breakers import WordBreaker
    except ImportError as error:
        raise InspectorError(
            f"Finding the words of {min(unspaced - {'Han'})} text needs ICU. Run `pip install "
            "'.[words]'` in Inspector's checkout, or give the text segmented yourself."
        ) from error
    return Segmentation([word for word in WordBreaker(text, "und") if word.strip()], "ICU")


def own_segmentation(text: str, segmented: str) -> Segmentation:
    """Words set apart by spaces, `|` or `/`. Tags, as in `科技_n` and `科技/n`, may stay."""
    plain = "".join(text.split())
    untagged = regex.sub(r"(?<=\S)[_/][A-Za-z]{1,5}(?=\s|$)", "", segmented)
    for candidate in (segmented, untagged):
        words, at = [""], 0
        for char in candidate:
            if plain.startswith(char, at):
                words[-1] += char
                at += 1
            elif _SEPARATOR.match(char):
                words.append("")
            else:
                break
        else:
            if at == len(plain):
                return Segmentation([word for word in words if word], "your segmentation")
    raise InspectorError(
        f"The segmentation differs from the text at character {at + 1}. "
        "Give the same text, with spaces, | or / between its words."
    )


def fits(split: Split, words: list[str]) -> list[Fit | None]:
    """For each piece: it glues whole words, or straddles a boundary and cuts a word, or neither."""
    sizes = {word: len(normalized_ink(split.vocabulary, word)) for word in set(words)}
    bounds = sorted({0, *accumulate(sizes[word] for word in words)})
    at_bound = set(bounds)
    result: list[Fit | None] = []
    for piece in split.pieces:
        start, end = split.inked[piece.start], split.inked[piece.end]
        if bisect_left(bounds, end) <= bisect_right(bounds, start):
            result.append(None)
        else:
            result.append("glues" if start in at_bound and end in at_bound else "straddles")
    return result
