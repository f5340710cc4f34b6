"""Fan-out: a stem in many surprising phrases is a campaign's keyword. It needs no lexicon."""

from collections import Counter

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Reason, Signal
from inspector.contamination.signals.spread import SPREAD
from inspector.contamination.thresholds import THRESHOLDS

AROUND_A_NAME = Signal(
    "fan-out", 0.6, "{term} is no dictionary word, yet {cited} longer tokens hold it"
)
AROUND_A_WORD = AROUND_A_NAME.worded(
    "{cited} of the {total} tokens with {term} are unexpectedly rare, and in no other vocabulary"
)


def run(evidence: Evidence) -> None:
    surprising = list(filter(evidence.is_surprising, evidence.surprise))
    _around_names(evidence, surprising)
    _around_words(evidence, surprising)


def _around_names(evidence: Evidence, surprising: list[int]) -> None:
    """Flag the tokens that hold a surprising token, such as a brand, if there are many."""
    phrases = evidence.phrases
    for stem, own in {phrases.keys[index]: index for index in surprising}.items():
        if not phrases.can_be_stem(own):
            continue
        members = phrases.containing(stem)
        if evidence.votes(own) or evidence.likely.issuperset(members):
            continue
        longer = {phrases.keys[i]: i for i in members if i != own and evidence.is_surprising(i)}
        longer.pop(stem, None)
        if len(longer) < THRESHOLDS.fan_out_name:
            continue
        category, term = evidence.usual_category(members), phrases.spelled(own)
        # An encyclopedia's categories fan out too, from everyday words, but not as widely.
        language = phrases.languages[own]
        words = (w for w in phrases.split(own).words if len(w) >= language.shortest_word)
        is_plain = any(map(language.is_common, words))
        is_brand = len(longer) >= THRESHOLDS.fan_out_plain_name
        if is_brand:
            evidence.brands.update(members)
        sure = category != "odd" or not is_plain or is_brand
        reason = Reason(AROUND_A_NAME, category, "likely" if sure else "possible", term=term)
        reason = evidence.citing(reason, longer.values(), THRESHOLDS.fan_out_name)
        for index in members:
            if not evidence.is_ordinary(index):
                _post(evidence, index, reason)


def _around_words(evidence: Evidence, surprising: list[int]) -> None:
    """Flag the surprising tokens that hold an everyday word, if most of its tokens are such."""
    phrases = evidence.phrases
    holders = Counter(unit for index in surprising for unit in phrases.units(index))
    for stem in (stem for stem, times in holders.most_common() if times >= THRESHOLDS.fan_out_word):
        if evidence.likely.issuperset(phrases.containing(stem)):
            continue
        members = {phrases.keys[index]: index for index in phrases.containing(stem)}
        members.pop(stem, None)
        extreme = [i for i in members.values() if evidence.is_extreme(i, THRESHOLDS.nearly_extreme)]
        needed = max(THRESHOLDS.fan_out_word, THRESHOLDS.fan_out_word_share * len(members))
        if len(extreme) < needed:
            continue
        category, term = evidence.usual_category(extreme), phrases.spelled(extreme[0], stem)
        reason = Reason(AROUND_A_WORD, category, "possible", term=term, total=len(members))
        reason = evidence.citing(reason, extreme, needed)
        # Where several of them are known to be spam, the stem is that trade's.
        spam = list(filter(evidence.is_spam, members.values()))
        if len(spam) >= THRESHOLDS.fan_out_spam:
            category = evidence.usual_category(spam)
            reason = Reason(SPREAD, category, "likely", term=term, total=len(members))
            reason = evidence.citing(reason, spam, THRESHOLDS.fan_out_spam)
        for index in phrases.containing(stem):
            if evidence.is_unexplained(index):
                _post(evidence, index, reason)


def _post(evidence: Evidence, index: int, reason: Reason) -> None:
    """With no sign of a trade, a string of nouns is taken for a name or a technical term."""
    is_vague = reason.level == "possible" and reason.category == "odd"
    if is_vague and index in evidence.surprise and evidence.phrases.is_compound_noun(index):
        return
    if evidence.adds_to(index, reason):
        evidence.post(index, reason, reason.term)
