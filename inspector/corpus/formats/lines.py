"""Files with a record on each line: JSON Lines, and text under `--lines`."""

import codecs
import io
import json
from collections.abc import Container, Iterator
from typing import IO

import orjson

from inspector.core import wording
from inspector.corpus.documents import (
    DOCUMENT_LIMIT,
    TOO_LARGE,
    Damage,
    Document,
    Reading,
    Record,
    Shard,
    lookup,
    url_in,
)
from inspector.corpus.streams import BrokenFileError, peek

_MARK = codecs.BOM_UTF8
_UTF16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_NOT_UTF8 = Damage("is not UTF-8 text", "Name the file's encoding with --encoding")


def cuts(stream: IO[bytes], size: int, step: int, reading: Reading) -> list[int]:
    """Any offset will do, since a reader finds the next line itself. That needs UTF-8."""
    return [] if _codec(stream, reading) else list(range(step, size, step))


def read(stream: IO[bytes], shard: Shard, reading: Reading) -> Iterator[Record]:
    is_json = shard.file.format == "jsonl"
    codec = None if shard.start else _codec(stream, reading)
    for line in _transcoded_lines(stream, codec) if codec else _lines(stream, shard):
        if line is None:
            yield Damage(TOO_LARGE, "Split it")
        elif not (line := line.removeprefix(_MARK)) or line.isspace():
            yield None
        else:
            yield _json_record(line, reading.field) if is_json else _text_record(line)


def copy(
    stream: IO[bytes], out: IO[bytes], shard: Shard, reading: Reading, without: Container[int]
) -> None:
    codec = _codec(stream, reading)
    lines = _transcoded_lines(stream, codec) if codec else _lines(stream, shard)
    encode = codecs.getincrementalencoder(codec or "utf-8")().encode
    for number, line in enumerate(lines, 1):
        if line is None:
            continue
        if number in without:  # the byte order mark belongs to the file, not to its first line
            line = _MARK if number == 1 and line.startswith(_MARK) else b""
        out.write(encode(line.decode()) if codec else line)


def _codec(stream: IO[bytes], reading: Reading) -> str | None:
    """The file's encoding, or None for UTF-8. The stream stays at its start."""
    head = peek(stream, 2)
    if head in _UTF16 or reading.encoding is None:
        return _UTF16.get(head)
    name = codecs.lookup(reading.encoding).name
    return None if name.startswith("utf-8") else name


def _lines(stream: IO[bytes], shard: Shard) -> Iterator[bytes | None]:
    """Yield each line that starts in the shard, or None for one that is too long."""
    at = 0
    if shard.start:
        stream.seek(shard.start - 1)
        at = shard.start - 1 + _skip_line(stream)
    while (shard.end is None or at < shard.end) and (line := stream.readline(DOCUMENT_LIMIT + 1)):
        at += len(line)
        if len(line) <= DOCUMENT_LIMIT:
            yield line
            continue
        yield None
        if not line.endswith(b"\n"):
            at += _skip_line(stream)


def _skip_line(stream: IO[bytes]) -> int:
    skipped = 0
    while part := stream.readline(1 << 20):
        skipped += len(part)
        if part.endswith(b"\n"):
            break
    return skipped


def _transcoded_lines(stream: IO[bytes], codec: str) -> Iterator[bytes | None]:
    text = io.TextIOWrapper(stream, codec, newline="\n")
    try:
        while line := text.readline(DOCUMENT_LIMIT + 1):
            data = line.encode()
            yield data if len(data) <= DOCUMENT_LIMIT else None
            while line and not line.endswith("\n"):
                line = text.readline(1 << 20)
    except UnicodeError as error:
        raise BrokenFileError(f"is not {codec} text") from error
    finally:
        if not text.closed:
            text.detach()  # or it would close the caller's stream


def _text_record(line: bytes) -> Record:
    try:
        return _NOT_UTF8 if b"\0" in line else Document(line.rstrip(b"\r\n").decode())
    except UnicodeDecodeError:
        return _NOT_UTF8


def _json_record(line: bytes, field: str) -> Record:
    try:
        record = orjson.loads(line)
    except orjson.JSONDecodeError:
        return _lenient_json_record(line, field)
    return _document(record, field)


def _lenient_json_record(line: bytes, field: str) -> Record:
    """Python's json writes NaN and halves of surrogate pairs, and orjson reads neither."""
    try:
        document = _document(json.loads(line.decode(), strict=False), field)
        if not isinstance(document, Document):
            return document
        document.text.encode()
    except UnicodeDecodeError:
        return _NOT_UTF8
    except UnicodeEncodeError:
        return Damage("holds half of a surrogate pair, which is no character")
    except (ValueError, RecursionError):
        return Damage("is not valid JSON", "Give one whole JSON object on each line")
    return Document(document.text, document.url and document.url.encode(errors="replace").decode())


def _document(record: object, field: str) -> Record:
    if not isinstance(record, dict):
        return Damage("is not a JSON object", "Give one whole JSON object on each line")
    if isinstance(text := lookup(record, field), str):
        return Document(text, url_in(record))
    others = [wording.clipped(key, 30) for key, value in record.items() if isinstance(value, str)]
    choices = f" (it has {wording.some(others)})" if others else ""
    return Damage(f"has no text in the field '{field}'{choices}", "Name the field with --field")
