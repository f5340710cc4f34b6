"""Undo the misreading of a text through any common pair of encodings, and keep the likeliest."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inspector.contamination.phrases import has_phrase
from inspector.contamination.thresholds import THRESHOLDS
from inspector.languages.chinese import CHINESE
from inspector.languages.japanese import JAPANESE
from inspector.languages.korean import KOREAN
from inspector.languages.spaced import usage
from inspector.languages.thai import THAI

NAMES = {
    "utf-8": "UTF-8",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1252": "Windows-1252",
    "cp1253": "Windows-1253",
    "cp1255": "Windows-1255",
    "cp1256": "Windows-1256",
    "cp874": "Windows-874",
    "cp437": "code page 437",
    "cp850": "code page 850",
    "cp866": "code page 866",
    "koi8-r": "KOI8-R",
    "mac-roman": "Mac Roman",
    "cp932": "Shift JIS",
    "euc-jp": "EUC-JP",
    "gbk": "GBK",
    "big5": "Big5",
    "cp949": "EUC-KR",
}

_ASIAN = ("cp932", "euc-jp", "gbk", "big5", "cp949")
_ALPHABETS = ("cp1251", "koi8-r", "cp1253", "cp1255", "cp1256", "cp874")

Pairs = dict[str, tuple[str, ...]]
"""For each encoding that a text may be read in by mistake, those that it may be written in."""

AS_SYMBOLS: Pairs = {
    "cp1252": (*_ALPHABETS, *_ASIAN),
    "mac-roman": ("utf-8", "cp1251", *_ASIAN),
    **dict.fromkeys(("cp1250", "cp437", "cp850", "cp866", "koi8-r", "cp1256"), ("utf-8",)),
}
AS_PHRASES: Pairs = {"cp874": ("utf-8",), **dict.fromkeys(_ASIAN, ("utf-8", *_ASIAN))}

_LATIN = re.compile("[A-Za-z]")
_HIRAGANA = re.compile("[ぁ-ん]+")
_USUAL = re.compile("[‘’“”–—…•€™à-öø-üÄÖÜßąćčęěğıłńřśşšżžа-яА-Я]")
"""The characters that are misread most. Any other, alone, is more likely a coincidence."""


class Misreading(NamedTuple):
    share: float
    """How common the original is in ordinary text."""
    original: str
    written: str
    read: str


def likeliest(text: str, pairs: Pairs) -> Misreading | None:
    """Return the misreading that makes the commonest word of the text, if any makes one."""
    return max((found for found in _misreadings(text, pairs) if found.share), default=None)


def _misreadings(text: str, pairs: Pairs) -> Iterator[Misreading]:
    for read, writings in pairs.items():
        try:
            data = text.encode(read)
        except UnicodeError:
            continue
        for written in writings:
            # A token may end in the middle of a character.
            original = data.decode(written, "replace").removesuffix("\ufffd")
            if not text.startswith(original):
                share = 1 if _is_utf8(text, data, original, written) else _share(original, written)
                yield Misreading(share, original, NAMES[written], NAMES[read])


def _is_utf8(text: str, data: bytes, original: str, written: str) -> bool:
    """Whether the bytes are UTF-8 beyond doubt, though they make no word."""
    if written != "utf-8" or original.isascii():
        return False
    is_usual = all(char.isascii() or _USUAL.match(char) for char in original)
    return (is_usual and not text.isalpha()) or data.startswith("\ufffd".encode() * 2)


def _share(original: str, written: str) -> float:
    """Return how common the text is, or 0 if chance could have made it."""
    if "\ufffd" in original or len(original) < 2 or _LATIN.search(original):
        return 0
    if written in _ASIAN or written == "utf-8":
        if _HIRAGANA.fullmatch(original):
            return JAPANESE.split(original).share
        if share := _asian_share(original):
            return share
    if written in _ASIAN or len(original) < THRESHOLDS.garbled_word:
        return 0
    return THAI.share(original) or max(usage(original).values(), default=0)


def _asian_share(text: str) -> float:
    if not has_phrase(text):
        return 0
    return max(CHINESE.share(CHINESE.fold(text)), JAPANESE.share(text), KOREAN.share(text))


def as_one_character(text: str) -> Iterator[Misreading]:
    """Yield each reading of two letters as a common Asian character. Chance makes many."""
    for found in _misreadings(text, AS_SYMBOLS):
        share = _asian_share(found.original) if len(found.original) == 1 else 0
        if share >= THRESHOLDS.garbled_character:
            yield found._replace(share=share)
