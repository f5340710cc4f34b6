"""How a token's bytes are shown. All text on a screen goes through this module."""

import re
from functools import cache
from typing import TYPE_CHECKING

from inspector.core.utf8 import loose

if TYPE_CHECKING:
    import regex

MASK = "▒▒▒▒"
JOINT = "┊"
"""What marks the place where the two parts of a merge meet."""

_UNSEEN = r"\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800"
_IN_TOKEN = rf"[{_UNSEEN}\\␣◌]"
_IN_PROSE = r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\ufeff]"
_BARE_MARK = rf"(?V1)(?<=^|[{_UNSEEN}])(?=[\p{{M}}--[{_UNSEEN}]])"
_UNUSUAL = re.compile(r"[^\w -\[\]-~]|[\u115f\u1160\u3164\uffa0]")
"""Anything but visible letters, digits and plain ASCII. Hangul has four invisible letters."""
_SHORT = {" ": "␣", "\n": r"\n", "\r": r"\r", "\t": r"\t", "\\": r"\\", "\udbff": "◌"}


def display(data: bytes, continuation: bool = False) -> str:
    r"""b" a\n\xe4" is shown as `␣a\n\xe4`. The result is one line with nothing invisible."""
    text = loose(data)
    mark = "##" if continuation else ""
    if not _UNUSUAL.search(text):
        return mark + text.replace(" ", "␣")
    # No decoded text holds this surrogate, so it can stand for ◌ while a real ◌ is escaped.
    text = text if text.isascii() else compiled(_BARE_MARK).sub("\udbff", text)
    return mark + compiled(_IN_TOKEN).sub(_escape, text)


@cache
def compiled(pattern: str) -> "regex.Pattern[str]":
    """Compile a pattern at its first use, since importing `regex` would slow down start-up."""
    import regex

    return regex.compile(pattern)


def display_text(text: str) -> str:
    try:
        return display(text.encode("utf-8", "surrogateescape"))
    except UnicodeEncodeError:  # JSON can spell half of a surrogate pair
        return display(text.encode("utf-8", "surrogatepass"))


def beside_joint(shown: str) -> str:
    """Escape any ┊ in a displayed token, so that it is not taken for the mark of a merge."""
    return shown.replace(JOINT, rf"\u{ord(JOINT):04x}")


def printable(text: str) -> str:
    """Escape whatever could drive a terminal in untrusted text, such as a path or a note."""
    return text if text.isprintable() else compiled(_IN_PROSE).sub(_escape, text)


def _escape(match: "regex.Match[str]") -> str:
    char = match[0]
    code = ord(char)
    if char in _SHORT:
        return _SHORT[char]
    if code < 0x80 or 0xDC80 <= code <= 0xDCFF:
        return rf"\x{code & 0xFF:02x}"
    return rf"\u{code:04x}" if code <= 0xFFFF else rf"\U{code:08x}"
