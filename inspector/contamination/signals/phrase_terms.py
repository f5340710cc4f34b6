"""The lexicon's terms in scripts that write no spaces, where a term may stand anywhere."""

import re
from collections import defaultdict
from itertools import accumulate

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import TRADES
from inspector.contamination.keys import token_key
from inspector.contamination.phrases import has_phrase
from inspector.contamination.signals.term_reasons import (
    AMBIGUOUS_TERM,
    COMMON_TERM,
    TOPIC_IN_TEXT,
    TRADE_TERM,
    flags_alone,
    longest,
    post_cut,
    post_everyday,
    post_term,
)
from inspector.contamination.terms import Term, match_key
from inspector.contamination.thresholds import THRESHOLDS

_AFTER_A_PREFIX = re.compile("[ァ-ー]{2,3}")
"""One or two katakana and the first of a term, which make one loanword, such as "unisex"."""


def run(evidence: Evidence) -> None:
    for index, matched in _matches(evidence).items():
        evidence.matches[index] = matched
        language = evidence.phrases.languages.get(index)
        for term in longest(
            list(filter(flags_alone, matched)), language.code if language else None
        ):
            if term.strength == "jargon":
                _post_jargon(evidence, index, term)
            else:
                _post_topic(evidence, index, term)
    _cut_terms(evidence)


def _cut_terms(evidence: Evidence) -> None:
    """Flag a term without its last character: 江苏快 is most of the lottery 江苏快三."""
    phrases = evidence.phrases
    for term in evidence.terms:
        if term.text[:-1] in phrases.by_key and term.strength == "jargon":
            for index in phrases.by_key[term.text[:-1]]:
                if _is_cut_from(evidence, index, term):
                    post_cut(evidence, index, term, "likely")


def _is_cut_from(evidence: Evidence, index: int, term: Term) -> bool:
    language = evidence.phrases.languages.get(index)
    if language is None or language.code != term.language or term.category not in TRADES:
        return False
    if index in evidence.reasons or not evidence.phrases.can_be_stem(index):
        return False
    is_rare = evidence.is_surprising(index, THRESHOLDS.slightly_surprising)
    return is_rare and not evidence.is_everyday_phrase(index)


def _post_jargon(evidence: Evidence, index: int, term: Term) -> None:
    is_template = term.language and term.category == "boilerplate"
    if is_template and not evidence.is_surprising(index, evidence.extreme_surprise(index)):
        post_term(evidence, index, COMMON_TERM, term, "possible")
    elif term.language and _is_everyday_elsewhere(evidence, index, term):
        post_term(evidence, index, AMBIGUOUS_TERM, term, "possible")
    else:
        post_term(evidence, index, TRADE_TERM, term, "likely")


def _is_everyday_elsewhere(evidence: Evidence, index: int, term: Term) -> bool:
    """Whether the token is a common word of another language, as 私服 is in Japanese."""
    language = evidence.phrases.languages.get(index)
    return (
        language is not None and language.code != term.language and evidence.phrases.is_word(index)
    )


def _post_topic(evidence: Evidence, index: int, term: Term) -> None:
    if term.language and term.category == "spam" and evidence.is_widespread(index):
        return  # a disease or a machine that everyone writes about
    if token_key(term.text) == evidence.key(index):
        post_everyday(evidence, index, term)
    elif term.category not in TRADES:
        if evidence.is_surprising(index):
            post_term(evidence, index, TOPIC_IN_TEXT, term, "possible")
    elif evidence.is_ordinary(index):
        post_everyday(evidence, index, term)
    elif _is_rare_for(evidence, index, term) and _is_repeated(evidence, term):
        post_term(evidence, index, TOPIC_IN_TEXT, term, "likely")
    else:
        post_term(evidence, index, TOPIC_IN_TEXT, term, "possible")


def _is_rare_for(evidence: Evidence, index: int, term: Term) -> bool:
    """A topic of `spam`, such as a disease, needs more surprise: honest pages are full of it."""
    times = THRESHOLDS.surprising if term.category == "spam" else THRESHOLDS.slightly_surprising
    return evidence.is_unexplained(index, times)


def _is_repeated(evidence: Evidence, term: Term) -> bool:
    """Whether several surprising phrases hold the term. One alone may be a name or a new word."""
    keys: set[str] = set()
    for index in filter(evidence.is_surprising, evidence.phrases.containing(token_key(term.text))):
        keys.add(evidence.key(index))
        if len(keys) >= THRESHOLDS.term_in_phrases:
            return True
    return False


def _matches(evidence: Evidence) -> dict[int, list[Term]]:
    phrases = evidence.phrases
    found: defaultdict[int, list[Term]] = defaultdict(list)
    for term in evidence.terms if phrases.keys else ():
        if not has_phrase(term.text):
            continue
        key = token_key(term.text)
        for index in phrases.containing(key):
            if term.language == "ja" and term.text not in match_key(evidence.texts[index]):
                continue  # only its Chinese twin is there
            if phrases.keys[index] == key or not (
                term.whole_word or _is_accident(evidence, index, term, key)
            ):
                found[index].append(term)
    return found


def _is_accident(evidence: Evidence, index: int, term: Term, key: str) -> bool:
    """Whether a built-in term only spans a gap between words, as 配资 does in 分配资源.

    It is an accident too inside a longer word that does not start or end with it, and a hint is
    one in another language.
    """
    phrases = evidence.phrases
    language = phrases.languages.get(index)
    start = phrases.keys[index].index(key)
    if term.language is None or language is None or start + len(key) > THRESHOLDS.longest_stem:
        return False
    if term.language != language.code and not (
        language.shares_script_with(term.language) and len(key) >= THRESHOLDS.shared_han_term
    ):
        is_weak = term.strength == "hint" or evidence.is_ordinary(index)
        return is_weak or not language.shares_script_with(term.language)
    if term.strength != "jargon" and _AFTER_A_PREFIX.fullmatch(phrases.keys[index][: start + 1]):
        return True
    words = phrases.split(index).words
    if len(words) == 1:
        return len(key) < language.shortest_phrase and language.is_common(words[0])
    bounds = {0, *accumulate(map(len, words))}
    if start in bounds and start + len(key) in bounds:
        return False
    all_words = all(len(word) > 1 and language.is_word(word) for word in words)
    is_innocent = all_words or not evidence.is_surprising(index, times=1)
    return len(key) <= language.shortest_phrase and is_innocent
