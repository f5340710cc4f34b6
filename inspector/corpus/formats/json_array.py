"""A JSON file that is one array of records.

Python's decoder reads one record at a time, and says where it ends. So the file is never in memory
whole, and a copy has the very characters of each record that it keeps.
"""

import json
import re
from collections.abc import Container, Iterator
from typing import IO, NamedTuple

from inspector.corpus import charsets
from inspector.corpus.documents import (
    DOCUMENT_LIMIT,
    OVERSIZED,
    TOO_LARGE,
    Damage,
    Document,
    Reading,
    Record,
    Shard,
    is_too_large,
    not_text,
)
from inspector.corpus.fields import document_in
from inspector.corpus.streams import BrokenFileError, peek

DECODER = json.JSONDecoder(strict=False)

_BLOCK = 1 << 16
_SPACE = re.compile(r"[\s\ufeff]*")


class _Item(NamedTuple):
    before: str
    """The white space between the record and the comma or bracket before it."""
    source: str
    value: object


def cuts(stream: IO[bytes], size: int, step: int, reading: Reading) -> list[int]:
    return []


def read(stream: IO[bytes], shard: Shard, reading: Reading) -> Iterator[Record]:
    codec = charsets.codec_of(peek(stream), reading.encoding)
    with charsets.decoding(stream, codec) as text:
        for item in _Array(text):
            if is_too_large(item.source):
                yield OVERSIZED
            elif not charsets.is_sound(item.source):
                yield not_text(codec)
            else:
                yield checked_document(item.value, reading.field)


def copy(
    stream: IO[bytes], out: IO[bytes], shard: Shard, reading: Reading, without: Container[int]
) -> None:
    codec = charsets.codec_of(peek(stream), reading.encoding)
    encode, comma = charsets.encoder(codec), ""
    with charsets.decoding(stream, codec) as text:
        array = _Array(text)
        out.write(encode(array.opening))
        try:
            for number, item in enumerate(array, 1):
                if number not in without:
                    out.write(encode(comma + item.before + item.source))
                    comma = ","
        finally:  # what came before any damage is still an array
            out.write(encode(array.closing))


def checked_document(record: object, field: str) -> Record:
    """Return the document in what `DECODER` gave. A bare string or list of turns has no field."""
    if isinstance(record, str | list) and field == "text":
        record = {field: record}
    if not isinstance(record, dict):
        return Damage(f"is not a JSON object, so it has no field '{field}'")
    try:
        document = document_in(record, field)
    except RecursionError:
        return Damage("is nested too deeply")
    if not isinstance(document, Document):
        return document
    if not charsets.is_sound(document.text):
        return Damage("holds half of a surrogate pair, which is not a character")
    return Document(document.text, document.url and document.url.encode(errors="replace").decode())


class _Array:
    def __init__(self, stream: IO[str]) -> None:
        self._stream, self._text, self._at = stream, "", 0
        self.opening = self._space() + "["
        self.closing = "]"
        if not self._skip("["):
            raise BrokenFileError("is not a JSON array")

    def __iter__(self) -> Iterator[_Item]:
        space = self._space()
        while not self._skip("]"):
            yield _Item(space, *self._value())
            space = self._space()
            if self._skip(","):
                space = self._space()
            elif not self._text.startswith("]", self._at):
                raise BrokenFileError("is cut off, or is not valid JSON")
        self.closing = space + "]" + self._space()
        if self._at < len(self._text):
            raise BrokenFileError("goes on after its array", "Give one array, or JSON Lines")

    def _value(self) -> tuple[str, object]:
        while True:
            try:
                value, end = DECODER.raw_decode(self._text, self._at)
            except (ValueError, RecursionError) as error:
                if len(self._text) - self._at > DOCUMENT_LIMIT:
                    problem = f"has a record that is not valid JSON, or {TOO_LARGE}"
                    raise BrokenFileError(problem) from error
                if not self._read_more():
                    raise BrokenFileError("is cut off, or is not valid JSON") from error
                continue
            if end < len(self._text) or not self._read_more():  # a number may go on
                source, self._at = self._text[self._at : end], end
                return source, value

    def _space(self) -> str:
        """Pass white space and return it. The next character is then at hand, if there is one."""
        space = ""
        while True:
            found = _SPACE.match(self._text, self._at)
            assert found
            space, self._at = space + found[0], found.end()
            if self._at < len(self._text) or not self._read_more():
                return space

    def _skip(self, sign: str) -> bool:
        is_next = self._text.startswith(sign, self._at)
        self._at += is_next
        return is_next

    def _read_more(self) -> bool:
        """Double what is at hand, so that a long record is not decoded too often."""
        if more := self._stream.read(max(_BLOCK, len(self._text) - self._at)):
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)
