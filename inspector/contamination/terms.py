"""The terms of the lexicon, and the built-in files that hold them, one for each language."""

from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, cast, get_args

import unicodedata2

from inspector.contamination.findings import Category

Strength = Literal["jargon", "topic", "hint"]

STRENGTHS: tuple[Strength, ...] = get_args(Strength)
FOLDER = Path(__file__).with_name("lexicon")


class Term(NamedTuple):
    text: str
    category: Category
    strength: Strength
    """`jargon` is a trade's own wording, `topic` an everyday word, `hint` innocent when alone."""
    gloss: str
    whole_word: bool
    language: str | None
    """The code of a built-in file, or None for the user's."""
    lexicon: str
    """The name of the language, or of the user's file."""
    explicit: bool = False
    """Whether the mask hides a token that holds this term."""


def match_key(text: str) -> str:
    """Return the form in which terms and tokens are compared: one width, one case."""
    if text.isascii():
        return text.lower()
    # NFKC would take the Thai vowel ำ apart, and İ lower-cases to two characters.
    folded: str = unicodedata2.normalize("NFKC", text).replace("\u0e4d\u0e32", "\u0e33")
    return folded.replace("İ", "i").lower().replace("ς", "σ")


def is_explicit(category: str, strength: str, *, marked: bool) -> bool:
    """Return whether a term is explicit: marked so, or an adult term that is more than a hint."""
    return marked or (category == "adult" and strength != "hint")


@cache
def built_in() -> tuple[Term, ...]:
    """Return the terms of every built-in file."""
    return tuple(term for path in sorted(FOLDER.glob("*.tsv")) for term in _read_built_in(path))


def _read_built_in(path: Path) -> list[Term]:
    """Read a file without checking it. A test holds these files to their form."""
    title, _heading, *lines = path.read_text(encoding="utf-8").splitlines()
    code, name = path.stem, title.removeprefix("# ").partition(".")[0]
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return [
        Term(
            match_key(text.removesuffix("$")),
            cast("Category", category),
            cast("Strength", strength),
            gloss,
            text.endswith("$"),
            code,
            name,
            is_explicit(category, strength, marked=bool(explicit)),
        )
        for text, category, strength, gloss, *explicit in rows
    ]
