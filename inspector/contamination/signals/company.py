"""Company: where most odd phrases of one kind have proved to be spam, the rest are suspect too.

A kind is a language, with or without a space in front. Chinese writes no spaces, so its tokens
with one come largely from lists of keywords, and make a kind of their own.
"""

from collections import defaultdict
from itertools import filterfalse

from inspector.contamination.evidence import SLIGHTLY_ODD, SURPRISING, Evidence
from inspector.contamination.findings import TRADES, Level, Reason
from inspector.contamination.resemblance import Resemblance
from inspector.languages.base import PhraseLanguage

_FEWEST = 12
_OF_THE_ODD = 0.5
_NEARLY_ALL = 0.75
_OF_ALL = 0.15


def run(evidence: Evidence) -> None:
    phrases = evidence.phrases
    kinds: defaultdict[tuple[PhraseLanguage, bool], list[int]] = defaultdict(list)
    for index in evidence.surprise:
        language = phrases.languages[index]
        spaced = evidence.texts[index].startswith(" ") and not language.writes_spaces
        if spaced or len(phrases.keys[index]) >= language.shortest_phrase:
            kinds[language, spaced].append(index)
    for (language, spaced), members in kinds.items():
        odd = list(filter(evidence.is_odd, members))
        spam = list(filter(evidence.is_spam, odd))
        needed = max(_FEWEST, _OF_THE_ODD * len(odd), _OF_ALL * len(members))
        if len(spam) >= needed:
            variant = "spaced" if spaced else ""
            reason = Reason(
                "company", "spam", "likely", variant, language.code, figures=(len(odd),)
            )
            overwhelming = spaced or len(spam) >= _NEARLY_ALL * len(odd)
            _suspect(evidence, members, spam, evidence.citing(reason, spam, needed), overwhelming)


def _suspect(
    evidence: Evidence, members: list[int], spam: list[int], reason: Reason, overwhelming: bool
) -> None:
    """Unless the spam is overwhelming, only a token that shares a word with it is `likely`."""
    resemblance = Resemblance(evidence, spam)
    for index in filterfalse(evidence.likely.__contains__, members):
        if evidence.is_odd(index, SLIGHTLY_ODD) and index not in evidence.everyday:
            related = resemblance.shares_a_word(index)
            category = (
                resemblance.category(index) if related or reason.variant == "spaced" else "odd"
            )
            sure = (related or overwhelming) and _is_strange(evidence, index)
            level: Level = "likely" if sure else "possible"
            given = reason._replace(level=level, category=category)
            if evidence.adds_to(index, given):
                evidence.post(index, given)
        elif reason.variant == "spaced" and _is_keyword(evidence, index):
            evidence.everyday.discard(index)
            evidence.post(index, reason._replace(category=evidence.category(index)))


def _is_strange(evidence: Evidence, index: int) -> bool:
    """Two everyday words, as in "contact support", must be ten times as surprising as others."""
    language, words = evidence.phrases.languages[index], evidence.phrases.split(index).words
    is_plain = len(words) <= 2 and all(len(word) > 1 and language.is_word(word) for word in words)
    times = 10 * SURPRISING if is_plain else SURPRISING
    return evidence.is_odd(index, times) and not evidence.votes(index)


def _is_keyword(evidence: Evidence, index: int) -> bool:
    """Whether the token is a trade's short word that no dictionary has, such as a brand."""
    if index not in evidence.everyday or evidence.category(index) not in TRADES:
        return False
    is_short = len(evidence.key(index)) < evidence.phrases.languages[index].shortest_phrase
    return is_short and not evidence.is_ordinary(index)
