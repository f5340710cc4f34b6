"""Parquet files, with pyarrow. A row is a document."""

import io
import re
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager, suppress
from inspect import signature
from typing import IO, Any

from inspector.core.errors import InspectorError
from inspector.corpus.documents import Reading, Record, Shard
from inspector.corpus.fields import URL_FIELDS
from inspector.corpus.formats.columns import (
    no_such_column,
    pyarrow,
    records_in,
    reporting_damage,
    without_rows,
)
from inspector.corpus.formats.parquet_pages import BATCH_BYTES, batch_rows
from inspector.corpus.streams import BrokenFileError

_CODECS = ("SNAPPY", "GZIP", "BROTLI", "LZ4", "ZSTD")
_MARKED_GROUP = re.compile(r" group field_id=\S+ (.+) \((?!List|Map)(\w+).*\) \{$", re.M)
"""A type of several columns, such as VARIANT. pyarrow shows it only when it prints a schema."""


def cuts(stream: IO[bytes], size: int, step: int, reading: Reading) -> list[int]:
    found = [0]
    with suppress(BrokenFileError), _opened(stream, "") as table:  # the reader reports it
        for start in _group_starts(table):
            if start >= found[-1] + step:
                found.append(start)
    return found[1:]


def read(stream: IO[bytes], shard: Shard, reading: Reading) -> Iterator[Record]:
    with _opened(stream, shard.file.name) as table:
        paths = _paths(table)
        text_paths = _paths_of(reading.field, table)
        if not text_paths:
            raise no_such_column(shard.file, reading.field, _field_names(table.schema_arrow))
        wanted = [path for path in paths if path in text_paths or path in URL_FIELDS]
        for group, start in enumerate(_group_starts(table)):
            if start >= shard.start and (shard.end is None or start < shard.end):
                for batch in _batches(table, stream, group, wanted, shard.file.name):
                    yield from records_in(batch, reading.field)


def check_copy(stream: IO[bytes], name: str) -> None:
    """Refuse a file whose copy would not have the same values, or would take too much memory."""
    with _opened(stream, name, _int96_unit(stream, name)) as table:
        for group in range(table.num_row_groups):
            _batch_rows(table, stream, group, _paths(table), name)
        empty = io.BytesIO()
        _writer(empty, table).close()
        _check_types(table.schema, pyarrow.parquet.ParquetFile(empty).schema, name)


def _check_types(original: Any, written: Any, name: str) -> None:
    for old, new in zip(original, written, strict=True):
        if (kind := old.logical_type.type) not in ("NONE", "INT", new.logical_type.type):
            named = "" if kind == "UNKNOWN" else f", {kind}"
            raise _cannot_keep(name, old.path, f"pyarrow can't write its type{named}")
        if kind == "TIME" and _is_utc(old) != _is_utc(new):
            raise _cannot_keep(name, old.path, "pyarrow can't keep whether its times are in UTC")
    for column, kind in _MARKED_GROUP.findall(str(original)):
        if (column, kind) not in _MARKED_GROUP.findall(str(written)):
            raise _cannot_keep(name, column, f"pyarrow can't write its type, {kind.upper()}")


def copy(
    stream: IO[bytes], out: IO[bytes], shard: Shard, reading: Reading, without: Container[int]
) -> None:
    name, number = shard.file.name, 1
    with _opened(stream, name, _int96_unit(stream, name)) as table, _writer(out, table) as writer:
        for group in range(table.num_row_groups):
            kept, size = [], 0
            for batch in _batches(table, stream, group, _paths(table), name):
                kept.append(without_rows(batch, number, without))
                number, size = number + len(batch), size + batch.get_total_buffer_size()
                if size >= BATCH_BYTES:
                    _write_group(writer, kept)
                    kept, size = [], 0
            _write_group(writer, kept)


@contextmanager
def _opened(stream: IO[bytes], name: str, int96_unit: str = "us") -> Iterator[Any]:
    with reporting_damage(name, "Parquet"):
        yield pyarrow.parquet.ParquetFile(
            stream, buffer_size=1 << 20, pre_buffer=False, coerce_int96_timestamp_unit=int96_unit
        )


def _group_starts(table: Any) -> Iterator[int]:
    """Yield about where each row group starts: the sum of the sizes of those before it."""
    start = 0
    for group in map(table.metadata.row_group, range(table.num_row_groups)):
        yield start
        start += sum(group.column(n).total_compressed_size for n in range(group.num_columns))


