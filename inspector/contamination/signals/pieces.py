"""Pieces: a token that is no word, and only goes into flagged tokens, was learned from them."""

from collections import defaultdict
from collections.abc import Iterator

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Reason
from inspector.contamination.phrases import LONGEST_STEM

_SHORTEST = 5
_NEAR = 0.7
"""Frequency falls as 1 / rank, so a piece this near its whole was mostly seen inside it."""


def run(evidence: Evidence) -> None:
    flagged = evidence.reasons.keys() - evidence.everyday - evidence.added.keys()
    # A piece of a merely surprising phrase is no better evidence than that phrase was.
    flagged -= {
        i for i in flagged - evidence.likely if evidence.reasons[i][0].signal == "rank surprise"
    }
    pieces = [
        (index, wholes)
        for index, wholes in (*_of_phrases(evidence, flagged), *_of_words(evidence, flagged))
        if wholes and flagged.issuperset(wholes)
    ]
    involved = {index for piece, wholes in pieces for index in (piece, *wholes)}
    order = evidence.vocabulary.learning_order
    place = {index: n for n, index in enumerate(order) if index in involved}
    for index, wholes in pieces:
        if place[index] >= _NEAR * min(place[whole] for whole in wholes):
            longest = max(wholes, key=lambda whole: len(evidence.texts[whole]))
            reason = Reason("piece", evidence.category(longest), "possible")
            reason = evidence.citing(reason, wholes, len(wholes))
            evidence.post(index, reason, *evidence.stems.get(longest, [])[:1])


def _is_open(evidence: Evidence, index: int) -> bool:
    known = index in evidence.reasons or index in evidence.added
    return not known and not evidence.is_ordinary(index)


def _of_phrases(evidence: Evidence, flagged: set[int]) -> Iterator[tuple[int, list[int]]]:
    """Yield each token inside a flagged phrase, with all the tokens that hold it."""
    phrases = evidence.phrases
    outer = [phrases.keys[index] for index in flagged if index in phrases.keys]
    for key in sorted({part for whole in outer for part in phrases.inside(whole)}):
        for index in phrases.by_key[key]:
            language = phrases.languages.get(index)
            shortest = language.shortest_phrase if language else _SHORTEST
            if language and phrases.is_compound_noun(index) and not evidence.is_odd(index):
                continue
            if len(key) >= shortest and not evidence.votes(index) and _is_open(evidence, index):
                yield index, [i for i in phrases.containing(key) if phrases.keys[i] != key]


def _of_words(evidence: Evidence, flagged: set[int]) -> Iterator[tuple[int, list[int]]]:
    """Yield each token that starts or ends a flagged word, with all that start or end so."""
    texts = evidence.texts
    words = [texts[index] for index in flagged if index not in evidence.phrases.keys]
    parts = {part for word in words for part in _edges(word)}
    pieces = {t: i for i, t in enumerate(texts) if t in parts and _is_open(evidence, i)}
    starts, ends = {piece[:_SHORTEST] for piece in pieces}, {piece[-_SHORTEST:] for piece in pieces}
    wholes: defaultdict[int, list[int]] = defaultdict(list)
    for index, text in enumerate(texts):
        if text[:_SHORTEST] in starts or text[-_SHORTEST:] in ends:
            for piece in _edges(text) & pieces.keys():
                wholes[pieces[piece]].append(index)
    yield from wholes.items()


def _edges(word: str) -> set[str]:
    """Return the word's starts and ends that are long enough to be a piece of it."""
    sizes = range(_SHORTEST, min(len(word), LONGEST_STEM))
    return {part for size in sizes for part in (word[:size], word[-size:])}
