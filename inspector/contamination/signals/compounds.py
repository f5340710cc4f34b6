"""Terms that start no word: those that end a compound, and those that the tokenizer has cut."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress, count, filterfalse

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import TRADES, Level
from inspector.contamination.signals.term_reasons import term_reason
from inspector.contamination.terms import Term
from inspector.languages.spaced import usage

_ENDING = 3
_SHORTEST_PART = 4
_DISTINCT = 7
"""A run of this many letters is seldom part of an unrelated word."""
_UNMISTAKABLE = 10


def run(evidence: Evidence) -> None:
    terms = [t for t in evidence.spaced_terms if t.language and t.text.isalpha()]
    _compounds(evidence, [t for t in terms if t.category in TRADES and len(t.text) >= _ENDING])
    _cut_terms(evidence, [t for t in terms if t.strength != "hint"])


def _compounds(evidence: Evidence, terms: Sequence[Term]) -> None:
    """Flag tokens such as `gratisporno`, which are no word and end in a term."""
    by_ending: defaultdict[str, list[Term]] = defaultdict(list)
    for term in sorted(terms, key=lambda term: -len(term.text)):
        by_ending[term.text[-_ENDING:]].append(term)
    words = evidence.words
    for index in filterfalse(evidence.likely.__contains__, evidence.with_a_term):
        word = words[index]
        for term in by_ending[word[-_ENDING:]]:
            head = word.removesuffix(term.text)
            is_new = head != word and term not in evidence.matches.get(index, ())
            if is_new and (level := _compound_level(evidence, index, head, term)):
                evidence.matches.setdefault(index, []).append(term)
                evidence.post(index, term_reason("compound", term, level), term.text)
                break


def _compound_level(evidence: Evidence, index: int, head: str, term: Term) -> Level | None:
    if not head.isalpha() or evidence.is_ordinary(index):
        return None
    if term.strength == "jargon" and len(term.text) >= _DISTINCT:
        return "likely"
    # Betting sites name themselves with any syllables and a word of the trade, such as "bet".
    if term.category == "gambling" and term.language == "en" and len(head) >= _ENDING:
        return None if evidence.votes(index) else "possible"
    if term.strength == "hint" or len(head) < _SHORTEST_PART or len(term.text) <= _SHORTEST_PART:
        return None
    return "possible" if usage(head).keys() & {term.language, "en"} else None


def _cut_terms(evidence: Evidence, terms: Sequence[Term]) -> None:
    """Flag tokens such as `artnersuche`, which are a term without its first letters.

    A term without its last letters is too often the stem of an ordinary word.
    """
    term_of = {end: term for term in terms for end in _ends(term)}
    for index in compress(count(), map(term_of.__contains__, evidence.words)):
        word = evidence.words[index]
        if index in evidence.reasons or evidence.texts[index][0] == " ":
            continue
        if not evidence.is_ordinary(index):
            term = term_of[word]
            is_jargon = term.strength == "jargon" and term.category in TRADES
            level: Level = "likely" if is_jargon and len(word) >= _UNMISTAKABLE else "possible"
            evidence.post(index, term_reason("cut term", term, level), term.text)


def _ends(term: Term) -> Iterator[str]:
    for cut in range(1, len(term.text) // 3 + 1):
        end = term.text[cut:]
        is_nearly_whole = cut == 1 and term.strength == "jargon" and len(end) >= _DISTINCT
        if is_nearly_whole or len(end) >= _UNMISTAKABLE:
            yield end
