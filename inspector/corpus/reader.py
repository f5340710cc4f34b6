"""The one reader of corpora. It streams, and it can cut a large file into shards."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from itertools import pairwise
from types import ModuleType

from inspector.core import wording
from inspector.core.errors import InspectorError
from inspector.core.textfile import decode_blocks
from inspector.corpus import streams
from inspector.corpus.documents import Damage, Reading, Record, Shard
from inspector.corpus.files import CorpusFile, CorpusPath, files_of
from inspector.corpus.streams import STDIN, BrokenFileError

Advance = Callable[[int], None]
"""Called with the number of bytes of the stored file that were read since the last call."""

SMALLEST_SHARD = 2 << 20
_LARGEST_SHARD = 256 << 20
_REPORT_EVERY = 128


def format_module(file: CorpusFile, reading: Reading) -> ModuleType:
    """Return the module in `formats` that has `cuts`, `read` and `copy` for this file."""
    names = {"text": "lines" if reading.lines else "whole", "jsonl": "lines"}
    return import_module(f"inspector.corpus.formats.{names.get(file.format, file.format)}")


def shards_of(file: CorpusFile, reading: Reading) -> list[Shard]:
    """Cut a large uncompressed file. The cuts depend on the file alone, so a scan can resume."""
    module = format_module(file, reading)  # refuses Parquet early if pyarrow is missing
    is_sequential = file.compression or streams.is_streamed(file.path)
    if is_sequential or file.size is None or file.size < 2 * SMALLEST_SHARD:
        return [Shard(file)]
    step = min(max(file.size // 64, SMALLEST_SHARD), _LARGEST_SHARD)
    with streams.reading(file.path, file.name) as stream:
        cuts = module.cuts(stream, file.size, step, reading)
    return [Shard(file, start or 0, end) for start, end in pairwise([0, *cuts, None])]


def records(shard: Shard, reading: Reading, advance: Advance | None = None) -> Iterator[Record]:
    """Yield every record of the shard in order. Damage that ends the file comes last."""
    file, reported = shard.file, 0
    with streams.reading(file.path, file.name) as stored:
        try:
            if file.compression and file.size == 0:
                raise BrokenFileError("is cut off")
            with streams.decompressing(stored, file.compression) as stream:
                read = format_module(file, reading).read(stream, shard, reading)
                for number, record in enumerate(read, 1):
                    yield record
                    if advance and file.size and number % _REPORT_EVERY == 0:
                        done = min(max(stored.tell() - shard.start, reported), shard.size)
                        advance(done - reported)
                        reported = done
        except BrokenFileError as error:
            yield Damage(str(error), "Check the file, or fetch it again", ends_file=True)
    if advance:
        advance(shard.size - reported)


def texts(
    files: Iterable[CorpusFile],
    field: str | None = None,
    encoding: str | None = None,
    *,
    keep_line_ends: bool = False,
) -> Iterator[Iterable[str]]:
    """Yield each document as blocks of text, and stop at any damage.

    A text file of any size is one document. So is a file of JSON Lines if there is no `field`.
    """
    reading = Reading(field=field or "text", encoding=encoding, keep_line_ends=keep_line_ends)
    for file in files:
        if file.format == "text" or (file.format == "jsonl" and field is None):
            yield _blocks(file, reading)
            continue
        for number, record in enumerate(records(Shard(file), reading), 1):
            if isinstance(record, Damage):
                raise record.error(file, number)
            if record and record.text:
                yield [record.text]


def _blocks(file: CorpusFile, reading: Reading) -> Iterator[str]:
    name = "Standard input" if file.path == STDIN else file.name
    try:
        with (
            streams.reading(file.path, name) as stored,
            streams.decompressing(stored, file.compression) as stream,
        ):
            yield from decode_blocks(
                stream, name, reading.encoding, keep_line_ends=reading.keep_line_ends
            )
    except BrokenFileError as error:
        raise InspectorError(f"{name} {error}. Check the file, or fetch it again.") from error


def plain_json_warnings(sources: Iterable[CorpusPath], field: str | None) -> list[str]:
    """Say that `texts` reads JSON Lines as plain text, if it does."""
    names = [file.name for file in files_of(sources) if file.format == "jsonl" and field is None]
    if not names:
        return []
    return [
        f"{wording.some(names, 3)}: read as plain text, with the JSON's keys and quotes. "
        "For the documents of JSON Lines alone, give --field text."
    ]
