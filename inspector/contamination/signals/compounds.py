"""Terms in another form: inside a compound, cut by the tokenizer, or without their spaces."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import filterfalse

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import TRADES, Level, Signal
from inspector.contamination.signals.term_reasons import post_cut, post_term
from inspector.contamination.terms import Term
from inspector.contamination.thresholds import THRESHOLDS
from inspector.core.haystack import parts_in
from inspector.languages.spaced import usage

COMPOUND = Signal("compound", 0.7, "it is in no word list, and ends in {quote}")
INNER_TERM = COMPOUND.worded("it is in no word list or other vocabulary, and holds {quote}")
UNSPACED_TERM = Signal("glued", 0.5, "it is {quote} without its spaces")


def run(evidence: Evidence) -> None:
    built_in = [term for term in evidence.spaced_terms if term.language]
    terms = [term for term in built_in if term.text.isalpha()]
    _compounds(evidence, [t for t in terms if t.category in TRADES])
    _cut_terms(evidence, [t for t in terms if t.strength != "hint"])
    _other_forms(evidence, [t for t in built_in if t.strength == "jargon"])
    _inner_terms(evidence, [t for t in terms if t.category in TRADES and t.strength != "hint"])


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
    """Flag tokens such as `artnersuche`, which are a term without its first letters."""
    term_of = {end: term for term in terms for end in _ends(term)}
    for index, word in _long_words_among(evidence, term_of):
        if index in evidence.reasons or evidence.texts[index][0] == " ":
            continue
        if not evidence.is_ordinary(index):
            term = term_of[word]
            is_jargon = term.strength == "jargon" and term.category in TRADES
            is_long = len(word) >= THRESHOLDS.unmistakable_term
            sure = is_jargon and is_long and not _ends_a_word(word, term)
            post_cut(evidence, index, term, "likely" if sure else "possible")


def _long_words_among(evidence: Evidence, texts: Container[str]) -> list[tuple[int, str]]:
    return [(index, word) for index, word in evidence.long_words.items() if word in texts]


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


def _other_forms(evidence: Evidence, terms: Sequence[Term]) -> None:
    """Flag a term without its spaces, as an address writes it, or without its last letters."""
    unspaced = {term.text.replace(" ", ""): term for term in terms if " " in term.text}
    unspaced = {text: t for text, t in unspaced.items() if len(text) >= THRESHOLDS.distinct_term}
    of_trades = (term for term in terms if term.category in TRADES and term.text.isalpha())
    starts = {start: term for term in of_trades for start in _starts(term)}
    forms = unspaced.keys() | starts.keys()
    for index, word in _long_words_among(evidence, forms):
        if not _is_unknown(evidence, index):
            continue
        if word in unspaced:
            post_term(evidence, index, UNSPACED_TERM, unspaced[word], "possible")
        else:
            post_cut(evidence, index, starts[word], "possible")


def _starts(term: Term) -> Iterator[str]:
    """Yield the term without its last letters. A short start is the stem of an ordinary word."""
    for cut in range(1, len(term.text) // THRESHOLDS.cut_term_parts + 1):
        if len(term.text) - cut >= THRESHOLDS.unmistakable_term:
            yield term.text[:-cut]


def _inner_terms(evidence: Evidence, terms: Sequence[Term]) -> None:
    """Flag a piece of glued keywords, such as `eepornvid`, which starts in mid-word."""
    distinct = {term.text: term for term in terms if _is_distinct(term)}
    pieces = (i for i in evidence.with_a_term if not evidence.texts[i].startswith(" "))
    unknown = [index for index in pieces if _is_unknown(evidence, index)]
    words = [evidence.words[index] for index in unknown]
    held = sorted(parts_in("\n".join(words), distinct), key=lambda text: (-len(text), text))
    for index, word in zip(unknown, words, strict=True):
        if term := next((distinct[text] for text in held if text in word[1:]), None):
            evidence.matches.setdefault(index, []).append(term)
            post_term(evidence, index, INNER_TERM, term, "possible")


def _is_distinct(term: Term) -> bool:
    """Whether the term is seldom inside an unrelated word. No word but its own holds "porn"."""
    return "porn" in term.text or (
        not term.whole_word and len(term.text) >= THRESHOLDS.distinct_term
    )


def _is_unknown(evidence: Evidence, index: int) -> bool:
    """Whether the token is not flagged, and neither a word list nor another vocabulary has it."""
    return index not in evidence.reasons and evidence.is_unknown(index)
