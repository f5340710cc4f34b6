"""Unicode scripts and blocks of characters, and the names that people give to scripts."""

from bisect import bisect_right
from collections.abc import Collection
from functools import cache
from types import ModuleType

from fontTools.unicodedata import Blocks, Scripts
from fontTools.unicodedata.Scripts import NAMES, RANGES, VALUES

from inspector.core.errors import unknown_choice

_NO_SCRIPT = frozenset({"Common", "Inherited", "Unknown"})

_EVERYDAY_NAMES = {
    "Arabic": "farsi persian urdu pashto",
    "Bengali": "assamese bangla",
    "Cyrillic": "bulgarian kazakh russian serbian ukrainian",
    "Devanagari": "hindi marathi nepali sanskrit",
    "Ethiopic": "amharic tigrinya",
    "Gurmukhi": "punjabi",
    "Han": "chinese cjk hans hant hanja hanzi kanji mandarin",
    "Han Hiragana Katakana": "japanese jpan",
    "Hangul": "korean kore",
    "Hiragana Katakana": "kana hrkt katakana_or_hiragana",
    "Latin": "english french german roman spanish turkish vietnamese",
    "Myanmar": "burmese shan",
    "Oriya": "odia",
}


@cache
def script_of(char: str) -> str:
    """Return a character's Unicode script. A digit's is `Common`."""
    return str(NAMES[VALUES[bisect_right(RANGES, ord(char)) - 1]])


def block_of(char: str) -> str:
    return _between(Blocks, ord(char), ord(char))[0]


def blocks_between(first: int, last: int) -> tuple[str, ...]:
    """Return the blocks of the code points from the first to the last, in order."""
    return tuple(name for name in _between(Blocks, first, last) if name != "No_Block")


def scripts_of(text: str) -> tuple[str, ...]:
    if text.isascii():
        return ("Latin",) if text.lower() != text.upper() else ()
    return tuple(sorted(set(map(script_of, text)) - _NO_SCRIPT))


def main_script(scripts: Collection[str]) -> str | None:
    """Return the first of a token's scripts. Latin turns up in every language, so it comes last."""
    return min(scripts, key=lambda script: script == "Latin", default=None)


def scripts_between(first: int, last: int) -> tuple[str, ...]:
    """Return the scripts of all the code points from the first to the last."""
    return tuple(sorted({NAMES[code] for code in _between(Scripts, first, last)} - _NO_SCRIPT))


def _between(table: ModuleType, first: int, last: int) -> list[str]:
    """Return the values that a fontTools table of ranges has for these code points."""
    start, stop = (bisect_right(table.RANGES, code) for code in (first, last))
    return list(table.VALUES[start - 1 : stop])


def first_bytes(scripts: Collection[str]) -> bytes:
    """The bytes that a character of these scripts can start with in UTF-8."""
    found: set[int] = set()
    for start, end, code in zip(RANGES, RANGES[1:], VALUES, strict=False):
        if NAMES[code] in scripts:
            found.update(range(chr(start).encode()[0], chr(end - 1).encode()[0] + 1))
    return bytes(sorted(found))


@cache
def script_names() -> dict[str, tuple[str, ...]]:
    """Every name that a user may type, and the scripts that it stands for."""
    scripts = {code: NAMES[code] for code in sorted(set(VALUES)) if NAMES[code] not in _NO_SCRIPT}
    names: dict[str, tuple[str, ...]] = {name: (name,) for name in sorted(scripts.values())}
    for meaning, everyday in _EVERYDAY_NAMES.items():
        names |= dict.fromkeys(everyday.split(), tuple(meaning.split()))
    return names | {code: (name,) for code, name in scripts.items()}


def parse_script(name: str) -> tuple[str, ...]:
    """Return the scripts that a name means: ("Han",) for `Hani`, and three for `japanese`."""
    for known, scripts in script_names().items():
        if _key(known) == _key(name):
            return scripts
    spelled_out = (known for known in script_names() if known not in NAMES or NAMES[known] == known)
    raise unknown_choice("script", name, spelled_out)


def _key(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "").replace(" ", "")
