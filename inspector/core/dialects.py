"""Translates a pattern from tiktoken's regex dialect to Oniguruma's, which tokenizer.json uses."""

import re

_PART = (
    r"(?s)\\[pPxuU]\{[^}]*\}|\\[pP].|\\x[0-9A-Fa-f]{2}|\\u[0-9A-Fa-f]{4}|\\."  # escapes
    r"|\[:\^?[a-z]+:\]|\[\^?\]?|--(?=[\[\\])"  # a POSIX class, a set's start, or a set difference
    r"|\(\?P<|\(\?[a-z-]+[:)]"  # a named group, or flags
    r"|\{[0-9]+(?:,[0-9]*)?\}\+?|."
)
_SPELLED_OUT = "msu"
"""Flags that Oniguruma lacks or names otherwise. What they do is written out instead."""


def to_oniguruma(pattern: str) -> str:
    r"""Rewrite the parts that would mean something else, or nothing, to Oniguruma.

    `\p{N}{1,3}+|\s++$` becomes `(?>\p{N}{1,3})|\s++\z`: there, `{1,3}+` repeats the count, and
    `$` matches at the end of every line.
    """
    parts: list[str] = []
    flags: set[str] = set()
    groups: list[tuple[int, set[str]]] = []  # each open group's start, and the flags outside it
    atom = 0  # where the last character, set or group starts in `parts`
    open_sets: list[str] = []  # what closes each of them
    for part in re.findall(_PART, pattern):
        if not open_sets and part.endswith("}+"):
            parts[atom:] = ["(?>", *parts[atom:], part[:-1], ")"]
            continue
        if not open_sets:
            atom = len(parts)
        if part.startswith("\\"):
            part = _escape(part)
        elif part.startswith("[:"):  # a POSIX class holds only ASCII in tiktoken
            part = f"[[{part}]&&[\\x00-\\x7f]]" if open_sets else part
        elif part.startswith("["):
            open_sets.append("]")
        elif open_sets:
            if part == "]":
                part = open_sets.pop()
            elif part == "--":
                part = "&&[^"
                open_sets[-1] += "]"
        elif part.startswith("("):
            if not part.endswith(")"):
                groups.append((len(parts), flags))
            part, flags = _opening(part, flags)
        elif part == ")" and groups:
            atom, flags = groups.pop()
        elif part in ("^", "$") and "m" not in flags:
            part = r"\A" if part == "^" else r"\z"
        elif part == "." and "s" in flags:
            part = r"[\s\S]"
        parts.append(part)
    return "".join(parts)


def _escape(escape: str) -> str:
    kind, rest = escape[1:2], escape[2:].strip("{}")
    if kind in ("p", "P") and rest:
        name = re.sub(r"(?i)^(?:script|sc|general_category|gc)[=:]", "", rest)
        return f"\\{kind}{{{name}}}"
    if kind in ("x", "u", "U") and rest:  # Oniguruma reads \xE9 as a byte
        return f"\\x{{{rest}}}"
    return escape


def _opening(part: str, flags: set[str]) -> tuple[str, set[str]]:
    """Translate the start of a group, and return with it the flags that hold after it."""
    if part in ("(", "(?P<"):
        return part.replace("P", ""), flags
    letters, end = part[2:-1], part[-1]
    on, _, off = letters.partition("-")
    kept = "".join(letter for letter in letters if letter not in _SPELLED_OUT).rstrip("-")
    return ("" if not kept and end == ")" else f"(?{kept}{end}"), flags.union(on).difference(off)
