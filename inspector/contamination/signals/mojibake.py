"""Mojibake: what is left of text that was decoded with the wrong encoding."""

import re
from contextlib import suppress

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Level, Reason

_SUSPECTS = frozenset([*map(chr, range(0x80, 0x100)), "\ufffd"])
_C1 = re.compile("[\x80-\x9f]")
_LEAD_BYTES = re.compile("(?:[ÃÂ][\x80-\x9f]?){2,}|â€|ï¿|ï»|Ã[ƒ‚]")
_MISREAD_LEAD = re.compile("[Â-ßà-ð][\x80-¿ŒœŠšŸŽžƒˆ˜–-›€™]")


def run(evidence: Evidence) -> None:
    texts = evidence.vocabulary.texts
    for index in evidence.vocabulary.indexes_with(_SUSPECTS):
        if found := _western(text := texts[index] or ""):
            stem, reason = found
            # A vocabulary keeps single characters for coverage, however rare they were.
            level: Level = "likely" if len(text.strip()) > 1 else "possible"
            evidence.post(index, reason._replace(level=level), stem)
    for index in evidence.phrases.surprise:
        if evidence.surprising(index) and (
            original := _read_as_gbk(evidence, evidence.phrases.keys[index])
        ):
            evidence.post(index, _reason("misread", original, "GBK"))


def _reason(variant: str, term: str = "", encoding: str = "") -> Reason:
    return Reason("mojibake", "mojibake", "possible", variant, term=term, source=encoding)


def _western(text: str) -> tuple[str, Reason] | None:
    if "\ufffd" in text:
        return "\ufffd", _reason("replacement")
    if _MISREAD_LEAD.search(text):
        from ftfy import fix_encoding

        if (fixed := fix_encoding(text)) != text and not _C1.search(fixed):
            return "", _reason("misread", fixed, "Windows-1252")
    if match := _LEAD_BYTES.search(text):
        return match[0][:2], _reason("lead", match[0][:2])
    if _C1.search(text):
        return "", _reason("control")
    return None


def _read_as_gbk(evidence: Evidence, key: str) -> str | None:
    """Three GBK characters take the six bytes of two in UTF-8."""
    with suppress(UnicodeError):
        original = key.encode("gbk").decode()
        known = original in evidence.phrases.language.shares or set(original) == {"\ufffd"}
        if len(key) > 2 and known and not evidence.phrases.is_word(key):
            return original
    return None
