"""Cuts a text into words. Segmenters disagree, so a result always names the one that made it."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

import regex

from inspector.core.errors import InspectorError
from inspector.core.scripts import scripts_of
from inspector.encoding.boundaries import WordFit, fits

__all__ = ["UNSPACED", "Segmentation", "WordFit", "fits", "own_segmentation", "segment"]

UNSPACED = frozenset({"Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar", "Tibetan"})

_WORD = regex.compile(r"\w+(?:['’]\w+)*|\S")
_SEPARATOR = regex.compile(r"[\s|/]")


@dataclass(frozen=True)
class Segmentation:
    words: list[str]
    segmenter: str


def segment(text: str) -> Segmentation:
    """Return the words and punctuation marks of a text, without its white space."""
    unspaced = UNSPACED.intersection(scripts_of(text))
    if not unspaced:
        return Segmentation(_WORD.findall(text), "spaces and punctuation")
    if unspaced == {"Han"}:
        # jieba knows no other script's words, and would cut them into letters.
        runs = regex.findall(r"(\p{Han}+)|([^\p{Han}]+)", text)
        words = [w for han, rest in runs for w in (_chinese(han) if han else _WORD.findall(rest))]
        return Segmentation(words, "jieba")
    try:
        from icu4py.breakers import WordBreaker
    except ImportError as error:
        raise InspectorError(
            f"Finding the words of {min(unspaced - {'Han'})} text needs ICU. Run `pip install "
            "'vocab-inspector[words]'`, or give your own words with --segmented."
        ) from error
    return Segmentation([word for word in WordBreaker(text, "und") if word.strip()], "ICU")


def _chinese(text: str) -> list[str]:
    """jieba's dictionary is in Simplified characters, so it cuts a folded copy of the text."""
    import rjieba

    from inspector.languages.chinese import CHINESE

    ends = accumulate(map(len, rjieba.cut(CHINESE.fold(text))), initial=0)
    return [text[start:end] for start, end in pairwise(ends)]


def own_segmentation(text: str, segmented: str) -> Segmentation:
    """Read the user's words, which spaces, `|` or `/` set apart.

    Part-of-speech tags, as in `科技_n` and `科技/n`, are ignored.
    """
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
