"""The one reader of corpora. It streams, and it can cut a large file into shards."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from itertools import pairwise
from types import ModuleType

from inspector.core import wording
from inspector.core.errors import InspectorError
from inspector.core.textfile import decode_blocks
from inspector.corpus import remote
from inspector.corpus.documents import Damage, Document, Reading, Record, Shard
from inspector.corpus.files import CorpusFile
from inspector.corpus.identify import named_kind, plain_notice
from inspector.corpus.streams import BrokenFileError

Advance = Callable[[int], None]
"""Called with the number of bytes of the stored file that were read since the last call."""

SMALLEST_SHARD = 2 << 20
_LARGEST_SHARD = 256 << 20
_REPORT_EVERY = 128
_MODULES = {"jsonl": "lines", "json": "json_array", "csv": "table"}


def format_module(file: CorpusFile, reading: Reading) -> ModuleType:
    """Return the module in `formats` that has `cuts`, `read` and `copy` for this file."""
    names = _MODULES | {"text": "lines" if reading.lines else "whole"}
    return import_module(f"inspector.corpus.formats.{names.get(file.format, file.format)}")


def shards_of(file: CorpusFile, reading: Reading) -> list[Shard]:
    """Cut a large uncompressed file. The cuts depend on the file alone, so a scan can resume."""
    if file.format in ("metadata", "other"):
        return [Shard(file)]
    module = format_module(file, reading)  # refuses Parquet early if pyarrow is missing
    is_sequential = file.compression or remote.is_streamed(file.path)
    if is_sequential or file.size is None or file.size < 2 * SMALLEST_SHARD:
        return [Shard(file)]
    step = min(max(file.size // 64, SMALLEST_SHARD), _LARGEST_SHARD)
    with file.open() as stream:
        cuts = module.cuts(stream, file.size, step, reading)
    return [Shard(file, start or 0, end) for start, end in pairwise([0, *cuts, None])]


def records(shard: Shard, reading: Reading, advance: Advance | None = None) -> Iterator[Record]:
    """Yield every record of the shard in order. Damage that ends the file comes last."""
    file, reported = shard.file, 0
    if file.format == "metadata":
        return
    with file.open() as stored:
        try:
            if file.kind.obstacle:
                raise BrokenFileError(*file.kind.obstacle)
            if file.compression and file.size == 0:
                raise BrokenFileError("is cut off")
            with file.content(stored) as stream:
                read = format_module(file, reading).read(stream, shard, reading)
                for number, record in enumerate(read, 1):
                    yield record
                    if advance and file.size and number % _REPORT_EVERY == 0:
                        done = min(max(stored.tell() - shard.start, reported), shard.size)
                        advance(done - reported)
                        reported = done
        except BrokenFileError as error:
            yield Damage(str(error), error.remedy, ends_file=True)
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

    A text file of any size is one document. So is JSON or CSV if there is no `field`.
    """
    reading = Reading(field=field or "text", encoding=encoding, keep_line_ends=keep_line_ends)
    for file in files:
        if file.format == "text" or _is_taken_as_text(file, field):
            yield _blocks(file, reading)
            continue
        for number, record in enumerate(records(Shard(file), reading), 1):
            if isinstance(record, Damage):
                raise record.error(file, number)
            if isinstance(record, Document) and record.text:
                yield [record.text]


def notices(files: Iterable[CorpusFile], field: str | None) -> list[str]:
    """Return what a user should know of how these files are read, given the `field` of `texts`."""
    names = defaultdict(list)
    for file in files:
        if field is None and named_kind(file.name)[0] == "text":
            continue  # it is named as text, and no one looks for records
        is_plain = _is_taken_as_text(file, field)
        if notice := plain_notice(file.format) if is_plain else file.kind.notice:
            names[notice].append(file.title)
    return [f"{wording.some(titles, 3)}: {notice}" for notice, titles in names.items()]


def _is_taken_as_text(file: CorpusFile, field: str | None) -> bool:
    return field is None and file.format in ("jsonl", "json", "csv")


def _blocks(file: CorpusFile, reading: Reading) -> Iterator[str]:
    try:
        with file.open() as stored, file.content(stored) as stream:
            yield from decode_blocks(
                stream, file.title, reading.encoding, keep_line_ends=reading.keep_line_ends
            )
    except BrokenFileError as error:
        raise InspectorError(f"{file.title} {error}. {error.remedy}.") from error
