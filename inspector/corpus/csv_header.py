"""Finds the header of a CSV or TSV file, and so its separator and the column of its text."""

import csv
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from inspector.core.spreadsheet import SEPARATORS

LINES_SEARCHED = 20
"""A title, or Excel's `sep=;`, may stand above the header."""


class Header(NamedTuple):
    separator: str
    names: list[str]
    column: int
    """The place of the text among the names."""
    lines: int
    """The lines of the file up to the header's end. 0 if the columns have no names."""
    is_spaced: bool = False
    """Whether a space follows each separator."""


def find_header(lines: Sequence[str], field: str, usual_separator: str) -> Header | None:
    """Find the first line that has a cell named `field`. Failing that, a number is a column's.

    find_header(["Pages", "url;Text"], "text", ",") is Header(";", ["url", "Text"], 1, 2).
    """
    for number, line in enumerate(lines[:LINES_SEARCHED], 1):
        if field.lower() not in line.lower() or (field.isdecimal() and number > 1):
            continue
        for separator, names in splits(line, usual_separator):
            column, above = column_named(names, field), lines[: number - 1]
            if column is not None and all(_is_title(other, separator, names) for other in above):
                is_spaced = len(names) > 1 and line.count(f"{separator} ") == len(names) - 1
                return Header(separator, names, column, number, is_spaced)
    if field.isdecimal() and lines:
        separator, cells = splits(lines[0], usual_separator, prefer_usual=True)[0]
        if 1 <= int(field) <= len(cells):
            return Header(separator, [""] * len(cells), int(field) - 1, 0)
    return None


def splits(
    line: str, usual_separator: str, *, prefer_usual: bool = False
) -> list[tuple[str, list[str]]]:
    """Return the line's cells by each separator, those with the most cells first."""
    separators = dict.fromkeys(usual_separator + SEPARATORS)
    found = [(separator, first_cells([line], separator)) for separator in separators]
    if prefer_usual and len(found[0][1]) > 1:
        return found
    return sorted(found, key=lambda split: -len(split[1]))


def first_cells(lines: Sequence[str], separator: str) -> list[str]:
    """Return the cells of the first row in these lines."""
    with suppress(csv.Error):
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        return [cell.strip() for cell in next(rows, [])]
    return list(lines[:1])


def _is_title(line: str, separator: str, names: Sequence[str]) -> bool:
    """Whether a line above the header is only a title: it fills fewer cells than the header."""
    cells = first_cells([line], separator)
    return names_separator(line) or sum(map(bool, cells)) < sum(map(bool, names))


def names_separator(line: str) -> bool:
    return line.lower().startswith("sep=")


def column_named(names: Sequence[str], name: str) -> int | None:
    """Return the place of a column. Case matters only between columns that differ by it alone."""
    if name in names:
        return names.index(name)
    folded = [other.lower() for other in names]
    return folded.index(name.lower()) if name.lower() in folded else None
