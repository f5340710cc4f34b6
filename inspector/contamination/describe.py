"""A finding's language, and its gloss: what the token means, or else how it is read."""

from collections.abc import Iterator, Sequence

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Reason
from inspector.contamination.keys import bare, token_key
from inspector.contamination.meanings import written_meaning
from inspector.contamination.signals.identifiers import IDENTIFIER
from inspector.contamination.signals.term_reasons import TRADE_TERM
from inspector.contamination.terms import Term
from inspector.core.display import printable
from inspector.core.utf8 import whole_characters
from inspector.core.wording import clipped
from inspector.languages.identify import PHRASE_LANGUAGES, fold, gloss, language, language_of
from inspector.languages.japanese import JAPANESE
from inspector.languages.names import NAMES

_LONGEST_TEXT = 48
"""This many characters of a token are glossed."""
_LONGEST_SENSE = 40
"""A dictionary's sense is cut to this many."""


def language_of_finding(evidence: Evidence, index: int) -> str | None:
    """Return the language that the token's script shows, or else that of its term."""
    reasons, vocabulary = evidence.reasons[index], evidence.vocabulary
    if evidence.category(index) in ("mojibake", "username") or reasons[0].signal == IDENTIFIER:
        return None
    if reasons[0].signal.inherits:
        return language_of_finding(evidence, vocabulary.index_of(reasons[0].cited[0]))
    known = evidence.phrases.languages.get(index)
    text = whole_characters(vocabulary.data[index])
    own = known.code if known else language_of(text)
    if own == "ja" and not JAPANESE.is_certain(text):  # only kanji, so it may be either
        has_chinese_term = any(r.signal == TRADE_TERM and r.language == "zh" for r in reasons)
        return "zh" if has_chinese_term else "ja"
    if own in PHRASE_LANGUAGES and own != "zh":
        return own
    of_terms = (r.language for r in reasons if r.lexicon and r.language in NAMES)
    if own == "zh":
        return next((code for code in of_terms if code in PHRASE_LANGUAGES), own)
    return next(of_terms, own)


def meaning_of(
    data: bytes, code: str | None, terms: Sequence[Term] = (), reasons: Sequence[Reason] = ()
) -> str:
    """Gloss a token part by part: by the lexicon, else by the dictionary, else by its sound."""
    if explained := [reason.meaning for reason in reasons if reason.meaning]:
        return explained[-1]
    has_own_gloss = any(term.gloss for term in terms if term.language is None)
    if not has_own_gloss and (written := written_meaning(whole_characters(data))):
        return written
    glossed = {token_key(term.text): printable(term.gloss) for term in terms if term.gloss}
    # The terms that the reasons quote are those of the right language.
    glossed |= {token_key(reason.term): reason.gloss for reason in reasons if reason.gloss}
    parts = []
    for text, meaning in _cut_at_terms(bare(whole_characters(data))[:_LONGEST_TEXT], glossed):
        parts += [meaning] if meaning else _without_lexicon(text, code, is_rest=bool(glossed))
    return " + ".join(dict.fromkeys(parts))


def _cut_at_terms(text: str, glossed: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Yield the parts of the text in order, each with its gloss if it is a term."""
    key = fold(text)
    term = max((term for term in glossed if term and term in key), key=len, default=None)
    if term is None:
        yield text, ""
        return
    start = key.index(term)
    yield from _cut_at_terms(text[:start], glossed)
    yield term, glossed[term]
    yield from _cut_at_terms(text[start + len(term) :], glossed)


def _without_lexicon(text: str, code: str | None, *, is_rest: bool) -> list[str]:
    """`is_rest` says that the text is what remains beside a term, such as an ending."""
    if not (text := bare(text)) or (is_rest and _is_ending(text, code)):
        return []
    tongue = language(code or "")
    words = tongue.glosses(text)
    # Characters that make no word together are a name, whose meaning is not theirs.
    if words and (len(text) == 1 or any(len(word) > 1 for word, _ in words)):
        return [clipped(meaning, _LONGEST_SENSE) for _, meaning in words]
    reading = tongue.romanise(text)
    if reading:
        return [f"romanised: {reading}"]
    # Kanji have no reading without their word, but mostly mean what they do in Chinese.
    senses = [clipped(meaning, _LONGEST_SENSE) for _, meaning in gloss(text)]
    return [f"as Chinese: {', '.join(senses)}"] if senses else []


def _is_ending(text: str, code: str | None) -> bool:
    """Whether what remains beside a term is too little to gloss: an ending or a particle."""
    known = PHRASE_LANGUAGES.get(code or "")
    return known is None or (not known.writes_syllables and len(text) < known.shortest_word + 1)
