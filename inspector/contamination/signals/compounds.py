"""Terms that start no word: those that end a compound, and those that the tokenizer has cut."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress, count, filterfalse

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import TRADES, Level, Signal
from inspector.contamination.signals.term_reasons import post_term, term_reason
from inspector.contamination.terms import Term
from inspector.contamination.thresholds import THRESHOLDS
from inspector.languages.spaced import usage

COMPOUND = Signal("compound", 0.7, "it is in no word list, and ends in {quote}")
CUT_TERM = Signal("cut term", 0.7, "it is in no word list, and is most of {quote}")


def run(evidence: Evidence) -> None:
    terms = [t for t in evidence.spaced_terms if t.language and t.text.isalpha()]
    _compounds(evidence, [t for t in terms if t.category in TRADES])
    _cut_terms(evidence, [t for t in terms if t.strength != "hint"])


def _compounds(evidence: Evidence, terms: Sequence[Term]) -> None:
    """Flag tokens such as `gratisporno`, which are no word and end in a term."""
    by_ending: defaultdict[str, list[Term]] = defaultdict(list)
    size = THRESHOLDS.compound_part
    for term in sorted(terms, key=lambda term: -len(term.text)):
        if len(term.text) >= size:
            by_ending[term.text[-size:]].append(term)
    words = evidence.words
    for index in filterfalse(evidence.likely.__contains__, evidence.with_a_term):
        word = words[index]
        for term in by_ending[word[-size:]]:
            head = word.removesuffix(term.text)
            is_new = head != word and term not in evidence.matches.get(index, ())
            if is_new and (level := _compound_level(evidence, index, head, term)):
                evidence.matches.setdefault(index, []).append(term)
                post_term(evidence, index, COMPOUND, term, level)
                break


def _compound_level(evidence: Evidence, index: int, head: str, term: Term) -> Level | None:
    if not head.isalpha() or evidence.is_ordinary(index):
        return None
    if term.strength == "jargon" and len(term.text) >= THRESHOLDS.distinct_term:
        if len(head) >= THRESHOLDS.compound_part:
            return "likely"
        # A letter or two is the end of another word, or makes a new one, as in "brimming".
        return None if evidence.texts[index].startswith(" ") else "possible"
    # Betting sites name themselves with any syllables and a word of the trade, such as "bet".
    is_betting = term.category == "gambling" and term.language == "en"
    if is_betting and len(head) >= THRESHOLDS.compound_part:
        return None if evidence.votes(index) else "possible"
    is_short = len(head) < THRESHOLDS.compound_word or len(term.text) <= THRESHOLDS.short_term
    if term.strength == "hint" or is_short:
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
            is_long = len(word) >= THRESHOLDS.unmistakable_term
            sure = is_jargon and is_long and not _ends_a_word(word, term)
            reason = term_reason(CUT_TERM, term, "likely" if sure else "possible")
            evidence.post(index, reason._replace(meaning=f"part of: {reason.gloss}"), term.text)


def _ends_a_word(end: str, term: Term) -> bool:
    """Whether the cut took away all that set the term apart from a word, as in noprescription."""
    cuts = range(1, len(term.text) - len(end))
    return any(usage(term.text[cut:]) for cut in cuts)


def _ends(term: Term) -> Iterator[str]:
    """Yield the term without its first letters, as long as what is left can be recognised."""
    for cut in range(1, len(term.text) // THRESHOLDS.cut_term_parts + 1):
        is_nearly_whole = cut == 1 and term.strength == "jargon"
        shortest = THRESHOLDS.distinct_term if is_nearly_whole else THRESHOLDS.unmistakable_term
        if len(term.text) - cut >= shortest:
            yield term.text[cut:]
