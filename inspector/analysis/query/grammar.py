"""Parsing a query. A token must match all of its terms, and a `-` negates one."""

import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate
from math import prod
from pathlib import Path
from typing import Any

import regex

from inspector.analysis.query.ranges import id_ranges, score_range, whole_range
from inspector.contamination.findings import CATEGORIES, LEVELS, Finding
from inspector.core.errors import InspectorError, check_choice
from inspector.core.scripts import parse_script, script_names
from inspector.core.utf8 import loose
from inspector.core.vocabulary import KINDS
from inspector.languages.names import NAMES, parse_language
from inspector.review.file import VERDICTS

CHOICES: dict[str, tuple[str, ...]] = {
    "kind": KINDS,
    "is": (
        "suspicious",
        *LEVELS,
        "contaminated",
        "junk",
        "undertrained",
        "inherited",
        "continuation",
    ),
    "category": CATEGORIES,
    "verdict": (*VERDICTS, "none"),
}
RANGES = ("len", "id", "bytes", "rank")
KEYS = ("script", *CHOICES, *RANGES, "hex", "family", "reason", "language", "gloss", "score")

EXAMPLES = (
    ("彩票", "tokens that hold this, fragments too"),
    ('" the"', "quotes keep a space; a capital fixes case"),
    ("/^ ?[A-Z]{6,}$/", "a regular expression"),
    ("script:Han len>=6", "all must match; also bytes, id and rank"),
    ("script:hindi -kind:fragment", "a minus negates a term"),
    ("id:300,302,400..410", "ids, and ranges with both ends"),
    ("id:@found.csv", "the ids in an export or an .ids file"),
    ("hex:e0a4", "tokens that hold these bytes"),
    ("is:suspicious", "likely findings; is:possible adds more"),
    ("is:contaminated", "those that are spam; is:junk is the rest"),
    ("is:undertrained", "tokens that the model hardly learned"),
    ("category:gambling,adult", "findings of any of these categories"),
    ("family:北京赛车", "findings with a stem, or family:#4046"),
    ("reason:lottery", "findings with this in their reasons"),
    ("language:ko,tr gloss:betting", "tokens by language; findings by meaning"),
    ("score>=0.9 -is:inherited", "sure findings that no ancestor has"),
    ("verdict:confirmed", "your verdicts; also dismissed and none"),
)

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_TERM = re.compile(
    rf"(?P<minus>-(?=\S))?(?:(?P<quoted>{_QUOTED})|/(?P<regex>(?:[^/\\]|\\.)+)/(?!\S)"
    rf"|(?P<key>(?i:{'|'.join(KEYS)}))(?P<sign>:|[<>]=?|=)(?P<value>@?{_QUOTED}|\S*)|(?P<word>\S+))",
    re.DOTALL,
)
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_MOST_REPEATS = 20_000


@dataclass(frozen=True)
class Condition:
    key: str
    """One of KEYS, or `text`, `regex` or `file`."""
    value: Any
    """For a key that takes a list, a tuple of which any one must match."""
    negated: bool = False


@dataclass(frozen=True)
class Query:
    terms: tuple[Condition, ...] = ()

    @property
    def scripts(self) -> tuple[str, ...]:
        wanted = (term.value for term in self.terms if term.key == "script" and not term.negated)
        return tuple(script for scripts in wanted for script in scripts)

    @property
    def files(self) -> list[Path]:
        """The files that `id:@FILE` names. No output may replace one."""
        return [term.value for term in self.terms if term.key == "file"]

    def spans(self, data: bytes) -> Iterator[tuple[int, int]]:
        """Yield where the terms match in a token, as offsets in its loose text."""
        text = loose(data)
        for term in (term for term in self.terms if not term.negated):
            wanted = term.value
            if term.key == "text":
                start = (text.lower() if wanted == wanted.lower() else text).find(wanted)
                if start >= 0:
                    yield start, start + len(wanted)
            elif term.key == "hex" and (start := data.find(wanted)) >= 0:
                ends = list(accumulate(len(c.encode("utf-8", "surrogateescape")) for c in text))
                yield bisect_right(ends, start), bisect_left(ends, start + len(wanted)) + 1
            elif term.key == "regex":
                with suppress(TimeoutError):
                    if match := wanted.search(text, timeout=0.002):
                        yield match.span()


def parse(text: str) -> Query:
    text = loose(text.encode("utf-8", "surrogateescape"))
    terms, at = [], 0
    while match := _TERM.search(text, at):
        term, at = _term(match), match.end()
        if term.key == "file" and (rest := _rest_of_name(term.value, text[at:])):
            term, at = replace(term, value=Path(f"{term.value}{rest}")), at + len(rest)
        terms.append(term)
    return Query(tuple(terms))


def _rest_of_name(start: Path, after: str) -> str:
    """Return the words that complete a file's name with spaces, whose quotes a shell removed."""
    ends = (0, *(word.end() for word in re.finditer(r"\S+", after)))
    return next((after[:end] for end in ends if os.path.isfile(f"{start}{after[:end]}")), "")  # noqa: PTH113


