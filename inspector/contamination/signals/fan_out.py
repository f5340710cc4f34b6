"""Fan-out: a stem inside many odd phrases is the keyword of a campaign. It needs no lexicon."""

from collections import Counter

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Reason
from inspector.contamination.phrases import LONGEST_STEM

_AROUND_A_NAME = 6
_AROUND_A_PHRASE = 14
_AROUND_A_WORD = 4
_SHARE = 0.5
_OF_BAR = 0.03
_KNOWN = 2


def run(evidence: Evidence) -> None:
    odd = list(filter(evidence.is_odd, evidence.surprise))
    _around_names(evidence, odd)
    _around_words(evidence, odd)


def _around_names(evidence: Evidence, odd: list[int]) -> None:
    """The stem is itself a token that nobody says, such as a brand."""
    phrases = evidence.phrases
    for stem, own in {phrases.keys[index]: index for index in odd}.items():
        if not phrases.languages[own].shortest_phrase <= len(stem) <= LONGEST_STEM:
            continue
        members = phrases.containing(stem)
        if evidence.votes(own) or evidence.likely.issuperset(members):
            continue
        longer = {phrases.keys[i]: i for i in members if i != own and evidence.is_odd(i)}
        longer.pop(stem, None)
        if len(longer) < _AROUND_A_NAME:
            continue
        category, term = evidence.usual_category(members), phrases.spelled(own)
        # An encyclopedia's categories fan out too, from everyday words, but not as widely.
        language = phrases.languages[own]
        words = (w for w in phrases.split(own).words if len(w) >= language.shortest_word)
        is_plain = any(map(language.is_common, words))
        sure = category != "odd" or not is_plain or len(longer) >= _AROUND_A_PHRASE
        reason = Reason("fan-out", category, "likely" if sure else "possible", term=term)
        reason = evidence.citing(reason, longer.values(), _AROUND_A_NAME)
        for index in members:
            if not evidence.is_ordinary(index):
                _post(evidence, index, reason)


def _around_words(evidence: Evidence, odd: list[int]) -> None:
    """The stem is an everyday word, but here it keeps to phrases that nobody says."""
    phrases = evidence.phrases
    holders = Counter(unit for index in odd for unit in phrases.units(index))
    for stem in (stem for stem, times in holders.most_common() if times >= _AROUND_A_WORD):
        if evidence.likely.issuperset(phrases.containing(stem)):
            continue
        members = {phrases.keys[index]: index for index in phrases.containing(stem)}
        members.pop(stem, None)
        strange = [i for i in members.values() if evidence.stands_out(i, _OF_BAR)]
        if len(strange) < (needed := max(_AROUND_A_WORD, _SHARE * len(members))):
            continue
        category, term = evidence.usual_category(strange), phrases.spelled(strange[0], stem)
        reason = Reason("fan-out", category, "possible", "word", term=term, figures=(len(members),))
        reason = evidence.citing(reason, strange, needed)
        # Where several of them are known to be spam, the stem is that trade's.
        spam = list(filter(evidence.is_spam, members.values()))
        if len(spam) >= _KNOWN:
            reason = Reason(
                "spread",
                evidence.usual_category(spam),
                "likely",
                term=term,
                figures=(len(members),),
            )
            reason = evidence.citing(reason, spam, _KNOWN)
        for index in phrases.containing(stem):
            if evidence.is_odd(index) and not evidence.votes(index):
                _post(evidence, index, reason)


def _post(evidence: Evidence, index: int, reason: Reason) -> None:
    """With no sign of a trade, a string of nouns is taken for a name or a technical term."""
    is_vague = reason.level == "possible" and reason.category == "odd"
    if is_vague and index in evidence.surprise and evidence.phrases.is_compound_noun(index):
        return
    if evidence.adds_to(index, reason):
        evidence.post(index, reason, reason.term)
