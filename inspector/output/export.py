"""Rows in the formats for programs. A token stays text in each of them."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from inspector.core.display import printable
from inspector.core.errors import InspectorError
from inspector.core.files import replacing
from inspector.core.vocabulary import Vocabulary

Row = Mapping[str, Any]

ID_FORMATS = ("ids", "logit-bias")
EXTENSIONS = {
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".tsv": "tsv",
    ".md": "md",
    ".txt": "table",
    ".ids": "ids",
    ".logit-bias": "logit-bias",
}

_RAW_IN_JSON = re.compile(
    "[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_MARKDOWN = re.compile(r"[\\`*_\[\]|~$!]|(?<=www)\.|:(?=//)|@")
_READ_AS_PROSE = ("scripts", "range_scripts", "blocks", "reasons", "aliases", "notes", "warnings")


@dataclass(frozen=True)
class Export:
    rows: Iterable[Row]
    fields: Sequence[str]
    vocabularies: Sequence[Vocabulary] = ()
    about: Row = field(default_factory=dict)
    """More keys for the top of `json`."""


def fields_of(row_type: type) -> list[str]:
    return list(row_type.__annotations__)


def holds_ids(fields: Iterable[str]) -> bool:
    """Whether such rows are tokens or families, which `ID_FORMATS` need."""
    return not {"id", "ids"}.isdisjoint(fields)


def format_for(path: Path) -> str:
    if path.suffix.lower() not in EXTENSIONS:
        raise InspectorError(
            f"Can't tell a format from {path}. End it in {', '.join(EXTENSIONS)}, or give --format."
        )
    return EXTENSIONS[path.suffix.lower()]


def write_file(path: Path, lines: Iterable[str], file_format: str) -> None:
    with replacing(path) as stream:
        stream.write(byte_order_mark(file_format))
        stream.writelines(text.encode() for text in lines)


def byte_order_mark(file_format: str) -> bytes:
    """Without one, Excel reads a file in the system's old code page."""
    return b"\xef\xbb\xbf" if file_format == "csv" else b""


def _dumps(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else _RAW_IN_JSON.sub(lambda m: f"\\u{ord(m[0]):04x}", text)


def _json(export: Export) -> Iterator[str]:
    described = [
        {"name": v.name, "digest": v.digest, "format": v.format, "parents": v.parents_origin}
        for v in export.vocabularies
    ]
    yield _dumps({"vocabularies": described, **export.about})[:-1] + ', "rows": ['
    for number, row in enumerate(export.rows):
        yield (",\n" if number else "\n") + _dumps(row)
    yield "\n]}\n"


def _jsonl(export: Export) -> Iterator[str]:
    return (_dumps(row) + "\n" for row in export.rows)


def _cells(export: Export, guard: Callable[[str], str]) -> Iterator[list[str]]:
    """The heading, and then each row. Only what began as text goes through `guard`."""
    yield list(export.fields)
    for row in export.rows:
        yield [_cell(name, row.get(name), guard) for name in export.fields]


def _cell(name: str, value: Any, guard: Callable[[str], str]) -> str:
    if isinstance(value, str):
        return guard(value)
    if not isinstance(value, list):
        return "" if value is None else json.dumps(value)
    if name in _READ_AS_PROSE:
        return guard("; ".join(value))
    return " ".join(map(str, value)) if all(type(v) is int for v in value) else guard(_dumps(value))


def _no_formula(text: str) -> str:
    return "'" + text if _FORMULA.match(text) else text


def _separated(rows: Iterable[list[str]], **dialect: Any) -> Iterator[str]:
    buffer = io.StringIO()
    writer = csv.writer(buffer, **dialect)
    for cells in rows:
        writer.writerow(cells)
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()


def _csv(export: Export) -> Iterator[str]:
    def guard(text: str) -> str:  # quotes keep line ends and tabs in their cell
        kept = (
            text if text.isprintable() else re.sub(r"[^\t\r\n]+", lambda m: printable(m[0]), text)
        )
        return _no_formula(kept)

    return _separated(_cells(export, guard))


def _tsv(export: Export) -> Iterator[str]:
    cells = _cells(export, lambda text: _no_formula(printable(text)))
    return _separated(cells, delimiter="\t", lineterminator="\n")


def _markdown(export: Export) -> Iterator[str]:
    def guard(text: str) -> str:
        escaped = _MARKDOWN.sub(r"\\\g<0>", printable(text))
        return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    for number, cells in enumerate(_cells(export, guard)):
        yield f"| {' | '.join(cells)} |\n"
        if number == 0:
            yield "|---" * len(cells) + "|\n"


def _unique_ids(export: Export) -> Iterable[int]:
    """A row is a token, or a family with `ids`."""
    ids = (i for row in export.rows for i in ([row["id"]] if "id" in row else row["ids"]))
    return dict.fromkeys(token_id for token_id in ids if token_id is not None)


def _ids(export: Export) -> Iterator[str]:
    return (f"{token_id}\n" for token_id in _unique_ids(export))


def _logit_bias(export: Export) -> Iterator[str]:
    yield json.dumps(dict.fromkeys(_unique_ids(export), -100)) + "\n"


WRITERS: dict[str, Callable[[Export], Iterator[str]]] = {
    "json": _json,
    "jsonl": _jsonl,
    "csv": _csv,
    "tsv": _tsv,
    "md": _markdown,
    "ids": _ids,
    "logit-bias": _logit_bias,
}
