"""Translates a pattern from tiktoken's regex dialect to Oniguruma's, which tokenizer.json uses."""

import re

_PART = re.compile(
    r"\\[pPxuU]\{[^}]*\}|\\[pP].|\\x[0-9A-Fa-f]{2}|\\u[0-9A-Fa-f]{4}|\\."  # escapes
    r"|\[:\^?[a-z]+:\]|\[\^?\]?"  # a POSIX class, or the start of a set
    r"|\(\?P<|\(\?[a-z-]+[:)]"  # a named group, or flags
    r"|\{[0-9]+(?:,[0-9]*)?\}\+?|.",
    re.DOTALL,
)
_POSSESSIVE_COUNT = re.compile(r"\{[0-9,]+\}\+")
_PROPERTY_KIND = re.compile(r"^(?:script|sc|general_category|gc)[=:]", re.IGNORECASE)


def to_oniguruma(pattern: str) -> str:
    r"""Rewrite the parts that would mean something else, or nothing, to Oniguruma.

    `\p{N}{1,3}+|\s++$` becomes `(?>\p{N}{1,3})|\s++\z`: there, `{1,3}+` repeats the count, and
    `$` matches at the end of every line.
    """
    parts: list[str] = []
    groups: list[int] = []  # where each open group starts in `parts`
    atom = 0  # where the last character, set or group starts
    open_sets = 0
    by_line = False
    for part in _PART.findall(pattern):
        if not open_sets and _POSSESSIVE_COUNT.fullmatch(part):
            parts[atom:] = ["(?>", *parts[atom:], part[:-1], ")"]
            continue
        if not open_sets:
            atom = len(parts)
        if part.startswith("\\"):
            part = _escape(part)
        elif part.startswith("[:") and open_sets:
            part = f"[[{part}]&&[\\x00-\\x7f]]"  # a POSIX class holds only ASCII in tiktoken
        elif part.startswith("[") and not part.startswith("[:"):
            open_sets += 1
        elif open_sets:
            if part.endswith("]"):
                open_sets -= 1
        elif part.startswith("("):
            if not part.endswith(")"):
                groups.append(len(parts))
            if part == "(?P<":
                part = "(?<"
            elif part != "(":
                by_line = by_line or "m" in part.partition("-")[0]
                part = _flags(part)
        elif part == ")" and groups:
            atom = groups.pop()
        elif part in "^$" and not by_line:
            part = r"\A" if part == "^" else r"\z"
        parts.append(part)
    return "".join(parts)


def _escape(escape: str) -> str:
    kind, rest = escape[1:2], escape[2:]
    if kind in ("p", "P") and rest:
        return f"\\{kind}{{{_PROPERTY_KIND.sub('', rest.strip('{}'))}}}"
    if kind in ("x", "u", "U") and rest:  # Oniguruma reads \xE9 as a byte
        return f"\\x{{{rest.strip('{}')}}}"
    return escape


def _flags(opening: str) -> str:
    """Oniguruma has no flags `m` and `u`, which are always on, and calls the flag `s` `m`."""
    flags = opening[2:-1].replace("m", "").replace("u", "").replace("s", "m").rstrip("-")
    return "" if not flags and opening.endswith(")") else f"(?{flags}{opening[-1]}"
