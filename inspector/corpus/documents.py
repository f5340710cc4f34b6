"""What reading a corpus gives: documents, and damage where a record can't be read."""

import io
from dataclasses import dataclass
from typing import NamedTuple

from inspector.core.errors import InspectorError
from inspector.core.textfile import decode_blocks
from inspector.corpus.files import CorpusFile

DOCUMENT_LIMIT = 32_000_000
"""The most bytes in one record. A document is encoded whole, which takes many times its size."""
TOO_LARGE = f"is over the limit of {DOCUMENT_LIMIT // 10**6} MB for one document"
URL_FIELDS = ("url", "metadata.url", "meta.url")


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How to get documents out of files."""

    field: str = "text"
    """Where a record of JSON Lines or Parquet has its text. Dots go into nested objects."""
    lines: bool = False
    """Whether each line of a text file is a document. Otherwise the whole file is one."""
    encoding: str | None = None
    keep_line_ends: bool = False

    def __post_init__(self) -> None:
        list(decode_blocks(io.BytesIO(), "", self.encoding))  # refuses an unknown encoding


@dataclass(frozen=True)
class Shard:
    """The records of a file that start in a range of its bytes. By default, the whole file."""

    file: CorpusFile
    start: int = 0
    end: int | None = None

    @property
    def size(self) -> int:
        return (self.end or self.file.size or 0) - self.start


class Document(NamedTuple):
    text: str
    url: str | None = None


class Damage(NamedTuple):
    problem: str
    """The end of a sentence about the record, such as "is not valid JSON"."""
    remedy: str = "Fix the record"
    ends_file: bool = False
    """Whether the problem is the file's, so that nothing after it can be read."""

    def error(self, file: CorpusFile, number: int, other_remedy: str = "") -> InspectorError:
        return InspectorError(f"{self.describe(file, number)}. {self.remedy}{other_remedy}.")

    def describe(self, file: CorpusFile, number: int) -> str:
        noun = {"jsonl": "line", "parquet": "row"}.get(file.format, "record")
        if self.ends_file:
            return f"{file.name} {self.problem}, at {noun} {number:,}"
        return f"{file.name}: {noun} {number:,} {self.problem}"


Record = Document | Damage | None
"""None is an empty line, which has a number but is no document."""


def lookup(record: object, field: str) -> object:
    """Return a field's value, or None: lookup({"meta": {"url": "x"}}, "meta.url") is "x"."""
    if not isinstance(record, dict):
        return None
    if field in record or "." not in field:
        return record.get(field)
    outer, _, inner = field.partition(".")
    return lookup(record.get(outer), inner)


def url_in(record: object) -> str | None:
    for field in URL_FIELDS:
        if isinstance(url := lookup(record, field), str):
            return url
    return None
