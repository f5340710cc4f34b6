"""Read the rows of an export as it comes back from a spreadsheet, and match them to tokens."""

import json
import re
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from inspector.core.display import MASK, display, printable
from inspector.core.errors import InspectorError
from inspector.core.spreadsheet import SEPARATORS, read_text, split_rows
from inspector.core.utf8 import loose
from inspector.core.vocabulary import Token, Vocabulary

_LINES_TO_THE_HEADING = 10
_FORMULA_GUARD = re.compile(r"^'(?=\s*[=+\-@＝＋－＠]|[\t\r\n])")
_WHOLE_NUMBER = re.compile(r"([0-9]{1,18})(?:[.,]00?)?|([0-9]{1,3}(?:[,.'’\s][0-9]{3}){1,5})")
_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)?(?:[eE][+-]?[0-9]{1,5})?")
_NOT_BLANK = re.compile(r"\S")
_DIGITS_KEPT = 15
"""A spreadsheet rounds a number to this many digits."""


class SheetRow(NamedTuple):
    line: int
    cells: dict[str, str]
    """By heading, in lower case. Cells that are empty are left out."""


def read_sheet(path: Path) -> list[SheetRow]:
    """Read a CSV, TSV, JSON Lines or JSON export."""
    text = read_text(path)
    is_json = re.match(r"\s*(\[\s*)?\{", text)
    rows = _json_rows(text, path) if is_json else _table_rows(text, path)
    return [row for row in rows if row.cells]


def _table_rows(text: str, path: Path) -> list[SheetRow]:
    separator, start = _find_heading(text, path)
    # What stands above the heading is a title, and may hold any quotes.
    below = "\n" * start + text.split("\n", start)[-1]
    heading, *lines = split_rows(below, separator, path, comments=False)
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
        if line.cells != heading.cells:  # two exports joined repeat the heading
            cells = (_FORMULA_GUARD.sub("", cell).strip() for cell in line.cells)
            pairs = zip(names, cells, strict=False)
            rows.append(SheetRow(line.number, {name: cell for name, cell in pairs if cell}))
    return rows


def _find_heading(text: str, path: Path) -> tuple[str, int]:
    """Return the separator, and the number of lines above the heading."""
    for start, line in enumerate(text.split("\n", _LINES_TO_THE_HEADING)[:_LINES_TO_THE_HEADING]):
        for separator in SEPARATORS:
            if "id" in (cell.strip().strip('"').strip() for cell in line.lower().split(separator)):
                return separator, start
    raise InspectorError(
        f"{path} has no heading with the column 'id'. Give an export of `suspicious` (without "
        "--families), `search` or `review`, as CSV or JSON Lines."
    )


def _json_rows(text: str, path: Path) -> list[SheetRow]:
    decoder = json.JSONDecoder()
    rows: list[SheetRow] = []
    at, line = 0, 1
    while found := _NOT_BLANK.search(text, at):
        start = found.start()
        line += text.count("\n", at, start)
        try:
            value, at = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            where = f"{path}, line {getattr(error, 'lineno', line)}"
            raise InspectorError(f"{where} is not JSON. Write one object on each line.") from error
        if isinstance(value, dict) and value.get("format") == "inspector-review":
            raise InspectorError(f"{path} is a review file and not an export. Give it to --review.")
        listed = value.get("rows") if isinstance(value, dict) else value
        if isinstance(listed, list):
            # `--format json` gives each row a line, below one for the vocabulary.
            rows += (_json_row(row, n, path) for n, row in enumerate(listed, line + 1))
        else:
            rows.append(_json_row(value, line, path))
        line += text.count("\n", start, at)
    return rows


def _json_row(row: Any, line: int, path: Path) -> SheetRow:
    if not isinstance(row, dict):
        raise InspectorError(f"{path}, line {line} is no JSON object. Write one on each line.")
    cells = {key.lower(): str(value).strip() for key, value in row.items() if value is not None}
    return SheetRow(line, {name: cell for name, cell in cells.items() if cell})


def token_of(row: SheetRow, vocabulary: Vocabulary, path: Path) -> Token:
    """Return the row's token. A row that was exported from another vocabulary is refused."""
    where = f"{path}, line {row.line}"
    token_id = _whole_number(row.cells.get("id", ""))
    if token_id is None:
        raise InspectorError(f"{where} has no whole number in the column 'id'. Fix the row.")
    if token_id not in vocabulary or not _describes(row.cells, vocabulary[token_id]):
        raise InspectorError(
            f"{where} is not token {token_id} of {vocabulary.name}. "
            "Name the vocabulary that the file was exported from with -v."
        )
    return vocabulary[token_id]


def names_its_token(row: SheetRow) -> bool:
    """Return whether the row holds more than an id to check the vocabulary by."""
    return not row.cells.keys().isdisjoint(("hex", "text", "display", "bytes"))


def _whole_number(cell: str) -> int | None:
    """Read 4046, also as a spreadsheet may format it: 4046.0, 4,046 or 4 046."""
    match = _WHOLE_NUMBER.fullmatch(cell)
    return int(match[1] or re.sub(r"\D", "", match[2])) if match else None


def _describes(cells: dict[str, str], token: Token) -> bool:
    """Compare the best evidence that the row has. A masked row has only the token's length."""
    if _whole_number(cells.get("bytes", "")) not in (None, len(token.data)):
        return False
    actual, written = token.data.hex(), cells.get("hex", "").lower().lstrip("'")
    if written == actual or _is_rounded(written, actual):
        return True
    if written and not _NUMBER.fullmatch(actual):
        return False
    texts = {cells.get("text"), cells.get("display")} - {None, MASK}
    if not texts:
        return not written
    text = loose(token.data)
    forms = (text, printable(text), display(token.data, token.continuation))
    return not texts.isdisjoint(form.strip() for form in forms)


def _is_rounded(written: str, actual: str) -> bool:
    """Return whether a spreadsheet took the hex for a number: 0920 for 920, 20e5 for 2.00E+06."""
    if not (_NUMBER.fullmatch(written) and _NUMBER.fullmatch(actual)):
        return False
    number = Decimal(written.replace(",", "."))
    _, digits, exponent = number.as_tuple()
    last_place = int(exponent) + max(0, len(digits) - _DIGITS_KEPT)
    return abs(number - Decimal(actual)) < Decimal(1).scaleb(last_place)
