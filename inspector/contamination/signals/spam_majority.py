"""Spam majority: where most surprising phrases of a group are spam, the rest are suspect too.

A group is a language, with or without a space in front. Chinese writes no spaces, so its tokens
with one come largely from lists of keywords, and make a group of their own.
"""

from collections import defaultdict
from itertools import filterfalse

from inspector.contamination.everyday import is_plain
from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import TRADES, Level, Reason, Signal
from inspector.contamination.resemblance import Resemblance
from inspector.contamination.thresholds import THRESHOLDS
from inspector.languages.base import PhraseLanguage
from inspector.languages.chinese import CHINESE

_SPAM = "{cited} of the {total} unexpectedly rare {language} tokens"

MAJORITY = Signal("company", 0.6, f"it is rare in ordinary text, and {_SPAM} are spam")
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
    """Flag the group's other rare phrases. One unlike the spam may be an honest shop's brand."""
    resemblance, spaced = Resemblance(evidence, spam), reason.signal == SPACED_MAJORITY
    for index in filterfalse(evidence.likely.__contains__, members):
        is_rare = evidence.is_surprising(index, THRESHOLDS.slightly_surprising)
        if is_rare and index not in evidence.everyday:
            is_related = spaced or resemblance.shares_a_word(index)
            is_built_alike = overwhelming and resemblance.shares_every_character(index)
            category = resemblance.category(index) if is_related or is_built_alike else "odd"
            if is_built_alike:
                sure = not evidence.votes(index)
            elif is_related:
                sure = evidence.is_unexplained(index)
            else:
                sure = overwhelming and _is_coined(evidence, index)
            level: Level = "likely" if sure and not _is_known_name(evidence, index) else "possible"
            given = reason._replace(level=level, category=category)
            if evidence.adds_to(index, given):
                evidence.post(index, given)
        elif spaced and _is_keyword(evidence, index):
            evidence.everyday.discard(index)  # or `post` would keep it `possible`
            evidence.post(index, reason._replace(category=evidence.category(index)))


def _is_known_name(evidence: Evidence, index: int) -> bool:
    """Whether ordinary text has it as a rare word, as it has 金盾 ("Golden Shield").

    A part of a jargon term is the spammer's own name, as 钱柜 is of the casino 钱柜娱乐. So is a
    word that holds a spam token, since the word lists were counted on the web too.
    """
    phrases = evidence.phrases
    text = phrases.spelled(index)
    if not phrases.languages[index].share(text) or text in evidence.jargon:
        return False
    parts = phrases.inside(phrases.keys[index])
    return not any(evidence.is_spam(inner) for part in parts for inner in phrases.by_key[part])


def _is_coined(evidence: Evidence, index: int) -> bool:
    """Whether a phrase that shares nothing with the spam is too rare to be anything else.

    Three Chinese characters need less surprise, unless they end in a word: 忘初心 is cut from a
    saying, and ends in 初心 ("first intention"). Whole words, however many, are never coined.
    """
    language, text = evidence.phrases.languages[index], evidence.phrases.spelled(index)
    if language is CHINESE and len(text) == language.shortest_phrase:
        return evidence.is_unexplained(index) and not language.is_word(text[1:])
    is_extreme = evidence.is_extreme(index, THRESHOLDS.majority_unrelated)
    return is_extreme and not is_plain(language, text, most=len(text))


def _is_keyword(evidence: Evidence, index: int) -> bool:
    """Whether the token is a trade's short word that no dictionary has, such as a brand."""
    if index not in evidence.everyday or evidence.category(index) not in TRADES:
        return False
    is_short = len(evidence.key(index)) < evidence.phrases.languages[index].shortest_phrase
    return is_short and not evidence.is_ordinary(index)
