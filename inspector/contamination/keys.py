"""The form in which tokens are compared with each other and with the lexicon's terms."""

from functools import lru_cache

import regex

from inspector.contamination.terms import match_key
from inspector.languages.identify import fold

_CORE = regex.compile(r"[\p{L}\p{N}\p{M}](?:.*[\p{L}\p{N}\p{M}])?", regex.DOTALL)


def bare(text: str) -> str:
    """Return the text in one case and width, without spaces or punctuation at its ends."""
    text = text.strip()
    if not text.isalpha():
        text = core[0] if (core := _CORE.search(text)) else ""
    return match_key(text)


@lru_cache(maxsize=1 << 15)
def token_key(text: str) -> str:
    """Return the `bare` text with its characters folded, each in its place."""
    return fold(bare(text))
