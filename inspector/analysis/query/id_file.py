"""The ids that `id:@FILE` stands for: those of a list, a ban list or an export."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from inspector.core.errors import InspectorError
from inspector.core.outputs import is_among
from inspector.core.spreadsheet import read_text
from inspector.core.textfile import STDIN
from inspector.core.vocabulary import Vocabulary
from inspector.review.cells import token_of, whole_number
from inspector.review.sheet import Sheet, SheetRow, parse_sheet
from inspector.sources.catalogue import look_up

_NUMBERS = re.compile(r"[0-9]{1,18}")
_LIST = re.compile(r"[\s,;\[\]]*(?:[0-9]{1,18}(?:[\s,;\[\]]+|$))*")
_USE_ITS_VOCABULARY = "Name that vocabulary with -v, or export .ids to use the ids anyway."


def read_ids(path: Path, vocabulary: Vocabulary) -> set[int]:
    """Return a file's ids. A file that was made for another vocabulary is refused."""
    if path == STDIN and sys.stdin and sys.stdin.isatty():
        raise InspectorError("id:@- reads a pipe, and there is none. Name a file.")
    text = read_text(path)
    if (banned := _banned_ids(text)) is not None:
        ids = set(banned)
    elif sheet := parse_sheet(text, path, ("id", "ids")):
        ids = set(_exported_ids(sheet, vocabulary, path))
    else:
        ids = set(_listed_ids(text, vocabulary, path))
    if missing := [token_id for token_id in ids if token_id not in vocabulary]:
        raise InspectorError(
            f"{path} has the id {min(missing)}, which {vocabulary.name} lacks. "
            "Name the vocabulary that the file was made for with -v."
        )
    return ids


def _banned_ids(text: str) -> list[int] | None:
    """Read what `ban` and the format `logit-bias` write. Return None for any other text."""
    if not re.match(r'\s*\{\s*"([0-9]+|logit_bias|suppress_tokens)"', text):
        return None
    with suppress(ValueError, TypeError, IndexError, RecursionError):
        settings = json.loads(text)
        entries = settings.get("logit_bias", settings.get("suppress_tokens", settings))
        return [int(str(entry[0] if isinstance(entry, list) else entry)) for entry in entries]
    return None


def _listed_ids(text: str, vocabulary: Vocabulary, path: Path) -> Iterator[int]:
    """Read ids with line ends, commas or spaces between them. A # starts a comment."""
    for number, line in enumerate(text.split("\n"), 1):
        line = line.partition("#")[0].strip(" \t,;")
        ids = _numbers_in(line, vocabulary, f"{path}, line {number}")
        if ids is None:
            raise InspectorError(
                f"{path}, line {number} is not an id, and the file has no column 'id' or 'ids'. "
                "Give a list of ids, or an export of tokens in any format but `table`."
            )
        yield from ids


def _numbers_in(text: str, vocabulary: Vocabulary, where: str) -> list[int] | None:
    """Read a list of ids, or one id that a spreadsheet has formatted, such as 4,046."""
    single = whole_number(text.strip('" '))
    if not _LIST.fullmatch(text):
        return None if single is None else [single]
    parts = _NUMBERS.findall(text)
    if single is None or single not in vocabulary or len(parts) == 1:
        return list(map(int, parts))
    if any(re.match("0.", part) for part in parts[1:]) or not text.isascii():  # a no-break space
        return [single]
    if " " in text or len(parts[-1]) < 3:
        return list(map(int, parts))
    raise InspectorError(
        f"{where}: '{text}' may be one id or two. Write {single}, or {', '.join(parts)}."
    )


def _exported_ids(sheet: Sheet, vocabulary: Vocabulary, path: Path) -> Iterator[int]:
    """Yield an export's ids, and refuse an export of another vocabulary.

    Rows are checked by their own hex where they have it, so that a converted copy passes too.
    """
    column = "id" if "id" in sheet.columns else "ids"
    rows = [row for row in sheet.rows if column in row.cells]  # a missing byte has no id
    if not all(column == "id" and "hex" in row.cells for row in rows):
        rows = _rows_about(vocabulary, rows, sheet.vocabularies, path)
    for row in rows:
        if column == "id":
            yield token_of(row, vocabulary, path).id
        else:
            yield from _ids_of_group(row, vocabulary, f"{path}, line {row.line}")


def _rows_about(
    vocabulary: Vocabulary, rows: list[SheetRow], digests: dict[str, str], path: Path
) -> list[SheetRow]:
    """Keep the rows of this vocabulary, if the export says which ones it is about."""
    names = list(dict.fromkeys(row.cells["vocab"] for row in rows if "vocab" in row.cells))
    if digests:
        own = [name for name, digest in digests.items() if digest == vocabulary.digest]
    else:
        own = [name for name in names if _is_name_of(name, vocabulary)]
    if (digests or names) and not own:
        raise InspectorError(
            f"{path} was exported from {', '.join(digests or names)}, and not from "
            f"{vocabulary.name}. {_USE_ITS_VOCABULARY}"
        )
    return [row for row in rows if row.cells.get("vocab") in own] if len(names) > 1 else rows


def _is_name_of(name: str, vocabulary: Vocabulary) -> bool:
    if name == vocabulary.name:
        return True
    if known := look_up(name):
        return known.digest == vocabulary.digest
    files = vocabulary.source.files
    return is_among(Path(name), [*files, *(file.parent for file in files)])


def _ids_of_group(row: SheetRow, vocabulary: Vocabulary, where: str) -> list[int]:
    """Read the cell `ids`. A family's `count` shows if a spreadsheet joined or cut them."""
    cell = row.cells["ids"]
    stated = whole_number(row.cells.get("count", "")) if "family" in row.cells else None
    if stated == 1 and (single := whole_number(cell)) is not None:
        return [single]
    ids = _numbers_in(cell, vocabulary, where)
    if ids is None or stated not in (None, len(ids)):
        raise InspectorError(
            f"{where}: '{cell[:40]}' is not a list of {f'{stated} ' if stated else ''}ids. "
            "If a spreadsheet changed it, open the column 'ids' as text."
        )
    return ids
