"""Spam majority: where most surprising phrases of a group are spam, the rest are suspect too.

A group is a language, with or without a space in front. Chinese writes no spaces, so its tokens
with one come largely from lists of keywords, and make a group of their own.
"""

from collections import defaultdict
from itertools import filterfalse

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import TRADES, Level, Reason, Signal
from inspector.contamination.resemblance import Resemblance
from inspector.contamination.thresholds import THRESHOLDS
from inspector.languages.base import PhraseLanguage

_SPAM = "{cited} of the {total} surprising {language} tokens"

MAJORITY = Signal("company", 0.6, f"it is surprising, and {_SPAM} here are spam")
SPACED_MAJORITY = MAJORITY.worded(f"it starts with a space, and {_SPAM} that do are spam")


def run(evidence: Evidence) -> None:
    phrases = evidence.phrases
    groups: defaultdict[tuple[PhraseLanguage, bool], list[int]] = defaultdict(list)
    for index in evidence.surprise:
        language = phrases.languages[index]
        spaced = evidence.texts[index].startswith(" ") and not language.writes_spaces
        if spaced or len(phrases.keys[index]) >= language.shortest_phrase:
            groups[language, spaced].append(index)
    for (language, spaced), members in groups.items():
        surprising = list(filter(evidence.is_surprising, members))
        spam = list(filter(evidence.is_spam, surprising))
        needed = max(
            THRESHOLDS.majority_tokens,
            THRESHOLDS.majority_of_surprising * len(surprising),
            THRESHOLDS.majority_of_all * len(members),
        )
        if len(spam) >= needed:
            signal = SPACED_MAJORITY if spaced else MAJORITY
            reason = Reason(signal, "spam", "likely", language.code, total=len(surprising))
            overwhelming = len(spam) >= THRESHOLDS.majority_overwhelming * len(surprising)
            _suspect(evidence, members, spam, evidence.citing(reason, spam, needed), overwhelming)


def _suspect(
    evidence: Evidence, members: list[int], spam: list[int], reason: Reason, overwhelming: bool
) -> None:
    """A token that shares no word with the spam may be a shop's brand, and is seldom `likely`."""
    resemblance, spaced = Resemblance(evidence, spam), reason.signal == SPACED_MAJORITY
    for index in filterfalse(evidence.likely.__contains__, members):
        is_rare = evidence.is_surprising(index, THRESHOLDS.slightly_surprising)
        if is_rare and index not in evidence.everyday:
            related = resemblance.shares_a_word(index)
            category = resemblance.category(index) if related or spaced else "odd"
            is_coined = overwhelming and evidence.is_extreme(index, THRESHOLDS.majority_unrelated)
            sure = (related or spaced or is_coined) and evidence.is_unexplained(index)
            level: Level = "likely" if sure else "possible"
            given = reason._replace(level=level, category=category)
            if evidence.adds_to(index, given):
                evidence.post(index, given)
        elif spaced and _is_keyword(evidence, index):
            evidence.everyday.discard(index)  # the one way out of that set
            evidence.post(index, reason._replace(category=evidence.category(index)))


def _is_keyword(evidence: Evidence, index: int) -> bool:
    """Whether the token is a trade's short word that no dictionary has, such as a brand."""
    if index not in evidence.everyday or evidence.category(index) not in TRADES:
        return False
    is_short = len(evidence.key(index)) < evidence.phrases.languages[index].shortest_phrase
    return is_short and not evidence.is_ordinary(index)
