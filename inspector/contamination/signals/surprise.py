"""Rank surprise: a phrase that was learned far earlier than ordinary text could explain.

Every vocabulary has rare names and terms, so it flags a token by itself only if no other
vocabulary has that token. Otherwise it only agrees with other evidence.
"""

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Level, Reason, Signal
from inspector.contamination.thresholds import THRESHOLDS

_RARER = "{surprise} times rarer in ordinary {language} than its rank implies"

EXTREME = Signal(
    "rank surprise", 0.35, _RARER + ", and no other vocabulary has it", about_family=False
)
COINED = EXTREME.worded(_RARER + ", holds no word, and no other vocabulary has it")
AGREES = EXTREME.worded(_RARER)._replace(flags_alone=False)


def run(evidence: Evidence) -> None:
    for index in filter(evidence.is_surprising, evidence.surprise):
        coined = _is_coined(evidence, index)
        beyond_doubt = coined and evidence.is_extreme(index, THRESHOLDS.coined_likely)
        level: Level = "possible"
        if beyond_doubt and index not in evidence.likely:
            signal, level = COINED, "likely"
        elif index in evidence.reasons:
            signal = AGREES
        elif coined and evidence.is_extreme(index, THRESHOLDS.coined_possible):
            signal = COINED
        elif _is_extreme_phrase(evidence, index):
            signal = EXTREME
        else:
            continue
        code, times = evidence.phrases.languages[index].code, evidence.surprise[index]
        evidence.post(index, Reason(signal, "odd", level, code, surprise=times))


def _is_extreme_phrase(evidence: Evidence, index: int) -> bool:
    """Whether surprise alone flags the phrase.

    A piece of a sentence, such as one that starts with 的 ("of"), needs little, since only a
    template repeats one. A string of nouns needs far more, since it may be a name.
    """
    language, words = evidence.phrases.languages[index], evidence.phrases.split(index).words
    if len(evidence.phrases.keys[index]) < language.shortest_phrase:
        return False
    if language.is_compound_noun(words):
        return evidence.is_extreme(index, THRESHOLDS.string_of_nouns)
    particles = min(language.loose_particles(words), THRESHOLDS.most_particles)
    return evidence.is_extreme(index, THRESHOLDS.per_particle**particles)


def _is_coined(evidence: Evidence, index: int) -> bool:
    """Whether the token is a short name that falls into single characters, and holds no word."""
    language, key = evidence.phrases.languages[index], evidence.phrases.keys[index]
    if len(key) != language.shortest_phrase or not (language.writes_syllables and key.isalpha()):
        return False
    words = (word for word in evidence.phrases.split(index).words if len(word) > 1)
    return not any(language.is_word(word) or language.is_common(word) for word in words)
