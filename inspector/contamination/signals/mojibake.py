"""Mojibake: what is left of text that was decoded with the wrong encoding."""

import re
from collections import defaultdict
from contextlib import suppress

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Level, Reason, Signal
from inspector.contamination.misreadings import (
    AS_PHRASES,
    AS_SYMBOLS,
    Misreading,
    Pairs,
    as_one_character,
    likeliest,
)
from inspector.contamination.thresholds import THRESHOLDS
from inspector.core.display import printable
from inspector.languages.spaced import usage

MISREAD = Signal("mojibake", 0.85, "the UTF-8 of {term}, read as {charset}")
LEGACY = MISREAD.worded("the Windows-1251 of {term}, read as {charset}")
LEAD_BYTES = MISREAD.worded("{term} is how UTF-8 looks as {charset}")
CONTROL = MISREAD.worded("holds a C1 control, which is Windows-1252 punctuation read as Latin-1")
ALL_ACCENTS = MISREAD.worded("all its letters are accented, as in text that was read as Latin-1")
REPLACEMENT = MISREAD.worded(
    "holds U+FFFD, which a decoder leaves in place of bytes that it can't read"
)

_C1 = re.compile("[\x80-\x9f]")
_LEAD_BYTES = re.compile("(?:[ÃÂ][\x80-\x9f]?){2,}|â€|ï¿|ï»|Ã[ƒ‚]|[ÐÑ][\x80-¿]|à[¤¥¦§¸¹]|ãƒ|ã‚")
_BYTES_OF_1252 = {
    ord(c): b for b in range(0x80, 0xA0) if (c := bytes([b]).decode("cp1252", "ignore"))
}
_NEXT = "[\x80-¿" + "".join(map(chr, _BYTES_OF_1252)) + "]"
_UTF8_AS_1252 = re.compile(f"(?:[ÂÃÄÅÎÏÐÑ×ØÙ]{_NEXT}|[à-ï]{_NEXT}{{2}}|ð{_NEXT}{{3}})+")
"""Of the first bytes of two, only those of widely used alphabets count: ß“ is German."""
_UPPER_HALF = re.compile("[À-ÿ]{2,}")

# In Windows-1251, UTF-8's first bytes for Cyrillic are Р and С, and those for punctuation are вЂ.
_SECOND = "[" + bytes(range(0x80, 0xC0)).decode("cp1251", "ignore") + "]"
_UNNATURAL = "[ЂЃѓ‚„†‡€‰‹Ќќџ¤¦§©¬®°±µ¶·№ѕЅґ]"
"""Second bytes that follow no Р or С in real text, as ё, і and others do."""
_UTF8_AS_1251 = re.compile(
    f"(?:[РС]{_SECOND}){{2,}}|[РС]{_SECOND}(?<![ЁІЄЇЈЉЊЎЋ])(?=[РС])|[РС]{_UNNATURAL}|вЂ{_SECOND}?|пїЅ"
)
_SUSPECT = re.compile("[\x80-\xff\ufffdРСЂЅ]")
_SYMBOL = "[\xa1-\u02dd\u0393\u03a9\u03c0\u2013-\u25a0\uf8ff-\ufb02]"
_SYMBOLS = re.compile(f"{_SYMBOL}{{2}}|[\u2500-\u25a0][а-яА-Я]|[пя][\u2500-\u25a0]|[طظ][\xa1-\xbf]")
"""How bytes beyond ASCII look in the encodings of `AS_SYMBOLS`."""
_ONE_SYMBOL = re.compile(_SYMBOL)
"""A far quicker test, which every match of `_SYMBOLS` passes."""


def run(evidence: Evidence) -> None:
    suspects = evidence.matching(_SUSPECT.search)
    for index in suspects:
        text = evidence.texts[index]
        if (reason := _as_western(text) or _as_cyrillic(text)) and not _is_chance(text, reason):
            # A vocabulary keeps single characters for coverage, however rare they were.
            if len(text.strip()) == 1:
                reason = reason._replace(level="possible")
            shared = reason.signal in (LEAD_BYTES, REPLACEMENT)
            evidence.post(index, reason, reason.term if shared else "")
    _through_any_pair(evidence)
    _single_characters(evidence, suspects)
    _legacy_as_western(evidence, suspects)


def _reason(signal: Signal, term: str = "", charset: str = "") -> Reason:
    return Reason(signal, "mojibake", "likely", term=term, charset=charset, meaning="garbled text")


def _undone(signal: Signal, original: str, charset: str, level: Level = "likely") -> Reason:
    """Return a reason that knows what the text was."""
    meaning = f"garbled {printable(original.strip())}"
    return Reason(signal, "mojibake", level, term=original, charset=charset, meaning=meaning)


def _is_chance(text: str, reason: Reason) -> bool:
    """Whether UTF-8 explains only an inner part of the text, and another encoding all of it."""
    is_inner = reason.signal == MISREAD and not _UTF8_AS_1252.match(text := text.strip())
    return is_inner and len(text) <= THRESHOLDS.longest_text and bool(likeliest(text, AS_SYMBOLS))


