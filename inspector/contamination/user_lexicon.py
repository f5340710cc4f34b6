"""Read a lexicon of the user's own, and say how it was read.

Notices name lines and headings, never terms, since they are printed under the mask too.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from inspector.contamination.findings import CATEGORIES
from inspector.contamination.terms import STRENGTHS, Term, is_explicit, match_key
from inspector.core.display import printable
from inspector.core.errors import InspectorError
from inspector.core.spreadsheet import SEPARATORS, SheetLine, name_lines, read_text, split_rows
from inspector.core.wording import count

_COLUMNS = ("term", "category", "gloss", "strength", "explicit")
_HEADINGS = {
    **{column: column for column in _COLUMNS},
    **dict.fromkeys(("terms", "word", "words", "keyword", "keywords", "phrase"), "term"),
    **dict.fromkeys(("meaning", "translation", "english"), "gloss"),
}
_YES, _NO = ("yes", "true", "1", "explicit"), ("no", "false", "0")
_ROWS_ABOVE_A_HEADING = 5
_MOST_COLUMNS = 100
_ROW_IN_A_CELL = re.compile(rf"([\t,;|，；、،]) *(?:{'|'.join(CATEGORIES)}) *(?:\1|$)", re.I | re.M)

_Choice = TypeVar("_Choice", bound=str)


class Lexicon(NamedTuple):
    terms: list[Term]
    notices: list[str]
    """First how many terms were read and from which columns, then what was ignored."""


def load_lexicon(path: Path) -> Lexicon:
    """Read a term from each line, or a table of terms with or without a heading."""
    text = read_text(path)
    remarks: list[str] = []
    rows = list(split_rows(text, _separator(text), path, comments=True))
    rows = _without_comments(rows, remarks)
    heading, rows = _take_heading(rows, remarks)
    if not rows:
        raise InspectorError(f"{path} holds no terms. Write one on each line.")
    if heading:
        columns = _named_columns(heading, rows, path, remarks)
    else:
        columns = dict(zip(_COLUMNS, range(max(map(_width, rows))), strict=False))
    terms = [_term(row, columns, path) for row in rows]
    _remark_on_rows(rows, terms, _width(heading) if heading else len(columns), remarks)
    where = ", ".join(f"{place + 1} ({name})" for name, place in columns.items())
    summary = (
        f"read {count(len(terms), 'term')} from column{'s' if len(columns) > 1 else ''} {where}, "
        + (f"by the heading on line {heading.number}." if heading else "with no heading.")
    )
    if "category" not in columns:
        summary += " Their category is spam."
    return Lexicon(terms, [printable(f"{path}: {notice}") for notice in (summary, *remarks)])


def _separator(text: str) -> str:
    """Return the separator that most lines hold. A tab wins a tie."""
    lines = [line for line in text.split("\n") if not line.startswith("#")]
    return max(SEPARATORS, key=lambda mark: sum(mark in line for line in lines))


def _without_comments(rows: list[SheetLine], remarks: list[str]) -> list[SheetLine]:
    if hashtags := [row for row in rows if re.match(r"#[^#\s]", row.cells[0])]:
        remarks.append(f"ignored {_lines(hashtags)}: # starts a comment.")
    return [row for row in rows if not row.cells[0].startswith("#")]


def _take_heading(
    rows: list[SheetLine], remarks: list[str]
) -> tuple[SheetLine | None, list[SheetLine]]:
    """Return the heading and the rows of terms. A row that holds a category is never a heading."""
    candidates = []
    for row in rows[: _ROWS_ABOVE_A_HEADING + 1]:
        cells = [cell.lower() for cell in row.cells]
        if any(cell in CATEGORIES for cell in cells):
            break
        if "term" in map(_HEADINGS.get, cells):
            candidates.append(row)
    if not candidates:
        return None, rows
    # A title such as "Keywords" may stand above the heading.
    heading = next((row for row in candidates if _width(row) > 1), candidates[0])
    above, below = rows[: rows.index(heading)], rows[rows.index(heading) + 1 :]
    if repeats := [row for row in below if row.cells == heading.cells]:
        remarks.append(f"ignored {_lines(repeats)}: the heading again.")
        below = [row for row in below if row.cells != heading.cells]
    if above and _width(heading) == 1:
        # A title can't be told from a term here, and to drop a term would be worse.
        remarks.append(f"read {_lines(above)}, above the heading, as terms. Start a title with #.")
        return heading, above + below
    if above:
        remarks.append(f"ignored {_lines(above)}, above the heading.")
    return heading, below


def _named_columns(
    heading: SheetLine, rows: list[SheetLine], path: Path, remarks: list[str]
) -> dict[str, int]:
    """Return the place of each column that we read. `gloss` wins over `meaning`, and so on."""
    names = [cell.lower() for cell in heading.cells[: _width(heading)]]
    columns: dict[str, int] = {}
    for place in sorted(range(len(names)), key=lambda place: names[place] not in _COLUMNS):
        column = _HEADINGS.get(names[place])
        if column and column not in columns:
            columns[column] = place
    for place in range(min(max(map(_width, rows)), _MOST_COLUMNS)):
        name = heading.cells[place] if place < len(names) else ""
        values = {cell.lower() for row in rows for cell in row.cells[place : place + 1] if cell}
        if place in columns.values() or not values:
            continue
        label = f"column {place + 1} ('{name}')" if name else f"column {place + 1}"
        for column, known in (("category", CATEGORIES), ("strength", STRENGTHS)):
            if column not in columns and values.intersection(known):
                raise InspectorError(
                    f"{path}, line {heading.number}: {label} holds a {column}, but its heading "
                    f"doesn't say so. Name it '{column}', or remove it."
                )
        if place < len(names):
            remarks.append(f"ignored {label}. The columns are {', '.join(_COLUMNS)}, once each.")
    return dict(sorted(columns.items(), key=lambda item: item[1]))


def _term(row: SheetLine, columns: dict[str, int], path: Path) -> Term:
    where = f"{path}, line {row.number}"
    cells = {name: row.cells[at] for name, at in columns.items() if at < len(row.cells)}
    text = cells.get("term", "")
    if "\n" in text or any(_ROW_IN_A_CELL.search(cell.partition("\n")[2]) for cell in row.cells):
        raise InspectorError(f"{where}: a quote takes in the lines after it. Close the quote.")
    if stray := _ROW_IN_A_CELL.search(text):
        raise InspectorError(
            f"{where}: the term holds a category, after '{stray[1]}' (U+{ord(stray[1]):04X}). "
            "Separate the columns with plain commas, tabs or semicolons, alike on every line."
        )
    if not (key := match_key(text.removesuffix("$")).strip()):
        raise InspectorError(f"{where} has no term. Add one, or remove the line.")

    def choice(column: str, choices: Sequence[_Choice], default: _Choice) -> _Choice:
        value = cells.get(column, "").lower() or default
        for known in choices:
            if value == known:
                return known
        raise InspectorError(
            f"{where}: '{value}' in column {columns[column] + 1} is not a valid '{column}'. "
            f"Choose from: {', '.join(choices)}. Quote a cell that holds the separator; "
            "in a heading, name the terms' column 'term'."
        )

    category = choice("category", CATEGORIES, "spam")
    strength = choice("strength", STRENGTHS, "jargon")
    marked = choice("explicit", (*_YES, *_NO), "no") in _YES
    gloss = " ".join(cells.get("gloss", "").split())
    explicit = is_explicit(category, strength, marked=marked)
    return Term(key, category, strength, gloss, text.endswith("$"), None, path.name, explicit)


def _remark_on_rows(
    rows: list[SheetLine], terms: list[Term], width: int, remarks: list[str]
) -> None:
    if wide := [row for row in rows if _width(row) > width]:
        remarks.append(f"ignored the cells after column {width} on {_lines(wide)}.")
    if tall := [row for row in rows if any("\n" in cell for cell in row.cells)]:
        remarks.append(f"a quoted cell runs over several lines from {_lines(tall)}.")
    pairs = list(zip(rows, terms, strict=True))
    if signs := [row for row, term in pairs if not any(map(str.isalnum, term.text))]:
        remarks.append(f"the term on {_lines(signs)} has no letter or digit, and matches no word.")
    first: dict[str, Term] = {}
    clashes = []
    for row, term in pairs:
        earlier = first.setdefault(term.text, term)
        if (earlier.category, earlier.strength) != (term.category, term.strength):
            clashes.append(row)
    if clashes:
        remarks.append(f"an earlier term has another category or strength on {_lines(clashes)}.")


def _width(row: SheetLine) -> int:
    """Return the number of cells, without the empty ones that a spreadsheet adds at the end."""
    return max(place for place, cell in enumerate(row.cells, 1) if cell)


def _lines(rows: list[SheetLine]) -> str:
    return name_lines([row.number for row in rows])
