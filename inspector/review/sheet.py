"""Read the rows of an export, also as it comes back from a spreadsheet."""

import html
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from inspector.core.errors import InspectorError
from inspector.core.spreadsheet import SEPARATORS, SheetLine, split_rows

_LINES_TO_THE_HEADING = 10
_FORMULA_GUARD = re.compile(r"^'(?=\s*[=+\-@＝＋－＠]|[\t\r\n])")
_NOT_BLANK = re.compile(r"\S")
_MARKDOWN_RULE = re.compile(r"\|( *:?-+:? *\|)+ *$", re.MULTILINE)
_MARKDOWN_CELL = re.compile(r"((?:\\.|[^\\|])*)\|")


class SheetRow(NamedTuple):
    line: int
    cells: dict[str, str]
    """By heading, in lower case. Cells that are empty are left out."""


class Sheet(NamedTuple):
    rows: list[SheetRow]
    columns: list[str]
    """Those that are empty too. JSON with no rows has none."""
    vocabularies: dict[str, str]
    """The name and digest of each vocabulary that a JSON export is about."""


def parse_sheet(text: str, path: Path, keys: Sequence[str]) -> Sheet | None:
    """Read a CSV, TSV, Markdown, JSON Lines or JSON export.

    Return None unless it has one of the columns `keys`, by which a table's heading is found.
    """
    if re.match(r"\s*(\[\s*)?\{", text):
        sheet = _json_sheet(text, path)
        return sheet if not sheet.columns or set(keys) & set(sheet.columns) else None
    for start, line in enumerate(text.split("\n", _LINES_TO_THE_HEADING)[:_LINES_TO_THE_HEADING]):
        for separator in SEPARATORS:
            if any(cell.strip(' "\t') in keys for cell in line.lower().split(separator)):
                return _table_sheet(_table_lines(text, start, separator, path), path)
    return None


def _table_lines(text: str, start: int, separator: str, path: Path) -> Iterator[SheetLine]:
    """Split a table whose heading has `start` lines above it. Those may hold any quotes."""
    table = text.split("\n", start)[-1]
    if not _MARKDOWN_RULE.match(table.partition("\n")[2]):
        yield from split_rows("\n" * start + table, separator, path, comments=False)
        return
    for number, line in enumerate(table.split("\n"), start + 1):
        if line.startswith("|") and not _MARKDOWN_RULE.match(line):
            cells = (re.sub(r"\\(.)", r"\1", cell) for cell in _MARKDOWN_CELL.findall(line, 1))
            yield SheetLine(number, [html.unescape(cell).strip() for cell in cells])


def _table_sheet(lines: Iterator[SheetLine], path: Path) -> Sheet:
    heading = next(lines)
    names = [
        cell.lower().replace(" ", "_") or f"column {place}"
        for place, cell in enumerate(heading.cells, 1)
    ]
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise InspectorError(
            f"{path}, line {heading.number}: two columns are named '{repeated}'. Remove one."
        )
    rows = []
    for line in lines:
        if any(line.cells[len(names) :]):
            raise InspectorError(
                f"{path}, line {line.number} has more cells than the heading. "
                "Name every column, and quote a cell that holds the separator."
            )
        repeats_heading = [cell.lstrip("\ufeff") for cell in line.cells] == heading.cells
        if not repeats_heading:  # as it does where two exports were joined
            cells = (_FORMULA_GUARD.sub("", cell).strip() for cell in line.cells)
            if filled := {name: cell for name, cell in zip(names, cells, strict=False) if cell}:
                rows.append(SheetRow(line.number, filled))
    return Sheet(rows, names, {})


def _json_sheet(text: str, path: Path) -> Sheet:
    objects: list[tuple[int, Any]] = []
    vocabularies: dict[str, str] = {}
    for line, value in _json_values(text, path):
        if isinstance(value, dict) and value.get("format") == "inspector-review":
            raise InspectorError(f"{path} is a review file and not an export. Give it to --review.")
        if isinstance(value, dict) and isinstance(value.get("rows"), list):
            vocabularies |= _named_vocabularies(value.get("vocabularies"))
            value = value["rows"]
        # `--format json` gives each row a line, below one for the vocabularies.
        objects += enumerate(value, line + 1) if isinstance(value, list) else [(line, value)]
    rows = [_json_row(value, line, path) for line, value in objects]
    columns = dict.fromkeys(key.lower() for _, value in objects for key in value)
    return Sheet([row for row in rows if row.cells], list(columns), vocabularies)


def _json_values(text: str, path: Path) -> Iterator[tuple[int, Any]]:
    """Yield each JSON value of the text, with the line that it starts on."""
    decoder = json.JSONDecoder()
    at, line = 0, 1
    while found := _NOT_BLANK.search(text, at):
        start = found.start()
        line += text.count("\n", at, start)
        try:
            value, at = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            where = f"{path}, line {getattr(error, 'lineno', line)}"
            raise InspectorError(f"{where} is not JSON. Write one object on each line.") from error
        yield line, value
        line += text.count("\n", start, at)


def _named_vocabularies(listed: object) -> dict[str, str]:
    entries = listed if isinstance(listed, list) else []
    return {str(e.get("name")): str(e.get("digest")) for e in entries if isinstance(e, dict)}


def _json_row(row: Any, line: int, path: Path) -> SheetRow:
    if not isinstance(row, dict):
        raise InspectorError(f"{path}, line {line} is not a JSON object. Write one on each line.")
    cells = {key.lower(): _as_cell(value) for key, value in row.items() if value is not None}
    return SheetRow(line, {name: cell for name, cell in cells.items() if cell})


def _as_cell(value: object) -> str:
    """Write a JSON value as a table has it."""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "; ".join(value).strip()
    return str(value).strip()
