"""A text file that is one document."""

import io
from collections.abc import Iterator
from typing import IO

from inspector.core.errors import InspectorError
from inspector.core.textfile import decode_blocks
from inspector.corpus.documents import (
    DOCUMENT_LIMIT,
    TOO_LARGE,
    Damage,
    Document,
    Reading,
    Record,
    Shard,
    not_text,
)


def cuts(stream: IO[bytes], size: int, step: int, reading: Reading) -> list[int]:
    return []


def read(stream: IO[bytes], shard: Shard, reading: Reading) -> Iterator[Record]:
    data = stream.read(DOCUMENT_LIMIT + 1)
    if len(data) > DOCUMENT_LIMIT:
        yield Damage(TOO_LARGE, "Make each line a document with --lines")
        return
    blocks = decode_blocks(
        io.BytesIO(data), shard.file.name, reading.encoding, keep_line_ends=reading.keep_line_ends
    )
    try:
        text = "".join(blocks)
    except InspectorError:
        yield not_text(reading.encoding or "utf-8")
    else:
        yield Document(text) if text else None
