"""Ids as people type and paste them."""

import re
from collections.abc import Iterable

from inspector.core.errors import InspectorError
from inspector.loaders.limits import MAX_TOKENS


def parse_ids(words: Iterable[str]) -> list[int]:
    """Parse ids and ranges: "[1, 2]", "1 2", "1-2" and "1..2" all give [1, 2]."""
    ids: list[int] = []
    for word in re.findall(r"[^\s,\[\]]+", " ".join(words)):
        match = re.fullmatch(r"([0-9]{1,18})(?:(?:-|\.\.)([0-9]{1,18}))?", word)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else ()
        if not 0 < len(span) <= MAX_TOKENS:
            raise InspectorError(f"'{word}' is not an id. Give numbers, or a range as in 177-187.")
        ids += span
    return ids
