"""Fan-out: a phrase that nobody says, inside many tokens, is a keyword. It needs no lexicon."""

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Reason

_FEWEST = 6


def run(evidence: Evidence) -> None:
    phrases = evidence.phrases
    for stem in dict.fromkeys(phrases.keys[r] for r in phrases.surprise if evidence.surprising(r)):
        members = phrases.containing(stem)
        if len(members) <= _FEWEST:
            continue
        longer = {phrases.keys[index] for index in members if evidence.surprising(index)} - {stem}
        if len(stem) < 3 or len(longer) < _FEWEST or evidence.phrases.is_word(stem):
            continue
        category = evidence.usual_category(members)
        reason = Reason("fan-out", category, "likely", term=stem, figures=(len(longer),))
        for index in members:
            if index not in evidence.likely:
                evidence.post(index, reason, stem)
