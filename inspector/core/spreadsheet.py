"""Split the text of a CSV or TSV file into rows, and refuse quotes that would swallow rows."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from inspector.core.errors import InspectorError
from inspector.core.textfile import read_blocks

SEPARATORS = "\t,;|"
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


class SheetLine(NamedTuple):
    """One row of a table. A quoted cell may carry it over several lines of the file."""

    number: int
    cells: list[str]


def read_text(path: Path) -> str:
    """Return the text of a file in UTF-8, or in UTF-16 with a byte order mark."""
    if path.suffix.lower() in _WORKBOOKS:
        raise InspectorError(f"{path} is a workbook. Save the sheet as CSV UTF-8, and give that.")
    return "".join(read_blocks(path, remedy="Save it as UTF-8 (in Excel, as CSV UTF-8)."))


def split_rows(text: str, separator: str, path: Path, *, comments: bool) -> Iterator[SheetLine]:
    """Yield the rows that hold something.

    With `comments`, a line that starts with # is a row of one cell, whatever quotes it holds.
    """
    lines = text.split("\n")
    at = 0

    def following_lines() -> Iterator[str]:
        nonlocal at
        while at < len(lines):
            at += 1
            yield lines[at - 1] + "\n"

    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # a cell may list many ids
    reader = csv.reader(following_lines(), delimiter=separator, skipinitialspace=True, strict=True)
    while at < len(lines):
        number = at + 1
        if comments and lines[at].startswith("#"):
            cells = [lines[at]]
            at += 1
        else:
            try:
                cells = next(reader)
            except csv.Error as error:
                raise InspectorError(
                    f"{path}, line {number}: a quote is not closed at the end of its cell "
                    f'({error}). Close it, and write a quote inside a cell as "".'
                ) from error
        cells = [cell.strip() for cell in cells]
        names_the_separator = number == 1 and lines[0].lower().startswith("sep=")  # for Excel
        if any(cells) and not names_the_separator:
            yield SheetLine(number, cells)


def name_lines(numbers: Sequence[int]) -> str:
    """Name lines for a message, as in "lines 2, 3, 5 and 40 more"."""
    named = ", ".join(map(str, numbers[:3]))
    more = f" and {len(numbers) - 3:,} more" if len(numbers) > 3 else ""
    return f"line {named}" if len(numbers) == 1 else f"lines {named}{more}"
