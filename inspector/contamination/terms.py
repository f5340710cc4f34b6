"""The lexicon: the built-in files, one for each language, and the user's own."""

import csv
import io
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import unicodedata2

from inspector.contamination.findings import CATEGORIES, Category
from inspector.core.errors import InspectorError
from inspector.core.textfile import read_blocks

Strength = Literal["jargon", "topic", "hint"]

_STRENGTHS: tuple[Strength, ...] = ("jargon", "topic", "hint")
_COLUMNS = ("term", "category", "gloss", "strength")
_HEADINGS = {
    **{column: column for column in _COLUMNS},
    **dict.fromkeys(("terms", "word", "words", "keyword", "keywords", "phrase"), "term"),
    **dict.fromkeys(("meaning", "translation", "english"), "gloss"),
}


class Term(NamedTuple):
    text: str
    category: Category
    strength: Strength
    """`jargon` is a trade's own wording, `topic` an everyday word, `hint` innocent when alone."""
    gloss: str
    whole_word: bool
    language: str | None
    """The code of a built-in file, or None for the user's."""
    source: str


def match_key(text: str) -> str:
    """Terms and tokens are compared in this form: one width, one case."""
    if text.isascii():
        return text.lower()
    # NFKC would take the Thai vowel ำ apart, and İ lower-cases to two characters.
    folded = unicodedata2.normalize("NFKC", text).replace("\u0e4d\u0e32", "\u0e33")
    return str(folded.replace("İ", "i").lower().replace("ς", "σ"))


@cache
def built_in() -> tuple[Term, ...]:
    terms: list[Term] = []
    for path in sorted(Path(__file__).with_name("lexicon").glob("*.tsv")):
        text = path.read_text(encoding="utf-8")
        language = text.removeprefix("# ").partition(".")[0]
        terms += _parse(text, path, path.stem, language)
    return tuple(terms)


def read_lexicon(path: Path) -> list[Term]:
    """A term on each line, or a table of term, category and gloss, with or without a heading."""
    text = "".join(read_blocks(path, remedy="Save it as UTF-8 (in Excel, as CSV UTF-8)."))
    try:
        terms = list(_parse(text, path, None, path.name))
    except csv.Error as error:
        raise InspectorError(f"{path} is not a table ({error}). Check its quotes.") from error
    if not terms:
        raise InspectorError(f"{path} holds no terms. Write one on each line.")
    return terms


def _parse(text: str, path: Path, language: str | None, source: str) -> Iterator[Term]:
    rows = _rows(text)
    columns: list[str | None] = list(_COLUMNS)
    for place, (_, cells) in enumerate(rows[:6]):  # a title may stand above the heading
        names = [_HEADINGS.get(cell.lower()) for cell in cells]
        if "term" in names and (place == 0 or sum(map(bool, names)) > 1):
            columns, rows = names, rows[place + 1 :]
            break
    for number, cells in rows:
        row = dict(zip(columns, cells, strict=False))
        term, category = row.get("term", ""), row.get("category", "").lower() or "spam"
        strength = row.get("strength", "").lower() or "jargon"
        for what, value, known in (
            ("category", category, CATEGORIES),
            ("strength", strength, _STRENGTHS),
        ):
            if value not in known:
                cause = f"{path}, line {number}: '{value}' is no {what}"
                raise InspectorError(f"{cause}. Choose from: {', '.join(known)}.")
        if not (key := match_key(term.removesuffix("$"))):
            raise InspectorError(f"{path}, line {number} has no term. Add one, or remove the line.")
        yield Term(
            key,
            CATEGORIES[CATEGORIES.index(category)],
            _STRENGTHS[_STRENGTHS.index(strength)],
            " ".join(row.get("gloss", "").split()),
            term.endswith("$"),
            language,
            source,
        )


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """The rows that hold something, with their line numbers."""
    lines = [line for line in text.split("\n") if not line.startswith("#")]
    delimiter = max(
        ",\t;|", key=lambda mark: sum(mark in line for line in lines) + (mark == "\t") / 2
    )
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = ((reader.line_num, [cell.strip() for cell in cells]) for cells in reader)
    return [(n, row) for n, row in rows if any(row) and not row[0].startswith(("#", "sep="))]
