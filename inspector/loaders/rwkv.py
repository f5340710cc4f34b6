"""RWKV's World vocabulary: an id, a Python literal and the token's length in bytes on each line."""

import ast
import re

from inspector.core.rules import LongestMatchRules
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import limits
from inspector.loaders.file import File

_LINE = re.compile(r"""([0-9]{1,10}) (b?)(['"])(.*)\3 ([0-9]{1,10})[ \t]*""", re.DOTALL)
_ESCAPE = re.compile(r"""\\(?:[\\'"abfnrtv]|x[0-9a-fA-F]{2})""")
_TEXT_ESCAPE = re.compile(rf"{_ESCAPE.pattern}|\\u[0-9a-fA-F]{{4}}|\\U[0-9a-fA-F]{{8}}")


def sniff(file: File) -> bool:
    lines = file.first_lines[:20]
    return 2 * sum(_LINE.fullmatch(line) is not None for line in lines) > len(lines)


def load(file: File) -> Vocabulary:
    tokens: dict[int, bytes] = {}
    for number, line in enumerate(file.lines(), 1):
        match = _LINE.fullmatch(line)
        data = match and _bytes_of(match[2], match[3], match[4])
        if match is None or data is None:
            raise limits.damaged(f"line {number} is not an id, a Python string and a length")
        if len(data) != int(match[5]):
            raise limits.damaged(f"the token on line {number} is not as long as the line says")
        if int(match[1]) in tokens:
            raise limits.damaged(f"line {number} gives id {match[1]} to a second token")
        tokens[int(match[1])] = data
    ids = sorted(tokens)
    return Vocabulary(
        format="rwkv",
        model="WordPiece",  # the longest match wins, and there are no merges
        ids=ids,
        data=[tokens[token_id] for token_id in ids],
        rules=LongestMatchRules(),
    )


def _bytes_of(kind: str, quote: str, body: str) -> bytes | None:
    """Return the bytes of one string literal, or None for anything else. No code is run."""
    if not kind and "\\" not in body and quote not in body:
        return body.encode()
    limits.check_token(len(body) // 10)  # an escape has ten characters at most
    unescaped = (_ESCAPE if kind else _TEXT_ESCAPE).sub("", body)
    if "\\" in unescaped or quote in unescaped:
        return None
    try:
        value = ast.literal_eval(kind + quote + body + quote)
        return value if isinstance(value, bytes) else str.encode(value)
    except (SyntaxError, ValueError):
        return None