def _paths(table: Any) -> list[str]:
    """Return the names of the stored columns, such as `messages.list.element.content`."""
    return [column.path for column in table.schema]


def _paths_of(field: str, table: Any) -> list[str]:
    """Return the stored columns that a field needs. One inside a list needs all of the list."""
    name = field
    while name:
        found = [c for c in table.schema if c.path == name or c.path.startswith(f"{name}.")]
        if found:
            is_there = name == field or any(column.max_repetition_level for column in found)
            return [column.path for column in found] if is_there else []
        name = name.rpartition(".")[0]
    return []


def _field_names(fields: Any, prefix: str = "") -> list[str]:
    names: list[str] = []
    for field in fields:
        is_struct = pyarrow.types.is_struct(field.type)
        name = prefix + field.name
        names += _field_names(field.type, f"{name}.") if is_struct else [name]
    return names


def _batch_rows(table: Any, stream: IO[bytes], group: int, paths: Sequence[str], name: str) -> int:
    stored = table.metadata.row_group(group)
    columns = [stored.column(n) for n, path in enumerate(_paths(table)) if path in paths]
    return batch_rows(stream, columns, stored.num_rows, name) if stored.num_rows else 1


def _batches(table: Any, stream: IO[bytes], group: int, paths: Sequence[str], name: str) -> Any:
    rows = _batch_rows(table, stream, group, paths, name)
    columns = None if len(paths) == len(table.schema) else paths
    return table.iter_batches(rows, [group], columns, use_threads=False)


def _writer(out: IO[bytes], table: Any) -> Any:
    schema, metadata = table.schema_arrow, table.metadata
    footer = {k: v for k, v in (metadata.metadata or {}).items() if k != b"ARROW:schema"}
    codec = metadata.row_group(0).column(0).compression if table.num_row_groups else None
    types = {column.physical_type for column in table.schema if _is_timestamp(column)}
    clocks = [column for column in table.schema if column.logical_type.type == "TIME"]
    is_utc = bool(clocks) and all(map(_is_utc, clocks))
    option = "write_time_adjusted_to_utc"  # a pyarrow that lacks it writes every time as UTC
    has_option = option in signature(pyarrow.parquet.ParquetWriter).parameters
    return pyarrow.parquet.ParquetWriter(
        out,
        schema.with_metadata(footer | (schema.metadata or {})),
        compression=codec if codec in _CODECS else "NONE",
        use_deprecated_int96_timestamps=types == {"INT96"},
        **{option: is_utc} if has_option else {},
    )


def _write_group(writer: Any, batches: Sequence[Any]) -> None:
    if any(map(len, batches)):
        writer.write_table(pyarrow.Table.from_batches(batches))


def _is_timestamp(column: Any) -> bool:
    return bool(column.physical_type == "INT96" or column.logical_type.type == "TIMESTAMP")


def _is_utc(column: Any) -> bool:
    return "isAdjustedToUTC=true" in str(column.logical_type)


def _int96_unit(stream: IO[bytes], name: str) -> str:
    """Return the unit in which Spark's and Impala's timestamps keep their values.

    They have nanoseconds and any year. pyarrow has either, and wraps 9999 round to 1816.
    """
    with _opened(stream, name, "us") as coarse, _opened(stream, name, "ns") as fine:
        paths = [column.path for column in coarse.schema if column.physical_type == "INT96"]
        exact = {"us", "ns"}
        for path in paths:
            batches = (t.iter_batches(columns=[path], use_threads=False) for t in (coarse, fine))
            for in_micros, in_nanos in zip(*batches, strict=True):
                micros, nanos = _times(in_micros.column(0)), _times(in_nanos.column(0))
                if (micros * 1000 != nanos).any():  # it overflows just as pyarrow's reader does
                    exact.discard("us")
                if (nanos // 1000 != micros).any():
                    exact.discard("ns")
            if not exact:
                raise _cannot_keep(name, path, "it has nanoseconds, and years beyond 1677 to 2262")
    return "ns" if "ns" in exact else "us"


def _times(array: Any) -> Any:
    """Return the timestamps of one stored column as integers, however deep they are nested."""
    while not pyarrow.types.is_timestamp(array.type):
        array = array.field(0) if pyarrow.types.is_struct(array.type) else array.values
    return array.drop_null().cast(pyarrow.int64()).to_numpy()


def _cannot_keep(name: str, column: str, reason: str) -> InspectorError:
    return InspectorError(
        f"--clean would change the column '{column}' of {name}: {reason}. "
        "Convert that column, or drop the rows of --by document with the program that wrote it."
    )
