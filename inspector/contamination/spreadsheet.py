"""Split the text of a CSV or TSV file into rows, and refuse quotes that would swallow rows."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from inspector.core.errors import InspectorError
from inspector.core.textfile import read_blocks

SEPARATORS = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "bars"}


class Line(NamedTuple):
    """One row of a table. A quoted cell may carry it over several lines of the file."""

    number: int
    cells: list[str]


def read_text(path: Path) -> str:
    return "".join(read_blocks(path, remedy="Save it as UTF-8 (in Excel, as CSV UTF-8)."))


def split_rows(text: str, separator: str, path: Path) -> Iterator[Line]:
    """Yield the rows that hold something. A line that starts with # is a row of one cell."""
    lines = text.split("\n")
    at = 0

    def following_lines() -> Iterator[str]:
        nonlocal at
        while at < len(lines):
            at += 1
            yield lines[at - 1] + "\n"

    reader = csv.reader(following_lines(), delimiter=separator, skipinitialspace=True, strict=True)
    while at < len(lines):
        number = at + 1
        if lines[at].startswith("#"):  # a quote in a comment opens nothing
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
        if any(cells) and not cells[0].lower().startswith("sep="):
            yield Line(number, cells)


def name_lines(rows: Sequence[Line]) -> str:
    """Name the rows for a message, as in "lines 2, 3, 5 and 40 more"."""
    named = ", ".join(str(row.number) for row in rows[:3])
    more = f" and {len(rows) - 3:,} more" if len(rows) > 3 else ""
    return f"line {named}" if len(rows) == 1 else f"lines {named}{more}"
