"""The lexicon's terms in scripts that write spaces, where a term must start a word."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

import regex

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import TRADES
from inspector.contamination.signals.term_reasons import (
    AMBIGUOUS_TERM,
    COMMON_TERM,
    TOPIC_IN_TEXT,
    TRADE_TERM,
    flags_alone,
    longest,
    post_everyday,
    post_term,
)
from inspector.contamination.terms import Term, match_key
from inspector.contamination.thresholds import THRESHOLDS
from inspector.languages.identify import language_of
from inspector.languages.spaced import usage

_WORD = regex.compile(r"\p{Lu}+(?![\p{Ll}\p{M}])|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}\u200c]+|\p{N}+")
_LATIN = regex.compile("[a-z]")
_PREFIX = 3
"""Terms are indexed by this many of their first letters, which only saves time."""


def run(evidence: Evidence) -> None:
    found: defaultdict[int, dict[Term, str]] = defaultdict(dict)
    for index, term, word in _word_starts(evidence, evidence.spaced_terms):
        if not _is_another_word(evidence, index, term, word):
            found[index][term] = word
    for index, words in found.items():
        evidence.matches.setdefault(index, []).extend(words)
        language = language_of(next(iter(words.values()))) or "en"
        for term in longest(list(filter(flags_alone, words)), language):
            _post(evidence, index, term, words[term])


def _is_another_word(evidence: Evidence, index: int, term: Term, word: str) -> bool:
    """Whether a built-in term is only spelled like a word of another language, or starts one."""
    if term.language is None or word == term.text:
        return False
    used = usage(word)
    at_home = used.get(term.language, 0)
    foreign = max(used.values(), default=0) > THRESHOLDS.foreign_ratio * at_home
    return foreign and len(term.text) <= THRESHOLDS.short_term


def _post(evidence: Evidence, index: int, term: Term, word: str) -> None:
    used = usage(word)
    at_home, anywhere = used.get(term.language or "", 0), max(used.values(), default=0)
    everyday, ratio = THRESHOLDS.everyday_share, THRESHOLDS.foreign_ratio
    continues = evidence.vocabulary.ids[index] in evidence.vocabulary.continuations
    if term.language is None and term.strength == "jargon":
        post_term(evidence, index, TRADE_TERM, term, "likely")
    elif term.strength != "jargon":
        if term.language and term.category == "boilerplate" and evidence.is_widespread(index):
            return  # a word that every site or licence has
        if evidence.is_ordinary(index) or evidence.key(index) == term.text:
            post_everyday(evidence, index, term)
        else:
            post_term(evidence, index, TOPIC_IN_TEXT, term, "possible")
    elif word != term.text and anywhere > max(everyday, ratio * at_home):
        post_everyday(evidence, index, term)
    elif term.category == "boilerplate" and (_is_plain(evidence, index) or anywhere):
        post_term(evidence, index, COMMON_TERM, term, "possible")
    elif (
        continues
        or _is_inside_words(evidence, index, word)
        or anywhere > ratio * max(everyday, at_home)
    ):
        post_term(evidence, index, AMBIGUOUS_TERM, term, "possible")
    else:
        post_term(evidence, index, TRADE_TERM, term, "likely")


def _is_plain(evidence: Evidence, index: int) -> bool:
    """Whether other vocabularies have the token, or it is a short phrase of listed words."""
    words = evidence.words[index].split()
    is_short = len(words) < THRESHOLDS.template_words
    return bool(evidence.votes(index)) or (is_short and all(map(usage, words)))


def _is_inside_words(evidence: Evidence, index: int, word: str) -> bool:
    """Whether a short token with no space in front also goes into words, as cialis does."""
    if len(word) > THRESHOLDS.ambiguous_word or evidence.texts[index] != word:
        return False
    holders = (holder for holder in evidence.with_a_term if word in evidence.texts[holder])
    others = (evidence.words[holder] for holder in islice(holders, THRESHOLDS.most_holders))
    return any(not other.startswith(word) and usage(other) for other in others)


def _word_starts(evidence: Evidence, terms: Sequence[Term]) -> Iterator[tuple[int, Term, str]]:
    """Yield each index with a term at the start of one of its words, that term, and the word."""
    size = min([_PREFIX, *(len(term.text) for term in terms)])
    by_start: defaultdict[str, list[Term]] = defaultdict(list)
    for term in terms:
        by_start[term.text[:size]].append(term)
    for index in evidence.with_a_term:
        key, several = evidence.words[index], _has_several_words(evidence, index)
        for word, rest in _words_of(evidence.texts[index]) if several else [(key, key)]:
            for term in by_start[rest[:size]]:
                if _starts(term, word, rest):
                    yield index, term, max(word, term.text, key=len)


def _has_several_words(evidence: Evidence, index: int) -> bool:
    """Whether the token has punctuation, a capital inside, or Latin letters in a phrase."""
    if index in evidence.phrases.keys:
        return _LATIN.search(evidence.phrases.keys[index]) is not None
    key = evidence.words[index]
    # Unlike isalpha, isidentifier allows the vowel signs of scripts such as Devanagari.
    is_word = key.isalpha() or (not key.isascii() and key.isidentifier() and "_" not in key)
    return not (is_word and evidence.texts[index].endswith(key[1:]))


def _words_of(text: str) -> Iterator[tuple[str, str]]:
    """Yield each word of a text, and the text from there on, as terms are compared."""
    start = 0
    for word in _WORD.findall(text):
        start = text.index(word, start)
        rest = match_key(text[start : start + THRESHOLDS.longest_text])
        start += len(word)
        # Vietnamese word segmenters join the syllables of a word with an underscore.
        yield match_key(word), rest if rest.isascii() else rest.replace("_", " ")


def _starts(term: Term, word: str, rest: str) -> bool:
    """A term that runs on past the word, as pornhub does in PornHub, must end with a word.

    A trade's term of several words may take an ending, as in "wagering requirements".
    """
    if not rest.startswith(term.text):
        return False
    if len(term.text) > len(word):
        ending = list(takewhile(str.isalpha, rest[len(term.text) :]))
        inflects = " " in term.text and term.category in TRADES and not term.whole_word
        last = term.text.rpartition(" ")[2]
        is_inflected = inflects and len(last) > THRESHOLDS.short_term
        return len(ending) <= (THRESHOLDS.longest_ending if is_inflected else 0)
    return not term.whole_word or term.text == word
