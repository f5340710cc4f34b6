"""Families: a phrase that is no word, and lives mostly inside flagged tokens, is their stem."""

from inspector.contamination.evidence import SURPRISING, Evidence
from inspector.contamination.findings import Reason
from inspector.core.display import display_text

_SHARE = 0.5


def run(evidence: Evidence, fresh: set[int]) -> None:
    """Looks at the stems of the `fresh` indexes: those flagged since the last run."""
    phrases = evidence.phrases
    sources = {phrases.keys[index] for index in evidence.judged_spam(evidence.likely)}
    news = {phrases.keys[index] for index in evidence.judged_spam(fresh)}
    stems = news.union(*map(phrases.inside, news))
    for stem in sorted(stems, key=lambda stem: (-len(stem), stem)):
        members = phrases.containing(stem)
        if evidence.likely.issuperset(members) or evidence.phrases.is_word(stem):
            continue
        if stem not in sources and phrases.in_a_word(stem):
            continue
        flagged = [index for index in members if evidence.is_spam(index)]
        others = len(members) - sum(not evidence.is_spam(index) for index in phrases.by_key[stem])
        # A phrase that is not surprising in itself must never be seen in other company.
        surprise = max(phrases.surprise.get(index, 0) for index in phrases.by_key[stem])
        needed = _SHARE if surprise >= SURPRISING else 1 if len(stem) > 2 and surprise >= 1 else 2
        if len(flagged) < needed * others:
            continue
        example = max(flagged, key=lambda index: len(phrases.keys[index]))
        reason = Reason(
            "family",
            evidence.usual_category(flagged),
            "likely",
            term=stem,
            cited=(evidence.vocabulary.ids[example],),
            example=display_text(phrases.keys[example]),
            figures=(len(flagged), len(members)),
        )
        for index in members:
            if index not in evidence.likely and not evidence.phrases.is_word(phrases.keys[index]):
                evidence.post(index, reason, stem)
