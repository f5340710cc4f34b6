"""CSV and TSV files. A row is a document, and a copy has the very lines of the rows it keeps."""

import csv
from collections import deque
from collections.abc import Container, Iterator
from itertools import islice
from typing import IO

from inspector.core import wording
from inspector.core.errors import InspectorError
from inspector.corpus import charsets
from inspector.corpus.csv_header import LINES_SEARCHED, Header, column_named, find_header, splits
from inspector.corpus.documents import (
    DOCUMENT_LIMIT,
    OVERSIZED,
    TOO_LARGE,
    Damage,
    Reading,
    Record,
    Shard,
    is_too_large,
    not_text,
)
from inspector.corpus.fields import document_in
from inspector.corpus.files import CorpusFile
from inspector.corpus.identify import usual_separator
from inspector.corpus.streams import BrokenFileError, peek

_QUOTE = 'Put a cell in quotes if it holds the separator or a line break, and write its own as ""'


def cuts(stream: IO[bytes], size: int, step: int, reading: Reading) -> list[int]:
    """Return no cuts: in mid-file, a line break in a cell looks like the end of a row."""
    return []


def read(stream: IO[bytes], shard: Shard, reading: Reading) -> Iterator[Record]:
    codec = charsets.codec_of(peek(stream), reading.encoding)
    with charsets.decoding(stream, codec) as text:
        table = _Table(text, shard.file, reading.field)
        url_column = column_named(table.header.names, "url")
        for _, cells in table:
            yield _record(cells, table.header, url_column, codec)


def copy(
    stream: IO[bytes], out: IO[bytes], shard: Shard, reading: Reading, without: Container[int]
) -> None:
    codec = charsets.codec_of(peek(stream), reading.encoding)
    encode = charsets.encoder(codec)
    with charsets.decoding(stream, codec) as text:
        table = _Table(text, shard.file, reading.field)
        out.write(encode(table.opening))
        for number, (lines, _) in enumerate(table, 1):
            if number not in without:
                out.write(encode("".join(lines)))


class _Table:
    def __init__(self, stream: IO[str], file: CorpusFile, field: str) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), DOCUMENT_LIMIT))
        self._lines = iter(lambda: stream.readline(DOCUMENT_LIMIT + 1), "")
        first = list(islice(self._lines, LINES_SEARCHED))
        mark = charsets.MARK if first and first[0].startswith(charsets.MARK) else ""
        if mark:
            first[0] = first[0].removeprefix(mark)
        self.header = _header(first, file, field)
        self.opening = mark + "".join(first[: self.header.lines])
        self._waiting = deque(first[self.header.lines :])
        self._row: list[str] = []
        self._has_quoting: bool | None = None

    def __iter__(self) -> Iterator[tuple[list[str], list[str]]]:
        """Yield the lines and the cells of each row."""
        rows = self._reader()
        while True:
            self._row, self._length = [], 0
            try:
                cells = next(rows)
            except StopIteration:
                return
            except csv.Error as error:
                cells, rows = self._without_quoting(error), self._reader()
            if self.header.separator == "\t":
                cells = self._without_stray_quotes(cells)
            yield self._row, cells

    def _without_stray_quotes(self, cells: list[str]) -> list[str]:
        """Split a quoted cell into rows again, if earlier rows show that the TSV is unquoted."""
        lines, tabs = self._row, len(self.header.names) - 1
        if len(lines) == 1:
            if self._has_quoting is None and any('"' in cell for cell in cells):
                self._has_quoting = lines[0].rstrip("\r\n").split("\t") != cells
        elif not tabs or any(line.count("\t") != tabs or line[0] == "\t" for line in lines):
            self._has_quoting = True
        elif self._has_quoting is None:
            problem = "has a quoted cell whose lines may each be a row"
            raise BrokenFileError(problem, "Save it as CSV or JSON Lines")
        elif not self._has_quoting:
            return self._first_line_alone()
        return cells

    def _first_line_alone(self) -> list[str]:
        self._waiting.extendleft(reversed(self._row[1:]))
        del self._row[1:]
        return self._row[0].rstrip("\r\n").split("\t")

    def _reader(self) -> Iterator[list[str]]:
        separator, is_spaced = self.header.separator, self.header.is_spaced
        lines = iter(self._next_line, "")
        return csv.reader(lines, delimiter=separator, skipinitialspace=is_spaced, strict=True)

    def _next_line(self) -> str:
        if line := self._waiting.popleft() if self._waiting else next(self._lines, ""):
            self._row.append(line)
            self._length += len(line)
        if self._length > DOCUMENT_LIMIT:
            raise csv.Error
        return line

    def _without_quoting(self, error: csv.Error) -> list[str]:
        """Handle a bad quote: it is text in TSV, which often has no quoting, and damage in CSV."""
        if self.header.separator == "\t" and len(self._row[0]) <= DOCUMENT_LIMIT:
            return self._first_line_alone()
        problem = "has a quote that is not closed at the end of its cell"
        if self._length > DOCUMENT_LIMIT:
            problem += f", or a row that {TOO_LARGE}"
        remedy = 'Check that the file is whole, and that a quote in a cell is written as ""'
        raise BrokenFileError(problem, remedy) from error


def _header(lines: list[str], file: CorpusFile, field: str) -> Header:
    separator = usual_separator(file.name)
    if not "".join(lines).strip():
        return Header(separator, [field], 0, 0)
    header = find_header(lines, field, separator)
    if header and header.names.count(header.names[header.column] or field) > 1:
        raise InspectorError(f"{file.title} has several columns named '{field}'. Rename them.")
    if header:
        return header
    if "\0" in lines[0] or not charsets.is_sound(lines[0]):
        raise BrokenFileError("has a header in another encoding", charsets.NAME_THE_ENCODING)
    names = [wording.clipped(name, 30) for name in splits(lines[0], separator)[0][1]]
    raise InspectorError(
        f"{file.title} has no column '{field}' (it has {wording.some(names, 10)}). "
        "Give --field a column's name or, if there is no header, its number."
    )


def _record(cells: list[str], header: Header, url_column: int | None, codec: str) -> Record:
    if not any(map(str.strip, cells)):
        return None
    width = len(header.names)
    # A spreadsheet may add empty cells to the end of the header, or of a row.
    if len(cells) <= header.column or any(cells[width:]) or any(header.names[len(cells) :]):
        return Damage(f"has {wording.count(len(cells), 'cell')}, and not {width}", _QUOTE)
    text = cells[header.column]
    url = None if url_column is None else cells[url_column].strip() or None
    if not charsets.is_sound(text) or not charsets.is_sound(url or ""):
        return not_text(codec)
    if is_too_large(text):
        return OVERSIZED
    name = header.names[header.column].lower()
    return document_in({"url": url, name: text or None}, name)
