"""Mojibake: what is left of text that was decoded with the wrong encoding."""

import re
from contextlib import suppress

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Level, Reason, Signal
from inspector.contamination.thresholds import THRESHOLDS
from inspector.core.display import printable
from inspector.languages.identify import PHRASE_LANGUAGES, language_of
from inspector.languages.spaced import usage

MISREAD = Signal("mojibake", 0.85, "the UTF-8 of {term}, read as {charset}")
LEGACY = MISREAD.worded("the Windows-1251 of {term}, read as Latin-1")
LEAD_BYTES = MISREAD.worded("{term} is how UTF-8 looks as {charset}")
CONTROL = MISREAD.worded("holds a C1 control, which is Windows-1252 punctuation read as Latin-1")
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

_MULTI_BYTE = {"gbk": "GBK", "cp932": "Shift JIS", "cp874": "Windows-874", "cp949": "EUC-KR"}


def run(evidence: Evidence) -> None:
    suspects = [index for index, text in evidence.beyond_ascii.items() if _SUSPECT.search(text)]
    for index in suspects:
        text = evidence.texts[index]
        if reason := _as_western(text) or _as_cyrillic(text):
            # A vocabulary keeps single characters for coverage, however rare they were.
            if len(text.strip()) == 1:
                reason = reason._replace(level="possible")
            shared = reason.signal in (LEAD_BYTES, REPLACEMENT)
            evidence.post(index, reason, reason.term if shared else "")
    _legacy_as_western(evidence, suspects)
    for index in filter(evidence.is_surprising, evidence.surprise):
        if reason := _as_asian(evidence.texts[index].strip()):
            evidence.post(index, reason)


def _reason(signal: Signal, term: str = "", charset: str = "", level: Level = "likely") -> Reason:
    original = printable(term.strip()) if signal in (MISREAD, LEGACY) else "text"
    meaning = f"garbled {original}"
    return Reason(signal, "mojibake", level, term=term, charset=charset, meaning=meaning)


def _as_western(text: str) -> Reason | None:
    """Recognise UTF-8 that was read as Windows-1252 or Latin-1."""
    if "\ufffd" in text:
        return _reason(REPLACEMENT, "\ufffd")
    if match := _UTF8_AS_1252.search(text):
        with suppress(UnicodeError):
            original = match[0].translate(_BYTES_OF_1252).encode("latin-1").decode()
            if not _C1.search(original):
                return _reason(MISREAD, original, "Windows-1252")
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
    for index, original in originals.items():
        if index in runs or len(runs) >= THRESHOLDS.garbled_runs:
            sure = index in runs and usage(original.lower())
            evidence.post(index, _reason(LEGACY, original, level="likely" if sure else "possible"))


def _as_cyrillic(text: str) -> Reason | None:
    """Recognise UTF-8 that was read as Windows-1251, such as РЅР° for на."""
    match = _UTF8_AS_1251.search(text)
    if not match:
        return None
    try:
        return _reason(MISREAD, match[0].encode("cp1251").decode(), "Windows-1251")
    except UnicodeError:
        return _reason(LEAD_BYTES, match[0][:2], "Windows-1251")


def _as_asian(text: str) -> Reason | None:
    """Recognise UTF-8 that was read in an Asian encoding: three GBK characters for two of UTF-8."""
    for codec, name in _MULTI_BYTE.items():
        with suppress(UnicodeError):
            original = text.encode(codec).decode()
            language = PHRASE_LANGUAGES.get(language_of(original) or "")
            is_word = language is not None and language.share(original) > 0
            if len(text) >= THRESHOLDS.garbled_run and (is_word or set(original) == {"\ufffd"}):
                return _reason(MISREAD, original, name, "possible")
    return None
