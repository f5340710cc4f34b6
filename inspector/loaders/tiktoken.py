"""`.tiktoken`: a line for each token, with its bytes in base64 and its rank, which is its id."""

import re
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterable, Sequence
from pathlib import Path
from string import ascii_letters, digits

from inspector.core.merges import RankedMerges
from inspector.core.rules import PATTERNS, TiktokenRules
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import limits
from inspector.loaders.file import File

GUESSED_PATTERN = "o200k"

_BASE64 = r"(?:[A-Za-z0-9+/]{4})*+(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?"
_LINE = re.compile(rf"[ \t]*({_BASE64}|=)[ \t]+([0-9]{{1,10}})\s*")
_CHUNK = 1 << 17
_UNPADDED = (ascii_letters + digits + "+/ \r\n").encode()


def sniff(file: File) -> bool:
    lines = file.first_lines[:20]
    return bool(lines) and 2 * sum(bool(_LINE.fullmatch(line)) for line in lines) >= len(lines)


def load(file: File) -> Vocabulary:
    content = file.utf8()
    limits.check_count(content.rstrip().count(file.line_end.encode()) + 1)
    return _vocabulary(*_read_tidy(content) or _read_any(content))


def load_intact(path: Path) -> Vocabulary:
    """A file that is known to be sound, as by its hash, so that its lines need no checks."""
    data: list[bytes] = []
    with path.open("rb") as stream:
        while fields := (stream.read(_CHUNK) + stream.readline()).split():
            data += map(a2b_base64, fields[::2])
            last_rank = int(fields[-1])
    dense = last_rank == len(data) - 1
    vocabulary = _vocabulary(range(len(data)), data) if dense else load(File(path))
    return vocabulary.with_source(files=(path,))


def _vocabulary(ids: Sequence[int], data: list[bytes]) -> Vocabulary:
    return Vocabulary(
        format="tiktoken",
        model="BPE",
        ids=ids,
        data=data,
        merges=RankedMerges(ids, data, first_id=0),
        rules=TiktokenRules(PATTERNS[GUESSED_PATTERN]),
        guess=f"the file has no pattern, so {GUESSED_PATTERN}'s is a guess; --pattern gives yours",
    )


def dump(tokens: Iterable[tuple[int, bytes]]) -> bytes:
    return b"".join(
        b"%s %d\n" % (b2a_base64(data, newline=False) or b"=", rank) for rank, data in tokens
    )


def _read_tidy(content: bytes) -> tuple[Sequence[int], list[bytes]] | None:
    """The usual file, with ranks 0, 1, 2 and so on: read in C, a chunk at a time to save memory."""
    padding = content.count(b"= ") + content.count(b"== ")
    if content.translate(None, _UNPADDED) != b"=" * padding:  # a2b_base64 passes over such faults
        return None
    data: list[bytes] = []
    start = 0
    while start < len(content):
        end = content.find(b"\n", start + _CHUNK) + 1 or len(content)
        fields = content[start:end].split()
        ranks = range(len(data), len(data) + content.count(b"\n", start, end))
        if len(fields) != 2 * len(ranks):
            return None
        if b" ".join(fields[1::2]) + b" " != b"%d " * len(ranks) % tuple(ranks):
            return None
        try:
            data += map(a2b_base64, fields[::2])
        except ValueError:
            return None
        start = end
    return range(len(data)), data


def _read_any(content: bytes) -> tuple[Sequence[int], list[bytes]]:
    tokens: dict[int, bytes] = {}
    for number, line in enumerate(content.splitlines(), 1):
        if not line.strip():
            continue
        match = _LINE.fullmatch(line.decode("latin-1"))
        if not match:
            raise limits.damaged(f"line {number} is not a token in base64 and a rank")
        rank = int(match[2])
        if rank in tokens:
            raise limits.damaged(f"line {number} gives rank {rank} to a second token")
        tokens[rank] = a2b_base64(match[1].removeprefix("="))  # Whisper's empty token is `=`
    ids = sorted(tokens)
    return ids, [tokens[rank] for rank in ids]
