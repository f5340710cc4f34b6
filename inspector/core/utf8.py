"""Partial UTF-8: describe bytes that are not whole characters."""

import re
from typing import Literal, NamedTuple

Shape = Literal["head", "text+head", "continuation", "tail+text", "bridge", "never-valid"]

SHAPES: dict[Shape, str] = {
    "head": "the first bytes of one character",
    "text+head": "whole characters, then the first bytes of another",
    "continuation": "inner or last bytes of one character",
    "tail+text": "the last bytes of a character, then whole characters",
    "bridge": "the end of one character and the start of another",
    "never-valid": "bytes that no UTF-8 text contains",
}

NEVER_IN_UTF8 = (0xC0, 0xC1, *range(0xF5, 0x100))

_STRAY = re.compile("[\udc80-\udcff]")
_TAIL = re.compile(rb"[\x80-\xbf]{0,3}")
_HEAD = re.compile(
    rb"(?:[\xc2-\xf4]|\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf]"
    rb"|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]?)\Z"
)


class Parts(NamedTuple):
    """A fragment is the `tail` of a character, whole `text`, and the `head` of another."""

    tail: bytes
    text: str
    head: bytes


def loose(data: bytes) -> str:
    """Decode without loss: each byte that is not valid UTF-8 becomes a lone surrogate."""
    return data.decode("utf-8", "surrogateescape")


def has_stray_bytes(text: str) -> bool:
    return not text.isascii() and _STRAY.search(text) is not None


def whole_characters(data: bytes) -> str:
    return data.decode("utf-8", "ignore")


def split(data: bytes) -> Parts | None:
    """Split a fragment into its parts. Return None if no valid text contains these bytes."""
    tail = match[0] if (match := _TAIL.match(data)) else b""
    head = match[0] if (match := _HEAD.search(data, max(len(data) - 3, 0))) else b""
    text = loose(data[len(tail) : len(data) - len(head)])
    return None if has_stray_bytes(text) else Parts(tail, text, head)


def shape_of(fragment: bytes) -> Shape:
    parts = split(fragment)
    if parts is None:
        return "never-valid"
    if parts.tail and parts.head:
        return "bridge"
    if parts.head:
        return "text+head" if parts.text else "head"
    return "tail+text" if parts.text else "continuation"


def head_range(head: bytes) -> tuple[int, int]:
    """Return the first and last code points with these first bytes: E0 A4 gives 0900, 093F."""
    length, lowest, highest = (
        (2, 0x80, 0x7FF)
        if head[0] < 0xE0
        else (3, 0x800, 0xD7FF if head[0] == 0xED else 0xFFFF)
        if head[0] < 0xF0
        else (4, 0x10000, 0x10FFFF)
    )
    known = head[0] & (0x7F >> length)
    for byte in head[1:]:
        known = known << 6 | byte & 0x3F
    open_bits = 6 * (length - len(head))
    return max(known << open_bits, lowest), min(((known + 1) << open_bits) - 1, highest)


def is_continuation_byte(byte: int) -> bool:
    """Whether a byte is the second, third or fourth of a character."""
    return byte & 0xC0 == 0x80
