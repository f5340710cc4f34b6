"""Write rows as JSON, CSV and other formats. A token stays plain text in each."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from inspector.analysis.result import Result
from inspector.core.display import printable
from inspector.core.errors import InspectorError
from inspector.core.outputs import writing_output
from inspector.output.mask import masked

ID_FORMATS = ("ids", "logit-bias")
MOST_BIASES = 1024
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

_JSON = json.JSONEncoder(ensure_ascii=False, check_circular=False)
_RAW_IN_JSON = re.compile(
    "[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_MARKDOWN = re.compile(r"[\\`*_\[\]|~$!]|(?<=www)\.|:(?=//)|@")
_READ_AS_PROSE = ("scripts", "range_scripts", "blocks", "reasons", "aliases", "notes", "warnings")


def lines(result: Result[Any], file_format: str) -> Iterator[str]:
    """The result in one of the formats of `WRITERS`."""
    if file_format not in formats_of(result):
        raise InspectorError(
            f"These rows are not the tokens of one vocabulary, so {file_format} can't hold them. "
            "Try json or csv."
        )
    return WRITERS[file_format](masked(result))


def formats_of(result: Result[Any]) -> list[str]:
    """The formats that can hold a result."""
    return [name for name in WRITERS if result.rows_are or name not in ID_FORMATS]


def warnings(result: Result[Any], file_format: str) -> list[str]:
    """What the user should know before giving the export to another program."""
    if file_format != "logit-bias" or not result.rows_are:
        return []
    if (entries := len(set(result.ids))) <= MOST_BIASES:
        return []
    return [
        f"This has {entries:,} entries, and vLLM and OpenAI take at most {MOST_BIASES:,}. "
        "`inspector ban` keeps the most harmful that fit."
    ]


def format_for(path: Path) -> str:
    if path.suffix.lower() in (".html", ".svg"):
        raise InspectorError(
            f"Rows can't be written as {path.suffix}. `inspector report` writes a page, "
            "whose charts can be saved as SVG. For a chart of your own, write .csv."
        )
    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise InspectorError(
            f"Rows can't be written as {path.suffix}. Write .csv, which any spreadsheet opens."
        )
    if path.suffix.lower() not in EXTENSIONS:
        raise InspectorError(
            f"Can't tell a format from {path}. End it in {', '.join(EXTENSIONS)}, or give --format."
        )
    return EXTENSIONS[path.suffix.lower()]


def write_file(path: Path, texts: Iterable[str], file_format: str) -> None:
    with writing_output(path) as stream:
        stream.write(byte_order_mark(file_format))
        stream.writelines(text.encode() for text in texts)


def byte_order_mark(file_format: str) -> bytes:
    """Return the mark that starts a CSV file. Without it, Excel assumes an old code page."""
    return b"\xef\xbb\xbf" if file_format == "csv" else b""


def _dumps(value: object) -> str:
    text = _JSON.encode(value)
    return text if text.isprintable() else _RAW_IN_JSON.sub(lambda m: f"\\u{ord(m[0]):04x}", text)


def _json(result: Result[Any]) -> Iterator[str]:
    described = [
        {"name": v.name, "digest": v.digest, "format": v.format, "parents": v.parents_origin}
        for v in result.vocabularies
    ]
    yield _dumps({"vocabularies": described, **result.about})[:-1] + ', "rows": ['
    for number, row in enumerate(result.rows):
        yield (",\n" if number else "\n") + _dumps(row)
    yield "\n]}\n"


def _jsonl(result: Result[Any]) -> Iterator[str]:
    return (_dumps(row) + "\n" for row in result.rows)


def _cells(result: Result[Any], guard: Callable[[str], str]) -> Iterator[list[str]]:
    """Yield the heading and each row as text. `guard` escapes the cells that were strings."""
    yield list(result.fields)
    for row in result.rows:
        yield [_cell(name, row.get(name), guard) for name in result.fields]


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


def _csv(result: Result[Any]) -> Iterator[str]:
    def guard(text: str) -> str:  # quotes keep line ends and tabs in their cell
        kept = (
            text if text.isprintable() else re.sub(r"[^\t\r\n]+", lambda m: printable(m[0]), text)
        )
        return _no_formula(kept)

    return _separated(_cells(result, guard))


def _tsv(result: Result[Any]) -> Iterator[str]:
    cells = _cells(result, lambda text: _no_formula(printable(text)))
    return _separated(cells, delimiter="\t", lineterminator="\n")


def _markdown(result: Result[Any]) -> Iterator[str]:
    def guard(text: str) -> str:
        escaped = _MARKDOWN.sub(r"\\\g<0>", printable(text))
        return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    for number, cells in enumerate(_cells(result, guard)):
        yield f"| {' | '.join(cells)} |\n"
        if number == 0:
            yield "|---" * len(cells) + "|\n"


def _ids(result: Result[Any]) -> Iterator[str]:
    return (f"{token_id}\n" for token_id in result.ids)


def _logit_bias(result: Result[Any]) -> Iterator[str]:
    yield json.dumps(dict.fromkeys(result.ids, -100)) + "\n"


WRITERS: dict[str, Callable[[Result[Any]], Iterator[str]]] = {
    "json": _json,
    "jsonl": _jsonl,
    "csv": _csv,
    "tsv": _tsv,
    "md": _markdown,
    "ids": _ids,
    "logit-bias": _logit_bias,
}
