"""Glued words: a page's labels run together when its markup is stripped, or one label repeats."""

import regex

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Reason, Signal
from inspector.contamination.thresholds import THRESHOLDS
from inspector.languages.spaced import usage

GLUED = Signal("glued", 0.5, "it runs words together with no space, after {term}")
DOUBLED = GLUED.worded("it repeats {term} with no space")

_BEFORE_ANOTHER_WORD = regex.compile(r"\p{L}{2,}[ةςךםןףץ](?=[\p{Arabic}\p{Greek}\p{Hebrew}]{2})")
"""Arabic, Greek and Hebrew have letters that only ever end a word."""
_CAPITALISED = regex.compile(r"\p{Lu}\p{Ll}{2,}")


def run(evidence: Evidence) -> None:
    texts, words = evidence.texts, evidence.words
    shortest = THRESHOLDS.glued_length
    long = [index for index, word in evidence.long_words.items() if len(word) >= shortest]
    for index in dict.fromkeys([*long, *evidence.phrases.languages]):
        word = words[index]
        if word[:2] in word[2:]:
            _post(evidence, index, DOUBLED, _repeated_word(evidence, index))
        if len(word) >= shortest and not word.isascii() and word.isalpha():
            _post(evidence, index, GLUED, _first_word(texts[index].strip()))


def _post(evidence: Evidence, index: int, signal: Signal, word: str) -> None:
    if word and not evidence.is_ordinary(index):
        evidence.post(index, Reason(signal, "boilerplate", "possible", term=word), word)


def _repeated_word(evidence: Evidence, index: int) -> str:
    """Return the word that the token repeats, or "". Many languages double a short one."""
    text = evidence.words[index]
    word = text[: (text + text).index(text, 1)]
    if word == text or not word.isalpha():
        return ""
    if language := evidence.phrases.languages.get(index):
        is_label = language.writes_spaces and len(word) > 1 and language.is_common(word)
        return word if is_label and evidence.is_unexplained(index) else ""
    is_long = len(word) > THRESHOLDS.short_term or len(text) > 2 * len(word)
    return word if is_long and len(word) >= THRESHOLDS.compound_word and usage(word) else ""


def _first_word(text: str) -> str:
    """Return the first of several glued words, or "". The text is not ASCII, so it is no code."""
    if match := _BEFORE_ANOTHER_WORD.search(text):
        return str(match[0])
    words = [] if text.islower() or text.istitle() else _CAPITALISED.findall(text)
    return words[0] if len(words) > 1 and all(map(usage, words[:-1])) else ""
