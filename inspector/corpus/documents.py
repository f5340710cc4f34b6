"""What reading a corpus gives: documents, and damage where a record can't be read."""

from dataclasses import dataclass
from typing import NamedTuple

from inspector.core.errors import InspectorError
from inspector.core.textfile import check_encoding
from inspector.corpus.charsets import NAME_THE_ENCODING
from inspector.corpus.files import CorpusFile

DOCUMENT_LIMIT = 32_000_000
"""The most bytes in one record. A document is encoded whole, which takes many times its size."""
TOO_LARGE = f"is over the limit of {DOCUMENT_LIMIT // 10**6} MB for one document"
_RECORD_NOUNS = {"jsonl": "line", "csv": "row", "parquet": "row", "arrow": "row"}


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How to get documents out of files."""

    field: str = "text"
    """Where a record has its text. Dots go into nested objects."""
    lines: bool = False
    """Whether each line of a text file is a document. Otherwise the whole file is one."""
    encoding: str | None = None
    keep_line_ends: bool = False

    def __post_init__(self) -> None:
        check_encoding(self.encoding)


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
        noun = _RECORD_NOUNS.get(file.format, "record")
        if file.format == "other":
            return f"{file.title} {self.problem}"
        if self.ends_file:
            return f"{file.title} {self.problem}, at {noun} {number:,}"
        return f"{file.title}: {noun} {number:,} {self.problem}"


class NoText:
    """A record whose field is null, or is a chat of nothing but pictures. It is no damage."""


Record = Document | Damage | NoText | None
"""None is an empty line, which has a number but is no document."""

OVERSIZED = Damage(TOO_LARGE, "Split it")


def is_too_large(text: str) -> bool:
    return len(text) > DOCUMENT_LIMIT // 4 and len(text.encode(errors="replace")) > DOCUMENT_LIMIT


def not_text(codec: str) -> Damage:
    return Damage(f"is not {'UTF-8' if codec == 'utf-8' else codec} text", NAME_THE_ENCODING)
