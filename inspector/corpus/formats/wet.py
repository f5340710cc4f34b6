"""Common Crawl's WET files: WARC records, of which those of the type `conversion` hold text.

They are read here because warcio and fastwarc accept a file that is cut off without a word.
"""

import io
from collections.abc import Container, Iterator
from contextlib import suppress
from typing import IO, NamedTuple

from inspector.corpus.documents import (
    DOCUMENT_LIMIT,
    TOO_LARGE,
    Damage,
    Document,
    Reading,
    Record,
    Shard,
)
from inspector.corpus.fields import bare_url
from inspector.corpus.streams import BrokenFileError

_LONGEST_HEADER = 1 << 20
_END = b"\r\n\r\n"


class _Header(NamedTuple):
    raw: bytes
    length: int
    has_text: bool
    url: str | None


def cuts(stream: IO[bytes], size: int, step: int, reading: Reading) -> list[int]:
    """Return the offsets of records at which to cut the file into shards.

    A page may quote a WARC header, so the records are followed from the start of the file.
    """
    found = [0]
    with suppress(BrokenFileError):  # the reader of the last shard reports it
        while header := _header(stream):
            if (start := stream.tell() - len(header.raw)) >= found[-1] + step:
                found.append(start)
            stream.seek(header.length + len(_END), io.SEEK_CUR)
    return found[1:]


def read(stream: IO[bytes], shard: Shard, reading: Reading) -> Iterator[Record]:
    for header, body in _records(stream, shard):
        if not header.has_text:
            continue
        try:
            yield Damage(TOO_LARGE) if body is None else Document(body.decode(), header.url)
        except UnicodeDecodeError:
            yield Damage("is not UTF-8 text")


def copy(
    stream: IO[bytes], out: IO[bytes], shard: Shard, reading: Reading, without: Container[int]
) -> None:
    number = 0
    for header, body in _records(stream, shard):
        number += header.has_text
        if body is not None and not (header.has_text and number in without):
            out.write(header.raw + body + _END)


def _records(stream: IO[bytes], shard: Shard) -> Iterator[tuple[_Header, bytes | None]]:
    """Yield each record's header and body. The body is None if it is too large."""
    if shard.start:
        stream.seek(shard.start)
    while (shard.end is None or stream.tell() < shard.end) and (header := _header(stream)):
        left, body = header.length, b""
        while left and (body := stream.read(min(left, DOCUMENT_LIMIT))):
            left -= len(body)
        if (end := stream.read(len(_END))) != _END:
            wrong = "has a wrong Content-Length" if len(end) == len(_END) else "is cut off"
            raise BrokenFileError(wrong)
        yield header, body if header.length <= DOCUMENT_LIMIT else None


def _header(stream: IO[bytes]) -> _Header | None:
    raw = stream.readline(_LONGEST_HEADER)
    while raw.isspace() and len(raw) < _LONGEST_HEADER and (line := stream.readline(100)):
        raw += line
    if not raw.strip():
        return None
    if not raw.lstrip().startswith(b"WARC/"):
        raise BrokenFileError("has no WARC header")
    fields = {}
    while (line := stream.readline(_LONGEST_HEADER)).strip() and len(raw) < _LONGEST_HEADER:
        raw += line
        name, _, value = line.decode(errors="replace").partition(":")
        fields[name.lower()] = value.strip()
    if not line:
        raise BrokenFileError("is cut off")
    length, kind = fields.get("content-length", ""), fields.get("warc-type")
    if not length.isdecimal() or len(length) > 18:
        raise BrokenFileError("has a record with no Content-Length")
    if kind == "response":
        raise BrokenFileError("is a WARC file of raw pages, not a WET file of their text")
    url = fields.get("warc-target-uri")
    return _Header(raw + line, int(length), kind == "conversion", url and bare_url(url))
