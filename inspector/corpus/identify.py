"""Tells a file's format and compression from its name and its first bytes."""

import io
import re
from contextlib import suppress
from pathlib import PurePath
from typing import IO, Literal, NamedTuple, TypeVar

from inspector.core import wording
from inspector.corpus import charsets, remote
from inspector.corpus.compression import SUFFIXES, Compression, compression_of, decompressing
from inspector.corpus.csv_header import (
    LINES_SEARCHED,
    find_header,
    first_cells,
    names_separator,
    splits,
)
from inspector.corpus.streams import BrokenFileError, peek

Format = Literal["text", "jsonl", "json", "csv", "parquet", "arrow", "wet", "metadata", "other"]
"""`metadata` describes a data set and holds no document. `other` can't be read."""

_FORMATS: dict[str, Format] = {
    ".txt": "text",
    ".md": "text",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",  # C4 and Dolma name their JSON Lines so
    ".csv": "csv",
    ".tsv": "csv",
    ".parquet": "parquet",
    ".arrow": "arrow",
    ".feather": "arrow",
    ".wet": "wet",
}
_SIGNATURES: dict[bytes, Format] = {
    rb"PAR1[\x00-\x1f]": "parquet",
    rb"ARROW1\0\0|\xff{4}...\0.\0\0\0": "arrow",
}
_ARCHIVES = {rb"PK(\x03\x04|\x05\x06)": "zip", rb".{257}ustar[\0 ][0 ][0\0]": "tar"}
_OFFICE = rb"\xd0\xcf\x11\xe0|PK\x03\x04.*(\[Content_Types\]\.xml|opendocument|xl/workbook)"
_OTHERS = {
    rb"7z\xbc\xaf|Rar!\x1a\x07|\x04\x22\x4d\x18": ("is packed with 7z, RAR or LZ4", "Unpack it"),
    rb"%PDF-\d\.\d\s+%": ("is a PDF file", "Save its text to a file"),
    rb"SQLite format 3\0": ("is an SQLite database", "Export its table as CSV or JSON Lines"),
    rb"ORC.{0,64}\0|Obj\x01": ("is ORC or Avro", "Convert it to Parquet"),
    rb"\x80[\x02-\x05]|\x93NUMPY": ("is a pickle or a numpy array", "Save its text as JSON Lines"),
    rb"version https://git-lfs": ("is a Git LFS pointer, not the data", "Run `git lfs pull`"),
}
_Value = TypeVar("_Value")
_HEAD = 1 << 16
_JSON_LINES = re.compile(r'\s*\{ *"')
_JSON_ARRAY = re.compile(r'\s*\[\s*\{\s*"')
_ARRAY_ON_EACH_LINE = re.compile(r"\s*\[.*\]\s*\n\s*[\[{]")
_HTML = re.compile(r"\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html|head|body)\b", re.I)


class Kind(NamedTuple):
    format: Format = "text"
    compression: Compression | None = None
    notice: str | None = None
    """What a user should know of how it is read. It follows the file's name and a colon."""
    is_table: bool = False
    """Whether its name or its header makes it CSV or TSV, even if it is read as text."""
    archive: str | None = None
    """The protocol of the URL that reads the files in it."""
    obstacle: tuple[str, str] | None = None
    """Why it can't be read, and the remedy."""


def named_kind(name: str) -> tuple[Format | None, Compression | None]:
    path = PurePath(remote.bare(name).lower())
    compression = SUFFIXES.get(path.suffix)
    return _FORMATS.get(PurePath(path.stem).suffix if compression else path.suffix), compression


def usual_separator(name: str) -> str:
    return "\t" if ".tsv" in PurePath(remote.bare(name).lower()).suffixes else ","


def identify(
    name: str, stored: IO[bytes], field: str | None, encoding: str | None, *, is_pipe: bool
) -> Kind:
    """Find out how to read a file. `field` is None unless the user named one."""
    named, compression = named_kind(name)
    start = peek(stored)
    # x.parquet.gz may have its gzip inside, and x.jsonl.gz may be a pointer of Git LFS.
    is_bare = any(re.match(mark, start, re.S) for mark in (*_SIGNATURES, *_OTHERS))
    compression = compression_of(start) or (None if is_bare else compression)
    head = _head(stored, compression)
    kind = _binary_kind(name, head, named, field, is_pipe)
    if kind is None:
        text = head.decode(charsets.codec_of(head, encoding), "replace").removeprefix(charsets.MARK)
        kind = _text_kind(name, text, named, field, is_pipe)
    if kind.format == "parquet" and is_pipe:
        obstacle = ("is Parquet, which is read from its end", "Save it to a file")
        kind = Kind("other", obstacle=obstacle)
    return kind._replace(compression=compression)