def _as_western(text: str) -> Reason | None:
    """Recognise UTF-8 that was read as Windows-1252 or Latin-1."""
    if "\ufffd" in text:
        return _reason(REPLACEMENT, "\ufffd")
    if match := _UTF8_AS_1252.search(text):
        with suppress(UnicodeError):
            original = match[0].translate(_BYTES_OF_1252).encode("latin-1").decode()
            if not _C1.search(original):
                return _undone(MISREAD, original, "Windows-1252")
    if match := _LEAD_BYTES.search(text):
        return _reason(LEAD_BYTES, match[0][:2], "Windows-1252")
    return _reason(CONTROL) if _C1.search(text) else None


def _legacy_as_western(evidence: Evidence, suspects: list[int]) -> None:
    """Flag Windows-1251 that was read as Latin-1, such as ÷òî for что. No word is all accents."""
    originals = {
        index: text.encode("latin-1").decode("cp1251")
        for index in suspects
        if _UPPER_HALF.fullmatch(text := evidence.texts[index].strip())
        if len(set(text.lower())) > 1 and index not in evidence.reasons
        if not evidence.is_ordinary(index)
    }
    # Two accented letters do meet in real words, so they count only beside longer runs.
    runs = {index for index, text in originals.items() if len(text) >= THRESHOLDS.garbled_run}
    words = {index for index in runs if usage(originals[index])}
    for index, original in originals.items():
        if index in words:
            evidence.post(index, _undone(LEGACY, original, "Latin-1"))
        elif len(words) >= THRESHOLDS.garbled_runs:
            evidence.post(index, _undone(LEGACY, original, "Latin-1", "possible"))
        elif index in runs:
            evidence.post(index, _reason(ALL_ACCENTS)._replace(level="possible"))


def _as_cyrillic(text: str) -> Reason | None:
    """Recognise UTF-8 that was read as Windows-1251, such as РЅР° for на."""
    match = _UTF8_AS_1251.search(text)
    if not match:
        return None
    try:
        return _undone(MISREAD, match[0].encode("cp1251").decode(), "Windows-1251")
    except UnicodeError:
        return _reason(LEAD_BYTES, match[0][:2], "Windows-1251")


def _through_any_pair(evidence: Evidence) -> None:
    """Flag what the patterns above don't know: it is no word, and another reading makes one."""
    for index in evidence.matching(_ONE_SYMBOL.search):
        if _SYMBOLS.search(evidence.texts[index]) and not _is_mojibake(evidence, index):
            _post_likeliest(evidence, index, AS_SYMBOLS)
    for index in filter(evidence.is_surprising, evidence.surprise):
        is_long = len(evidence.texts[index].strip()) >= THRESHOLDS.garbled_run
        if is_long and not _holds_a_word(evidence, index):
            _post_likeliest(evidence, index, AS_PHRASES)


def _holds_a_word(evidence: Evidence, index: int) -> bool:
    language, words = evidence.phrases.languages[index], evidence.phrases.split(index).words
    return any(len(word) >= language.shortest_word and language.is_common(word) for word in words)


def _is_mojibake(evidence: Evidence, index: int) -> bool:
    return any(reason.category == "mojibake" for reason in evidence.reasons.get(index, ()))


def _post_likeliest(evidence: Evidence, index: int, pairs: Pairs) -> None:
    text = evidence.texts[index].strip()
    # A run of one sign is a ruled line, whatever else its bytes could spell.
    if len(text) > THRESHOLDS.longest_text or len(set(text)) == 1:
        return
    if not usage(text) and (found := likeliest(text, pairs)):
        is_long = pairs is AS_SYMBOLS and len(text) >= THRESHOLDS.garbled_word
        evidence.post(index, _misread(found, "likely" if is_long else "possible"))


def _single_characters(evidence: Evidence, suspects: list[int]) -> None:
    """Flag pairs of letters such as ÔÚ, which is 在, if one misreading explains many of them."""
    explained: defaultdict[tuple[str, str], dict[int, Misreading]] = defaultdict(dict)
    for index in suspects:
        text = evidence.texts[index].strip()
        is_pair = len(text) == 2 and _SYMBOLS.match(text) and any(map(str.isalpha, text))
        if is_pair and evidence.is_unknown(index):
            for found in as_one_character(text):
                explained[found.written, found.read][index] = found
    best = max(explained.values(), key=lambda by: sum(f.share for f in by.values()), default={})
    for index, found in best.items() if len(best) >= THRESHOLDS.garbled_characters else ():
        if not _is_mojibake(evidence, index):
            evidence.post(index, _misread(found, "possible"))


def _misread(found: Misreading, level: Level) -> Reason:
    signal = MISREAD.worded(f"the {found.written} of {{term}}, read as {{charset}}")
    return _undone(signal, found.original, found.read, level)
