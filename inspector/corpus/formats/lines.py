"""Files with a record on each line: JSON Lines, and text under `--lines`."""

import codecs
from collections.abc import Container, Iterator
from typing import IO

import orjson

from inspector.corpus import charsets
from inspector.corpus.documents import (
    DOCUMENT_LIMIT,
    OVERSIZED,
    Damage,
    Document,
    Reading,
    Record,
    Shard,
    not_text,
)
from inspector.corpus.fields import document_in
from inspector.corpus.formats.json_array import DECODER, checked_document
from inspector.corpus.streams import peek

_MARK = codecs.BOM_UTF8
_CR, _NUL = b"\r\0"
"""These are ints, because `in` finds an int in bytes much faster than it finds bytes."""
_ONE_OBJECT = "Give one whole JSON object on each line, or one array of them"


def cuts(stream: IO[bytes], size: int, step: int, reading: Reading) -> list[int]:
    """Return the offsets at which to cut the file into shards.

    Any offset will do, since a reader finds the next line itself. That needs UTF-8 and LF, so other
    files are not cut.
    """
    return [] if _slow_codec(stream, reading) else list(range(step, size, step))


def read(stream: IO[bytes], shard: Shard, reading: Reading) -> Iterator[Record]:
    is_json = shard.file.format == "jsonl"
    codec = None if shard.start else _slow_codec(stream, reading)
    for line in _lines(stream, shard, codec):
        if line is None:
            yield OVERSIZED
        elif not (line := line.removeprefix(_MARK)) or line.isspace():
            yield None
        else:
            try:
                yield _json_record(line, reading.field) if is_json else _text_record(line)
            except UnicodeDecodeError:
                yield not_text(codec or "utf-8")


def copy(
    stream: IO[bytes], out: IO[bytes], shard: Shard, reading: Reading, without: Container[int]
) -> None:
    codec = _slow_codec(stream, reading)
    encode = charsets.encoder(codec or "utf-8")
    for number, line in enumerate(_lines(stream, shard, codec), 1):
        if line is None:
            continue
        if number in without:  # the byte order mark belongs to the file, not to its first line
            line = _MARK if number == 1 and line.startswith(_MARK) else b""
        out.write(encode(line.decode(errors="surrogatepass")) if codec else line)


def _slow_codec(stream: IO[bytes], reading: Reading) -> str | None:
    """The codec of a file that must be decoded to find its lines. The stream stays at its start."""
    head = peek(stream)
    codec = charsets.codec_of(head, reading.encoding)
    has_only_cr = b"\r" in head and b"\n" not in head
    return codec if codec != "utf-8" or has_only_cr else None


def _lines(stream: IO[bytes], shard: Shard, codec: str | None) -> Iterator[bytes | None]:
    """Yield each line that starts in the shard, in UTF-8, or None for one that is too long."""
    if codec:
        return _decoded_lines(stream, codec)
    lines = _lines_to_lf(stream, shard)
    return lines if shard.file.format == "jsonl" else _cut_at_cr(lines)


def _lines_to_lf(stream: IO[bytes], shard: Shard) -> Iterator[bytes | None]:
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


def _cut_at_cr(lines: Iterator[bytes | None]) -> Iterator[bytes | None]:
    for line in lines:
        if line and _CR in line:
            yield from line.splitlines(keepends=True)
        else:
            yield line


def _skip_line(stream: IO[bytes]) -> int:
    skipped = 0
    while part := stream.readline(1 << 20):
        skipped += len(part)
        if part.endswith(b"\n"):
            break
    return skipped


def _decoded_lines(stream: IO[bytes], codec: str) -> Iterator[bytes | None]:
    """Yield each line in UTF-8, or None if it is too long. A line with a bad byte stays invalid."""
    with charsets.decoding(stream, codec) as text:
        while line := text.readline(DOCUMENT_LIMIT + 1):
            data = line.encode(errors="surrogatepass")
            yield data if len(data) <= DOCUMENT_LIMIT else None
            while line and not line.endswith(("\n", "\r")):
                line = text.readline(1 << 20)


def _text_record(line: bytes) -> Record:
    return not_text("utf-8") if _NUL in line else Document(line.rstrip(b"\r\n").decode())


def _json_record(line: bytes, field: str) -> Record:
    try:
        record = orjson.loads(line)
        if isinstance(record, dict):
            return document_in(record, field)
    except (orjson.JSONDecodeError, RecursionError):
        text = line.decode()
        try:  # Python's json writes NaN and halves of surrogate pairs, and orjson reads neither
            record = DECODER.decode(text)
        except (ValueError, RecursionError):
            return not_text("utf-8") if "\0" in text else Damage("is not valid JSON", _ONE_OBJECT)
    return checked_document(record, field)
