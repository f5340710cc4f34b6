"""How many rows of a Parquet file fit in memory at once.

The footer does not say: a dictionary holds a long text once for any number of rows, and a page is
unpacked whole. pyarrow does not show the sizes of pages, so their headers are read here.
"""

from collections.abc import Iterable, Iterator
from typing import IO, Any, NamedTuple

from inspector.core import wording
from inspector.core.errors import InspectorError
from inspector.corpus.streams import BrokenFileError

BATCH_BYTES = 64 << 20
LARGEST_PAGE = 250_000_000
"""Reading a page takes up to three times its size, and a scan is to fit in 1 GB."""
LARGEST_PAGE_OF_HUGE_ROWS = 80_000_000
"""Encoding a document takes some 25 times its size on top."""

_HUGE_ROW = 4_000_000
_MOST_ROWS = 256
_NUMBER_SIZE = 16
"""The bytes of a number while it is read, with the marks that place it in its list."""
_SMALL_COLUMN = 4 << 20
"""For a column this small, its whole size serves as a row's, so its pages need not be read."""


class _Page(NamedTuple):
    size: int
    values: int
    is_dictionary: bool


def batch_rows(stream: IO[bytes], columns: Iterable[Any], rows: int, file_name: str) -> int:
    """Return how many rows to read at once from these columns of a row group of `rows` rows."""
    row_size = sum(_row_size(stream, c, c.num_values / rows, file_name) for c in columns)
    return min(max(BATCH_BYTES // max(row_size, 1), 1), _MOST_ROWS)


def _row_size(stream: IO[bytes], column: Any, values_in_row: float, file_name: str) -> int:
    """Estimate the most bytes that a row takes in this column, averaged over a page.

    A column of lists, such as a chat's turns or a sound's samples, has many values in a row.
    """
    total: int = column.total_uncompressed_size
    if column.physical_type != "BYTE_ARRAY":
        return int(max(_NUMBER_SIZE, total / max(column.num_values, 1)) * values_in_row)
    if total * values_in_row <= _SMALL_COLUMN:
        return int(total * values_in_row)
    shares_prefixes = "DELTA_BYTE_ARRAY" in column.encodings
    most = 0
    for page in _pages(stream, column):
        average = page.size // max(page.values, 1)
        limit = LARGEST_PAGE_OF_HUGE_ROWS if average > _HUGE_ROW else LARGEST_PAGE
        if page.size > limit:
            raise InspectorError(
                f"{file_name} has a page of {wording.size(page.size)} in the column "
                f"'{column.path_in_schema}', and the limit is {wording.size(limit)}. "
                "Write it again with fewer rows in a row group."
            )
        is_reused = page.is_dictionary or shares_prefixes
        most = max(most, page.size if is_reused else 0, int(average * values_in_row))
        if total <= BATCH_BYTES and not shares_prefixes:
            break  # a dictionary comes first, and all the other pages fit in one batch
    return most


def _pages(stream: IO[bytes], column: Any) -> Iterator[_Page]:
    """Yield a column's pages. The numbers are those of PageHeader's fields in parquet.thrift."""
    start = min(filter(None, (column.dictionary_page_offset, column.data_page_offset)), default=0)
    at = start
    while at < start + column.total_compressed_size:
        try:
            stream.seek(at)
            header = _struct(stream)
            inner = header.get(5) or header.get(7) or header.get(8) or {}
            yield _Page(header[2], inner.get(1, 1), is_dictionary=7 in header)
            at = stream.tell() + abs(header[3])
        except (LookupError, TypeError, AttributeError, ValueError, RecursionError) as error:
            raise BrokenFileError("is cut off, or is not valid Parquet") from error


def _struct(stream: IO[bytes]) -> dict[int, Any]:
    """Read the numbers and inner structs of a struct in Thrift's compact protocol."""
    fields: dict[int, Any] = {}
    number = 0
    while byte := stream.read(1)[0]:
        step, kind = divmod(byte, 16)
        number = number + step if step else _signed(stream)
        match kind:
            case 1 | 2:  # a boolean, which has no more bytes
                pass
            case 4 | 5 | 6:
                fields[number] = _signed(stream)
            case 8:  # bytes
                stream.seek(_varint(stream), 1)
            case 12:
                fields[number] = _struct(stream)
            case _:
                raise ValueError(f"A page header has no field of type {kind}.")
    return fields


def _signed(stream: IO[bytes]) -> int:
    zigzag = _varint(stream)
    return (zigzag >> 1) ^ -(zigzag & 1)


def _varint(stream: IO[bytes]) -> int:
    value = 0
    for shift in range(0, 64, 7):
        byte = stream.read(1)[0]
        value |= (byte & 127) << shift
        if byte < 128:
            break
    return value
