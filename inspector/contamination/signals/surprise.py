"""Rank surprise: a phrase that was learned far earlier than ordinary text could explain.

Every vocabulary has rare names and terms, so it flags a token by itself only if no other
vocabulary has that token. Otherwise it only agrees with other evidence.
"""

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Level, Reason

_COINED = 0.1
"""A coined name needs to be only a tenth as surprising as another phrase."""
_BEYOND_DOUBT = 100
_NOUNS = 1000


def run(evidence: Evidence) -> None:
    phrases = evidence.phrases
    for index in filter(evidence.is_odd, evidence.surprise):
        language = phrases.languages[index]
        is_phrase = len(phrases.keys[index]) >= language.shortest_phrase
        # A coined name is short and falls into single characters. A term is made of words.
        coined = len(phrases.keys[index]) == language.shortest_phrase and _is_coined(
            evidence, index
        )
        level: Level = "possible"
        if coined and evidence.stands_out(index, _BEYOND_DOUBT) and index not in evidence.likely:
            variant, level = "coined", "likely"
        elif index in evidence.reasons:
            variant = "agrees"
        elif coined and evidence.stands_out(index, _COINED):
            variant = "coined"
        elif is_phrase and _stands_alone(evidence, index):
            variant = ""
        else:
            continue
        figures = (evidence.surprise[index],)
        evidence.post(
            index, Reason("rank surprise", "odd", level, variant, language.code, figures=figures)
        )


def _stands_alone(evidence: Evidence, index: int) -> bool:
    """A template leaves pieces of sentences. A string of nouns is more often a name or a term."""
    language, words = evidence.phrases.languages[index], evidence.phrases.split(index).words
    if language.is_compound_noun(words):
        return evidence.stands_out(index, _NOUNS)
    return evidence.stands_out(index, 0.1 ** min(language.loose_particles(words), 2))


def _is_coined(evidence: Evidence, index: int) -> bool:
    language = evidence.phrases.languages[index]
    words = evidence.phrases.split(index).words
    has_word = any(
        len(word) > 1 and (language.is_word(word) or language.is_common(word)) for word in words
    )
    return language.writes_syllables and evidence.key(index).isalpha() and not has_word
