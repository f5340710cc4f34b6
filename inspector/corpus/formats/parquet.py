"""Parquet files, with pyarrow. A row is a document."""

from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import IO, Any

from inspector.core import wording
from inspector.core.errors import InspectorError
from inspector.corpus.documents import (
    DOCUMENT_LIMIT,
    TOO_LARGE,
    URL_FIELDS,
    Damage,
    Document,
    Reading,
    Record,
    Shard,
    lookup,
    url_in,
)
from inspector.corpus.streams import BrokenFileError

try:
    import pyarrow
    import pyarrow.parquet
except ImportError as error:
    raise InspectorError(
        "Reading Parquet needs pyarrow. Run: pip install 'vocab-inspector[parquet]'"
    ) from error

_BATCH_ROWS = 256


def cuts(stream: IO[bytes], size: int, step: int, reading: Reading) -> list[int]:
    found = [0]
    with suppress(BrokenFileError), _opened(stream) as table:  # the reader reports it
        for start in _group_starts(table):
            if start >= found[-1] + step:
                found.append(start)
    return found[1:]


def read(stream: IO[bytes], shard: Shard, reading: Reading) -> Iterator[Record]:
    with _opened(stream) as table:
        present = [column.path for column in table.schema]
        if reading.field not in present:
            raise InspectorError(
                f"{shard.file.name} has no column '{reading.field}' (it has "
                f"{wording.some(present, 10)}). Name the column with --field."
            )
        columns = [name for name in dict.fromkeys([reading.field, *URL_FIELDS]) if name in present]
        for group, start in enumerate(_group_starts(table)):
            if start >= shard.start and (shard.end is None or start < shard.end):
                for batch in table.iter_batches(_BATCH_ROWS, [group], columns, use_threads=False):
                    yield from (_record(row, reading.field) for row in batch.to_pylist())


def copy(
    stream: IO[bytes], out: IO[bytes], shard: Shard, reading: Reading, without: Container[int]
) -> None:
    with _opened(stream) as table:
        codec = table.metadata.row_group(0).column(0).compression.replace("UNCOMPRESSED", "NONE")
        numbers = count(1)
        with pyarrow.parquet.ParquetWriter(out, table.schema_arrow, compression=codec) as writer:
            for group in range(table.num_row_groups):
                rows = table.read_row_group(group, use_threads=False)
                kept = [next(numbers) not in without for _ in range(len(rows))]
                writer.write_table(rows.filter(pyarrow.array(kept, pyarrow.bool_())))


@contextmanager
def _opened(stream: IO[bytes]) -> Iterator[Any]:
    try:
        yield pyarrow.parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
    except (pyarrow.ArrowException, OSError, UnicodeDecodeError) as error:
        if isinstance(error, OSError) and (error.errno or type(error) is not OSError):
            raise  # the file system failed, not the data
        raise BrokenFileError("is cut off, or is not valid Parquet") from error


def _group_starts(table: Any) -> Iterator[int]:
    """Yield about where each row group starts: the sum of the sizes of those before it."""
    start = 0
    for group in map(table.metadata.row_group, range(table.num_row_groups)):
        yield start
        start += sum(group.column(n).total_compressed_size for n in range(group.num_columns))


def _record(row: object, field: str) -> Record:
    text = lookup(row, field)
    if isinstance(text, bytes):  # older writers don't mark a column as text
        with suppress(UnicodeDecodeError):
            text = text.decode()
    if not isinstance(text, str):
        return Damage(f"has no text in the column '{field}'", "Name the column with --field")
    if len(text) > DOCUMENT_LIMIT // 4 and len(text.encode()) > DOCUMENT_LIMIT:
        return Damage(TOO_LARGE, "Split it")
    return Document(text, url_in(row))
