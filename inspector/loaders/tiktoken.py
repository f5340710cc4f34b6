"""`.tiktoken`: a line for each token, with its bytes in base64 and its rank, which is its id."""

import re
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterable, Sequence
from pathlib import Path
from string import ascii_letters, digits
from typing import BinaryIO

from inspector.core.merges import RankedMerges
from inspector.core.rules import PATTERN_REMEDY, PATTERNS, TiktokenRules
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import limits
from inspector.loaders.file import File

GUESSED_PATTERN = "o200k"

_BASE64 = r"(?:[A-Za-z0-9+/]{4})*+(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?"
_LINE = re.compile(rf"[ \t]*({_BASE64}|=)[ \t]+([0-9]{{1,10}})\s*")
_CHUNK = 1 << 14
_UNPADDED = (ascii_letters + digits + "+/ \r\n").encode()


def sniff(file: File) -> bool:
    lines = file.first_lines[:20]
    return bool(lines) and 2 * sum(bool(_LINE.fullmatch(line)) for line in lines) >= len(lines)


def load(file: File) -> Vocabulary:
    file.check_size()
    with file.open() as stream:
        data = _read_tidy(stream, trusted=False)
    if data is not None:
        return _vocabulary(range(len(data)), data)
    tokens = _read_lines(file.lines())
    ids = sorted(tokens)
    return _vocabulary(ids, [tokens[rank] for rank in ids])


def load_intact(path: Path) -> Vocabulary:
    """Load a file that is known to be sound, as by its hash, without checking its lines."""
    with path.open("rb") as stream:
        data = _read_tidy(stream, trusted=True)
    vocabulary = load(File(path)) if data is None else _vocabulary(range(len(data)), data)
    return vocabulary.with_source(files=(path,))


def _vocabulary(ids: Sequence[int], data: list[bytes]) -> Vocabulary:
    return Vocabulary(
        format="tiktoken",
        model="BPE",
        ids=ids,
        data=data,
        merges=RankedMerges(ids, data, first_id=0),
        rules=TiktokenRules(PATTERNS[GUESSED_PATTERN]),
        guess=f"the file has no pattern, so {GUESSED_PATTERN}'s is a guess{PATTERN_REMEDY}",
    )


def dump(tokens: Iterable[tuple[int, bytes]]) -> bytes:
    return b"".join(
        b"%s %d\n" % (b2a_base64(data, newline=False) or b"=", rank) for rank, data in tokens
    )


def _read_lines(lines: Iterable[str]) -> dict[int, bytes]:
    """Return the token of each rank, or say which line is wrong."""
    tokens: dict[int, bytes] = {}
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        match = _LINE.fullmatch(line)
        if not match:
            raise limits.damaged(f"line {number} is not a token in base64 and a rank")
        rank = int(match[2])
        if rank in tokens:
            raise limits.damaged(f"line {number} gives rank {rank} to a second token")
        tokens[rank] = a2b_base64(match[1].removeprefix("="))  # Whisper's empty token is `=`
    return tokens


def _read_tidy(stream: BinaryIO, *, trusted: bool) -> list[bytes] | None:
    """Read the usual file, whose ranks are 0, 1, 2 and so on. Return None for any other.

    This is the fast way: it takes thousands of lines at a time, and loops over them in C.
    """
    data: list[bytes] = []
    while chunk := stream.read(_CHUNK) + stream.readline():
        fields = chunk.split()
        tokens, ranks = fields[::2], fields[1::2]
        if ranks[-1:] != [b"%d" % (len(data) + len(tokens) - 1)]:
            return None
        try:
            if not trusted and not _is_tidy(chunk, ranks, first_rank=len(data)):
                return None
            data += map(a2b_base64, tokens)
        except ValueError:
            return None
        limits.check_count(len(data))
    return data


def _is_tidy(chunk: bytes, ranks: list[bytes], first_rank: int) -> bool:
    """Check what a2b_base64 passes over: stray characters, and padding inside a token."""
    padding = chunk.count(b"= ") + chunk.count(b"== ")
    return (
        chunk.translate(None, _UNPADDED) == b"=" * padding
        and chunk.count(b"\n") == chunk.count(b" ") == len(ranks)
        and list(map(int, ranks)) == list(range(first_rank, first_rank + len(ranks)))
    )