def _head(stored: IO[bytes], compression: Compression | None) -> bytes:
    """Return the first bytes of the content, or as many as come before any damage."""
    head = b""
    with suppress(BrokenFileError), decompressing(stored, compression) as stream:
        while len(head) < _HEAD and (part := peek(stream)[:_HEAD]):
            head += stream.read(len(part))
    return head


def _match(signatures: dict[bytes, _Value], head: bytes) -> _Value | None:
    return next((kind for mark, kind in signatures.items() if re.match(mark, head, re.S)), None)


def _binary_kind(
    name: str, head: bytes, named: Format | None, field: str | None, is_pipe: bool
) -> Kind | None:
    if signed := _match(_SIGNATURES, head):
        return Kind(signed)
    if not remote.bare(name).lower().endswith(".zip") and re.match(_OFFICE, head, re.S):
        return Kind("other", obstacle=("is an office document", "Save it as CSV UTF-8, or as text"))
    if archive := _match(_ARCHIVES, head):
        url = f"{archive}://**::{name}"
        remedy = "Save it to a file" if is_pipe else f"Name it by itself, or as '{url}'"
        if remote.is_in_archive(name):
            remedy = "Unpack the archive around it"
        return Kind("other", archive=archive, obstacle=(f"is a {archive} archive", remedy))
    if obstacle := _match(_OTHERS, head):
        return Kind("other", obstacle=obstacle)
    if compression_of(head):
        return Kind("other", obstacle=("is compressed twice", "Unpack it once"))
    if named == "wet" or (named is None and head.startswith(b"WARC/1.")):
        return wet_kind(field)
    return Kind(named) if named in ("parquet", "arrow") else None


def wet_kind(field: str | None) -> Kind:
    return Kind("wet", notice=field and f"WET has no fields, so --field {field} does not apply.")


def _text_kind(
    name: str, text: str, named: Format | None, field: str | None, is_pipe: bool
) -> Kind:
    if named == "jsonl":
        is_array = text.lstrip().startswith("[") and not _ARRAY_ON_EACH_LINE.match(text)
        return Kind("json" if is_array else "jsonl")
    if named == "csv":
        return _table_kind(name, text, field)
    if _JSON_LINES.match(text):
        if field or (named is None and not is_pipe):
            return Kind("jsonl")
        return Kind(notice=plain_notice("jsonl"))
    if _JSON_ARRAY.match(text):
        return Kind("json") if field else Kind(notice=plain_notice("json"))
    lines = _first_lines(text)
    header = find_header(lines[:1], field or "text", ",")
    if header and 1 < len(header.names) == len(first_cells(lines[1:], header.separator)):
        return Kind("csv") if field else Kind(notice=plain_notice("csv"), is_table=True)
    if field and is_pipe:
        return Kind("csv" if header else "jsonl")
    notices = []
    if _HTML.match(text):
        notices.append("HTML is read as plain text, with its tags and entities.")
    if field:
        notices.append(f"plain text has no fields, so --field {field} does not apply.")
    return Kind(notice=" Also, ".join(notices) or None)


def _table_kind(name: str, text: str, field: str | None) -> Kind:
    lines, separator = _first_lines(text), usual_separator(name)
    header = find_header(lines, field or "text", separator)
    if header is None and field is None and lines:
        names = [wording.clipped(cell, 30) for cell in splits(lines[0], separator)[0][1]]
        notice = (
            f"read as plain text, since it has no column 'text' (it has {wording.some(names)}). "
            "Name the column with --field."
        )
        return Kind(notice=notice, is_table=True)
    above = lines[: header.lines - 1] if header and header.lines else []
    if any(line.strip() and not names_separator(line) for line in above):
        notice = f"line {len(above) + 1} is taken for the header, and nothing above it is read."
        return Kind("csv", notice=notice, is_table=True)
    return Kind("csv", is_table=True)


def _first_lines(text: str) -> list[str]:
    return io.StringIO(text, newline="").readlines(_HEAD)[:LINES_SEARCHED]


def plain_notice(format: Format) -> str:
    """Say that a file of records is read as it stands."""
    if format == "csv":
        return (
            "read as plain text, with all its columns and quotes. "
            "For the documents of one column alone, give --field text."
        )
    records = "JSON Lines" if format == "jsonl" else "its records"
    return (
        "read as plain text, with the JSON's keys and quotes. "
        f"For the documents of {records} alone, give --field text."
    )
