"""What Parquet and Arrow files share: pyarrow, and its batches of rows."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import groupby
from typing import Any

from inspector.core import wording
from inspector.core.errors import InspectorError
from inspector.corpus.compression import check_memory
from inspector.corpus.documents import OVERSIZED, Document, Record, is_too_large, not_text
from inspector.corpus.fields import document_in
from inspector.corpus.files import CorpusFile
from inspector.corpus.streams import BrokenFileError

try:
    import pyarrow
    import pyarrow.parquet
except ImportError as error:
    raise InspectorError(
        "Reading Parquet or Arrow needs pyarrow. Run: pip install 'vocab-inspector[parquet]'"
    ) from error

__all__ = ["no_such_column", "pyarrow", "records_in", "reporting_damage", "without_rows"]

_MOST_CONVERTED = 1 << 27


@contextmanager
def reporting_damage(file_name: str, format_name: str) -> Iterator[None]:
    """Tell bad data from a lack of memory, a failed disk, and what pyarrow can't do."""
    try:
        yield
    except (pyarrow.ArrowNotImplementedError, pyarrow.ArrowCapacityError, OverflowError) as error:
        reason = str(error).partition("\n")[0].rstrip(".")
        raise InspectorError(
            f"pyarrow can't handle {file_name}: {reason}. Try a newer pyarrow."
        ) from error
    except (pyarrow.ArrowException, OSError, UnicodeDecodeError) as error:
        check_memory(error)
        if isinstance(error, OSError) and (error.errno or type(error) is not OSError):
            raise
        raise BrokenFileError(f"is cut off, or is not valid {format_name}") from error


def no_such_column(file: CorpusFile, field: str, present: Sequence[str]) -> InspectorError:
    return InspectorError(
        f"{file.title} has no column '{field}' (it has {wording.some(present, 10)}). "
        "Name the column with --field."
    )


def records_in(batch: Any, field: str) -> Iterator[Record]:
    for row in _rows(batch):
        record = not_text("utf-8") if row is None else document_in(row, field)
        yield OVERSIZED if isinstance(record, Document) and is_too_large(record.text) else record


def _rows(batch: Any) -> Iterable[dict[str, Any] | None]:
    """Return the rows as Python objects, and None for one whose text is not UTF-8."""
    # Rows can share their bytes, so at worst each is as large as the whole batch.
    if len(batch) * batch.get_total_buffer_size() <= _MOST_CONVERTED:
        with suppress(UnicodeDecodeError):
            return list(batch.to_pylist())
    return map(partial(_row, batch.schema.names), zip(*batch.columns, strict=True))


def _row(names: Sequence[str], values: Sequence[Any]) -> dict[str, Any] | None:
    with suppress(UnicodeDecodeError):
        return {name: value.as_py() for name, value in zip(names, values, strict=True)}
    return None


def without_rows(batch: Any, first_number: int, without: Container[int]) -> Any:
    """Return the rows that are not listed. pyarrow can slice types that it can't filter."""
    runs, start = [], 0
    for is_dropped, rows in groupby(first_number + n in without for n in range(len(batch))):
        length = len(list(rows))
        if not is_dropped:
            runs.append((start, length))
        start += length
    if runs == [(0, len(batch))]:
        return batch
    columns = [_joined(column, runs or [(0, 0)]) for column in batch.columns]
    return pyarrow.RecordBatch.from_arrays(columns, schema=batch.schema)


def _joined(column: Any, runs: Sequence[tuple[int, int]]) -> Any:
    """Join these runs of rows into one array.

    Polars stores text as views, and each slice of a view would carry the whole column's text. So
    views are cast to plain bytes first.
    """
    plain = column.cast(_without_views(column.type)) if "_view" in str(column.type) else column
    joined = pyarrow.concat_arrays([plain.slice(start, length) for start, length in runs])
    return joined if joined.type == column.type else joined.cast(column.type)


def _without_views(kind: Any) -> Any:
    """Return the type with plain bytes in place of each view, however deep it lies."""
    if str(kind) in ("string_view", "binary_view"):
        return pyarrow.large_binary()
    inner = [f.with_type(_without_views(f.type)) for f in map(kind.field, range(kind.num_fields))]
    if pyarrow.types.is_struct(kind):
        return pyarrow.struct(inner)
    if pyarrow.types.is_large_list(kind):
        return pyarrow.large_list(*inner)
    if pyarrow.types.is_list(kind) or pyarrow.types.is_fixed_size_list(kind):
        return pyarrow.list_(*inner, getattr(kind, "list_size", -1))
    return kind
