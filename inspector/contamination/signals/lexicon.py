"""The lexicon's terms: anywhere in a phrase, and at the start of a word in spaced scripts."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from string import punctuation, whitespace

import regex

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import TRADES, Level, Reason
from inspector.contamination.phrases import (
    UNSPACED,
    phrase_key,
)
from inspector.contamination.terms import Term, match_key
from inspector.core.display import display_text, printable
from inspector.languages.identify import language
from inspector.languages.spaced import usage

_WORD = regex.compile(r"\p{Lu}+(?![\p{Ll}\p{M}])|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}\u200c]+|\p{N}+")
_MARKS = punctuation + whitespace
_PREFIX = 3
_LONGEST_TERM = 128
_TELLING = 5
_COMMON = 3e-6
"""A word with this share of a language's text is an everyday one."""


def run(evidence: Evidence) -> None:
    _match_phrases(evidence, [term for term in evidence.terms if UNSPACED.search(term.text)])
    _match_words(evidence, [term for term in evidence.terms if not UNSPACED.search(term.text)])


def quote(term: Term) -> str:
    about = f"{term.gloss}; {term.source}" if term.gloss else term.source
    return f"{display_text(term.text)} ({printable(about)})"


def _post(evidence: Evidence, index: int, term: Term, level: Level, variant: str = "") -> None:
    signal = "trade term" if term.strength == "jargon" else "topic word"
    reason = Reason(
        signal,
        term.category,
        level,
        variant,
        term.language,
        term.text,
        printable(term.gloss),
        term.source,
    )
    evidence.post(index, reason, term.text)


def _post_topic(evidence: Evidence, index: int, term: Term) -> None:
    if index not in evidence.likely:
        evidence.everyday.add(index)
        _post(evidence, index, term, "possible", "everyday")


def _match_phrases(evidence: Evidence, terms: list[Term]) -> None:
    phrases, texts = evidence.phrases, evidence.vocabulary.texts
    found: defaultdict[int, list[Term]] = defaultdict(list)
    for term in terms if phrases.keys else ():
        key = phrase_key(term.text)
        for index in phrases.containing(key):
            if term.language == "ja" and term.text not in match_key(texts[index] or ""):
                continue  # only its Simplified twin is there
            if not term.whole_word or phrases.keys[index] == key:
                found[index].append(term._replace(text=key))
    for index, matched in found.items():
        key, judged = phrases.keys[index], index in phrases.surprise
        evidence.hints[index] = [
            t for t in matched if t.strength != "jargon" and t.category in TRADES
        ]
        for term in _longest([term for term in matched if term.strength != "hint"]):
            if term.language and key != term.text and _is_accident(evidence, term, key, judged):
                continue
            if term.strength == "jargon":
                _post(evidence, index, term, "likely")
            elif key == term.text or not judged or evidence.phrases.is_word(key):
                _post_topic(evidence, index, term)
            else:
                stuffed = evidence.surprising(index) and term.category != "boilerplate"
                level: Level = "likely" if stuffed else "possible"
                _post(evidence, index, term, level, "phrase")


def _longest(terms: list[Term]) -> list[Term]:
    """The user's terms, and those that no longer match covers; jargon first."""
    kept = [
        term
        for term in terms
        if term.language is None
        or not any(term.text in other.text and term.text != other.text for other in terms)
    ]
    unique = {
        term.text: term
        for term in sorted(kept, key=lambda t: (t.language is None, t.language == "zh"))
    }
    return sorted(unique.values(), key=lambda t: (t.language is not None, t.strength != "jargon"))


def _is_accident(evidence: Evidence, term: Term, key: str, judged: bool) -> bool:
    """Whether the term only spans a gap between words, as 配资 does in 分配资源."""
    if not judged:
        listed = term.language in ("ja", "ko")
        return listed and language(term.language or "").share(key) > _COMMON
    _, words = evidence.phrases.language.split(key)
    start = key.index(term.text)
    bounds = {0, *accumulate(map(len, words))}
    aligned = start in bounds and start + len(term.text) in bounds
    return not aligned and all(len(word) > 1 and evidence.phrases.is_word(word) for word in words)


def _match_words(evidence: Evidence, terms: list[Term]) -> None:
    found: defaultdict[int, list[tuple[Term, str]]] = defaultdict(list)
    for index, term, word in _word_starts(evidence, terms):
        found[index].append((term, word))
    for index, hits in found.items():
        words = dict(hits)
        inner = evidence.vocabulary.ids[index] in evidence.vocabulary.continuations
        for term in _longest([term for term in words if term.strength != "hint"]):
            word, used = words[term], usage(words[term])
            at_home = used.get(term.language or "", 0)
            if term.language is None and term.strength == "jargon":
                _post(evidence, index, term, "likely")
            elif word != term.text and max(used.values(), default=0) > max(_COMMON, 10 * at_home):
                # A short term starts another language's word by chance.
                if len(term.text) >= _TELLING:
                    _post_topic(evidence, index, term)
            elif term.strength == "topic":
                _post_topic(evidence, index, term)
            elif inner or max(used.values(), default=0) > 10 * max(_COMMON, at_home):
                _post(evidence, index, term, "possible", "ambiguous")
            else:
                _post(evidence, index, term, "likely")


def _word_starts(evidence: Evidence, terms: list[Term]) -> Iterator[tuple[int, Term, str]]:
    """Each index with a term at the start of a word, that term, and the word."""
    size = min([_PREFIX, *(len(term.text) for term in terms)])
    by_start: defaultdict[str, list[Term]] = defaultdict(list)
    for term in terms:
        by_start[term.text[:size]].append(term)
    openings = {start: tuple(term.text for term in alike) for start, alike in by_start.items()}
    for index, text in enumerate(evidence.vocabulary.texts):
        if not text:
            continue
        bare = text.lstrip(_MARKS)
        at = 0
        for word in (bare,) if bare.isalpha() and bare[1:].islower() else _WORD.findall(bare):
            at = bare.index(word, at)
            rest = match_key(bare[at : at + _LONGEST_TERM])
            at += len(word)
            if rest.startswith(openings.get(rest[:size], ())):
                key = match_key(word)
                for term in by_start[rest[:size]]:
                    if _starts(term, key, rest):
                        yield index, term, max(key, term.text, key=len)


def _starts(term: Term, word: str, rest: str) -> bool:
    """A term that runs on past the word, as pornhub does in PornHub, must end with a word."""
    if not rest.startswith(term.text):
        return False
    if len(term.text) > len(word):
        return not rest[len(term.text) :][:1].isalpha()
    return not term.whole_word or term.text == word
