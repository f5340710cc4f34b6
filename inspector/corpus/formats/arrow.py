"""Arrow streams, which `datasets` saves, and Arrow files, also called Feather."""

from collections.abc import Container, Iterator
from typing import IO, Any, NamedTuple

from inspector.corpus.documents import Reading, Record, Shard
from inspector.corpus.fields import URL_FIELDS
from inspector.corpus.formats.columns import (
    no_such_column,
    pyarrow,
    records_in,
    reporting_damage,
    without_rows,
)
from inspector.corpus.streams import BrokenFileError, peek

_FILE_MARK = b"ARROW1\0\0"


class _Opened(NamedTuple):
    schema: Any
    batches: Iterator[Any]
    is_file_format: bool


def cuts(stream: IO[bytes], size: int, step: int, reading: Reading) -> list[int]:
    return []


def read(stream: IO[bytes], shard: Shard, reading: Reading) -> Iterator[Record]:
    with reporting_damage(shard.file.name, "Arrow"):
        schema, batches, _ = _open(stream, shard)
        field = reading.field
        column = field if field in schema.names else field.partition(".")[0]
        if column not in schema.names:
            raise no_such_column(shard.file, field, schema.names)
        wanted = {column, *(name.partition(".")[0] for name in URL_FIELDS)}
        places = [place for place, name in enumerate(schema.names) if name in wanted]
        for batch in batches:
            yield from records_in(batch.select(places), field)
            del batch  # or two would be in memory while the next is read


def copy(
    stream: IO[bytes], out: IO[bytes], shard: Shard, reading: Reading, without: Container[int]
) -> None:
    with reporting_damage(shard.file.name, "Arrow"):
        schema, batches, is_file_format = _open(stream, shard)
        number = 1
        with (pyarrow.ipc.new_file if is_file_format else pyarrow.ipc.new_stream)(
            out, schema
        ) as writer:
            for batch in batches:
                writer.write_batch(without_rows(batch, number, without))
                number += len(batch)


def _open(stream: IO[bytes], shard: Shard) -> _Opened:
    if not peek(stream).startswith(_FILE_MARK):
        reader = pyarrow.ipc.open_stream(stream)
        return _Opened(reader.schema, map(_validated, reader), is_file_format=False)
    if shard.file.is_pipe or shard.file.compression:
        raise BrokenFileError("is Feather, which is read from its end", "Save it as a plain file")
    reader = pyarrow.ipc.open_file(stream)
    batches = map(reader.get_batch, range(reader.num_record_batches))
    return _Opened(reader.schema, map(_validated, batches), is_file_format=True)


def _validated(batch: Any) -> Any:
    """Return the batch once it is checked, since a wrong offset in the file would crash pyarrow."""
    batch.validate(full=True)
    return batch
