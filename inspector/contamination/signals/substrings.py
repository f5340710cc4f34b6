"""Substrings: a token that is no word, and is only in flagged tokens, was learned from them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import compress, count

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Reason, Signal
from inspector.contamination.signals import surprise
from inspector.contamination.thresholds import THRESHOLDS
from inspector.core.haystack import holding_any

SUBSTRING = Signal(
    "piece",
    0.3,
    "every longer token that holds it is flagged, such as {example}",
    about_family=False,
    inherits=True,
)


def run(evidence: Evidence) -> None:
    flagged = evidence.reasons.keys() - evidence.everyday - evidence.added.keys()
    # A part of a merely surprising phrase is no better evidence than that phrase was.
    first = {index: evidence.reasons[index][0].signal for index in flagged - evidence.likely}
    flagged -= {index for index, signal in first.items() if signal.name == surprise.EXTREME.name}
    parts = [
        (index, wholes)
        for index, wholes in (*_of_phrases(evidence, flagged), *_of_words(evidence, flagged))
        if wholes and flagged.issuperset(wholes)
    ]
    involved = {index for part, wholes in parts for index in (part, *wholes)}
    order = evidence.vocabulary.learning_order
    place = {order[n]: n for n in compress(count(), map(involved.__contains__, order))}
    for index, wholes in parts:
        if place[index] >= THRESHOLDS.substring_rank * min(place[whole] for whole in wholes):
            longest = max(wholes, key=lambda whole: len(evidence.texts[whole]))
            reason = Reason(SUBSTRING, evidence.category(longest), "possible")
            reason = evidence.citing(reason, wholes, len(wholes))
            evidence.post(index, reason, *evidence.stems.get(longest, [])[:1])


def _is_open(evidence: Evidence, index: int) -> bool:
    """Whether the token was learned, and is neither flagged nor ordinary."""
    known = index in evidence.reasons or index in evidence.added
    return not known and not evidence.is_ordinary(index)


def _of_phrases(evidence: Evidence, flagged: set[int]) -> Iterator[tuple[int, list[int]]]:
    """Yield each token inside a flagged phrase, with all the tokens that hold it."""
    phrases = evidence.phrases
    outer = [phrases.keys[index] for index in flagged if index in phrases.keys]
    for key in sorted({part for whole in outer for part in phrases.inside(whole)}):
        for index in phrases.by_key[key]:
            language = phrases.languages.get(index)
            shortest = language.shortest_phrase if language else THRESHOLDS.substring_length
            if language and phrases.is_compound_noun(index) and not evidence.is_surprising(index):
                continue
            if len(key) >= shortest and not evidence.votes(index) and _is_open(evidence, index):
                yield index, [i for i in phrases.containing(key) if phrases.keys[i] != key]


def _of_words(evidence: Evidence, flagged: set[int]) -> Iterator[tuple[int, list[int]]]:
    """Yield each token that starts or ends a flagged word, with all that start or end so."""
    texts = evidence.texts
    words = [texts[index] for index in flagged if index not in evidence.phrases.keys]
    edges = {edge for word in words for edge in _edges(word)}
    found = compress(count(), map(edges.__contains__, texts))
    parts = {texts[index]: index for index in found if _is_open(evidence, index)}
    wholes: defaultdict[int, list[int]] = defaultdict(list)
    for index in holding_any(texts, parts):
        for part in _edges(texts[index]) & parts.keys():
            wholes[parts[part]].append(index)
    yield from wholes.items()


def _edges(word: str) -> set[str]:
    """Return the word's starts and ends that are long enough to count."""
    sizes = range(THRESHOLDS.substring_length, min(len(word), THRESHOLDS.longest_stem))
    return {part for size in sizes for part in (word[:size], word[-size:])}
