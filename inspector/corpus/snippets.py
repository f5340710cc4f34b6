"""A token in its context, as one short and harmless line."""

from collections.abc import Callable
from typing import NamedTuple

import regex

from inspector.core.utf8 import is_continuation_byte, whole_characters

_KEPT = 240
"""The bytes kept on each side. Fewer are shown, but the mask must see past the edge."""
_SHOWN = 32
"""The most terminal cells shown after the token. Half as many come before it."""
_BREAKS = regex.compile(r"[\s\p{Cc}\p{Bidi_Control}\ufeff]+")


class Context(NamedTuple):
    text: str
    start: int
    end: int
    """Where the token is in the text."""


def context_at(data: bytes, start: int, end: int) -> Context:
    """Return what surrounds these bytes of a document. A token may hold part of a character."""
    while 0 < start < len(data) and is_continuation_byte(data[start]):
        start -= 1
    while end < len(data) and is_continuation_byte(data[end]):
        end += 1
    before = whole_characters(data[max(start - _KEPT, 0) : start])
    token = whole_characters(data[start:end])
    after = whole_characters(data[end : end + _KEPT])
    return Context(before + token + after, len(before), len(before + token))


def locate(data: bytes, token: bytes, estimate: int) -> tuple[int, int]:
    """Return where the token is. The estimate is exact unless the vocabulary changes the text."""
    if data.startswith(token, estimate):
        return estimate, estimate + len(token)
    text, wanted = data.lower(), token.strip().lower()
    near = (text.rfind(wanted, 0, estimate + len(wanted)), text.find(wanted, estimate))
    found = min((n for n in near if n >= 0), key=lambda n: abs(n - estimate), default=estimate)
    return found, min(found + len(wanted), len(data))


def snippet(context: Context, hide: Callable[[str], str] = str, cells: int = _SHOWN) -> str:
    """Cut the context to one line. No edge falls inside a word that `hide` would hide."""
    text = _BREAKS.sub(" ", context.text)
    token_start = len(_BREAKS.sub(" ", context.text[: context.start]))
    token_end = len(_BREAKS.sub(" ", context.text[: context.end]))
    start = token_start - _fitting(text[:token_start][::-1], cells // 2)
    end = token_end + _fitting(text[token_end:], cells)
    hidden = hide(text)
    while start < end and hide(text[:start]) + hide(text[start:]) != hidden:
        start += 1
    while start < end and hide(text[:end]) + hide(text[end:]) != hidden:
        end -= 1
    opening = "…" if text[:start].strip() else ""
    closing = "…" if text[end:].strip() else ""
    return opening + hide(text[start:end]).strip() + closing


def _fitting(text: str, cells: int) -> int:
    """How many of the first characters fit in so many cells."""
    for number, char in enumerate(text):
        cells -= 2 if char >= "\u2e80" else 1
        if cells < 0:
            return number
    return len(text)
