"""Mojibake: what is left of text that was decoded with the wrong encoding."""

import re
from contextlib import suppress

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Level, Reason
from inspector.contamination.frequency import frequencies
from inspector.contamination.phrases import is_chinese_word
from inspector.core.display import display_text

_SUSPECTS = frozenset([*map(chr, range(0x80, 0x100)), "\ufffd"])
_C1 = re.compile("[\x80-\x9f]")
_LEAD_BYTES = re.compile("(?:[ÃÂ][\x80-\x9f]?){2,}|â€|ï¿|ï»|Ã[ƒ‚]")
_MISREAD_LEAD = re.compile("[Â-ßà-ð][\x80-¿ŒœŠšŸŽžƒˆ˜–-›€™]")


def run(evidence: Evidence) -> None:
    texts = evidence.vocabulary.texts
    for index in evidence.vocabulary.indexes_with(_SUSPECTS):
        if found := _western(text := texts[index] or ""):
            stem, detail = found
            # A vocabulary keeps single characters for coverage, however rare they were.
            level: Level = "likely" if len(text.strip()) > 1 else "possible"
            evidence.post(index, Reason("mojibake", detail, "mojibake", level), stem)
    for index in evidence.phrases.surprise:
        if evidence.surprising(index) and (original := _read_as_gbk(evidence.phrases.keys[index])):
            detail = f"the UTF-8 of {display_text(original)}, read as GBK"
            evidence.post(index, Reason("mojibake", detail, "mojibake", "possible"))


def _western(text: str) -> tuple[str, str] | None:
    if "\ufffd" in text:
        return "\ufffd", "holds U+FFFD, which a decoder leaves in place of bytes that it can't read"
    if _MISREAD_LEAD.search(text):
        from ftfy import fix_encoding

        if (fixed := fix_encoding(text)) != text and not _C1.search(fixed):
            return "", f"the UTF-8 of {display_text(fixed)}, read as Windows-1252"
    if match := _LEAD_BYTES.search(text):
        return match[0][:2], f"{display_text(match[0][:2])} is how UTF-8 looks as Windows-1252"
    if _C1.search(text):
        return "", "holds a C1 control, which is Windows-1252 punctuation read as Latin-1"
    return None


def _read_as_gbk(key: str) -> str | None:
    """Three GBK characters take the six bytes of two in UTF-8."""
    with suppress(UnicodeError):
        original = key.encode("gbk").decode()
        known = original in frequencies("zh", "large") or set(original) == {"\ufffd"}
        if len(key) > 2 and known and not is_chinese_word(key):
            return original
    return None