def quote(text: str) -> str:
    """Return the term that matches exactly this text."""
    escaped = re.sub(r'["\\]', r"\\\g<0>", text)
    for letter, char in _ESCAPES.items():
        escaped = escaped.replace(char, "\\" + letter)
    return text if text.isalnum() else f'"{escaped}"'


def family_query(finding: Finding, *, mask: bool) -> str:
    if (mask and finding.explicit) or not finding.family.isprintable():
        return f"family:#{finding.id}"
    return f"family:{quote(finding.family)} category:{finding.category}"


def completion(text: str) -> str | None:
    """Complete the query's last word to a key or a value. Return None if it starts neither."""
    word = text.rpartition(" ")[2].removeprefix("-")
    key, colon, values = word.partition(":")
    start = values.rpartition(",")[2]
    options = [name + (">=" if name in ("len", "score") else ":") for name in KEYS if len(word) > 1]
    if colon:
        usual = ("Han", "Latin", "Cyrillic", "Arabic", "Devanagari", "Thai", "Hangul", "Greek")
        options = list((*usual, *script_names()) if key == "script" else CHOICES.get(key, ()))
        if key == "language":
            options = list(NAMES)
    typed = start if colon else word
    found = next((option for option in options if option.lower().startswith(typed.lower())), None)
    return text + found[len(typed) :] if found and len(found) > len(typed) else None


def _term(match: re.Match[str]) -> Condition:
    negated = bool(match["minus"])
    if match["regex"]:
        return Condition("regex", _compile(match["regex"]), negated)
    if match["key"]:
        key = match["key"].lower()
        if key == "id" and match["sign"] in ":=" and match["value"].startswith("@"):
            return Condition("file", _path(match["value"][1:]), negated)
        if key == "id":
            return Condition(key, id_ranges(match["sign"], match["value"]), negated)
        if key in RANGES:
            return Condition(key, whole_range(key, match["sign"], match["value"]), negated)
        if key == "score":
            return Condition(key, score_range(match["sign"], match["value"]), negated)
        if match["sign"] == ":":
            return Condition(key, _value(key, _unquote(match["value"])), negated)
    word = match[0][negated:]
    if not match["quoted"] and len(word) > 1 and word[0] == '"':
        raise InspectorError(r'A quote is not closed. Close it, or write a quote itself as "\"".')
    return Condition("text", _unquote(word).replace("␣", " "), negated)


def _unquote(text: str) -> str:
    if not re.fullmatch(_QUOTED, text, re.DOTALL):
        return text
    return re.sub(r'\\(["\\nrt])', lambda match: _ESCAPES.get(match[1], match[1]), text[1:-1])


def _path(text: str) -> Path:
    """Read the name after `id:@`. A backslash in it is no escape, for the sake of Windows."""
    name = text[1:-1] if re.fullmatch(_QUOTED, text, re.DOTALL) else text
    if not name or name.startswith('"') or "\0" in name:
        raise InspectorError(
            'id:@ needs a file, as in id:@found.csv. Quote a name with spaces: id:@"my ids.csv".'
        )
    return Path(os.path.expanduser(name))  # noqa: PTH111 (that of Path raises for ~nobody)


def _value(key: str, value: str) -> Any:
    if key == "hex":
        return parse_hex(value)
    if key not in (*CHOICES, "script", "language"):
        return value
    names = [name.strip() for name in value.split(",")]
    if len(names) > 1 and not all(names):
        raise InspectorError(
            f"'{key}:{value}' has a comma too many. Write a list with no spaces in it."
        )
    if key == "script":
        return tuple(dict.fromkeys(script for name in names for script in parse_script(name)))
    if key == "language":
        return tuple(map(parse_language, names))
    for name in names:
        check_choice(f"value for {key}:", name.lower(), CHOICES[key])
    return tuple(name.lower() for name in names)


def parse_hex(text: str) -> bytes:
    digits = re.sub(r"\s|\\x|0x", "", text.lower())
    if not re.fullmatch(r"([0-9a-f]{2})+", digits):
        raise InspectorError(f"'{text}' is not hex. Give two digits for each byte, as in e0a4.")
    return bytes.fromhex(digits)


def _compile(pattern: str) -> regex.Pattern[str]:
    # The engine unrolls counted repeats while it compiles, where no time-out reaches.
    if prod(max(int(n[:9]), 1) for n in re.findall(r"\{(\d+)", pattern)) > _MOST_REPEATS:
        raise InspectorError(f"/{pattern}/ repeats too much. Use smaller counts, or + and *.")
    try:
        return regex.compile(pattern)
    except (regex.error, RecursionError, OverflowError, ValueError, KeyError) as error:
        raise InspectorError(
            f"/{pattern}/ is not a regular expression ({error}). Fix it, or put it in quotes."
        ) from error
