"""The tokens that are no findings, with the least explained first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, cycle, pairwise

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import TRADES
from inspector.core.haystack import holding_any
from inspector.core.progress import Progress, silent, tracked
from inspector.core.scripts import script_of
from inspector.languages.spaced import usage
from inspector.review.audit import Audit

_WIDTHS = {"Han": 3, "Hangul": 2.5, "Hiragana": 1.5, "Katakana": 1.5}
"""How many letters of an alphabet a character is worth."""
_PER_VOTE, _MOST_VOTES = 3, 4
_LISTED = 4
_CAMEL_CASE = 5
_KIN = 8
_STEM = 6
"""How many characters make a stem."""
_RARE_STEM = 12
"""A stem is rare if at most this many tokens that are no findings have it."""
_SHORT_BYTES = 3


def shortlist(audit: Audit, progress: Progress = silent) -> list[int]:
    """Return the ids of all tokens that have a letter, and neither a finding nor a verdict.

    A token is unexplained if it is long, and neither other vocabularies nor word lists have it.
    """
    vocabulary = audit.vocabulary
    evidence = Evidence(vocabulary, terms=())
    settled = {finding.id for finding in audit.findings()}
    settled |= {token_id for token_id, mark in audit.marks.items() if mark.verdict}
    indexes = [
        index
        for index in (*vocabulary.learning_order, *evidence.added)
        if vocabulary.ids[index] not in settled and any(map(str.isalpha, evidence.texts[index]))
    ]
    kin = _kin_of_spam(audit, evidence, indexes)
    scores: dict[int, float] = {}
    unknown = []
    for index in tracked(indexes, "Choosing the least explained tokens", progress):
        text = evidence.texts[index].strip()
        votes, is_listed = evidence.votes(index), _is_listed(evidence, index)
        scores[index] = (
            sum(map(_width, text))
            - _PER_VOTE * min(votes, _MOST_VOTES)
            - _LISTED * is_listed
            + _CAMEL_CASE * _is_camel_case(text)
            + _KIN * (index in kin)
        )
        if not votes and not is_listed and len(text.encode()) > _SHORT_BYTES:
            unknown.append(index)
    by_score = sorted(indexes, key=lambda index: -scores[index])
    return [vocabulary.ids[index] for index in _in_turns(by_score, unknown)]


def _in_turns(by_score: Sequence[int], unknown: Sequence[int]) -> Iterator[int]:
    """Give every fourth place to the earliest unknown token, which may be too short to score."""
    best = iter(by_score)
    taken: set[int] = set()
    for source in cycle((best, best, best, chain(unknown, best))):
        index = next((index for index in source if index not in taken), None)
        if index is None:
            return
        taken.add(index)
        yield index


@cache
def _width(char: str) -> float:
    return _WIDTHS.get(script_of(char), 1)


def _is_camel_case(text: str) -> bool:
    return any(first.islower() and second.isupper() for first, second in pairwise(text))


def _is_listed(evidence: Evidence, index: int) -> bool:
    phrases = evidence.phrases
    if index in phrases.keys:
        return phrases.is_word(index) or phrases.is_part_of_word(index)
    return bool(usage(evidence.key(index)))


def _kin_of_spam(audit: Audit, evidence: Evidence, indexes: Sequence[int]) -> set[int]:
    """Return the tokens that share a rare stem with a contaminated one."""
    spam = (finding.id for finding in audit.findings() if finding.category in TRADES)
    stems = {stem for i in spam for stem in _stems(evidence.words[audit.vocabulary.index_of(i)])}
    words = [evidence.words[index] for index in indexes]
    shared = {indexes[p]: _stems(words[p]) & stems for p in holding_any(words, list(stems))}
    holders = Counter(chain.from_iterable(shared.values()))
    return {i for i, own in shared.items() if any(holders[stem] <= _RARE_STEM for stem in own)}


def _stems(word: str) -> set[str]:
    return {word[start : start + _STEM] for start in range(len(word) - _STEM + 1)}
