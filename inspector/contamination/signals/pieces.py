"""Pieces: a token that is no word, and only goes into flagged tokens, was learned from them."""

from bisect import bisect_left
from collections.abc import Iterator

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Reason
from inspector.core.display import display_text

_SHORTEST = 5
_NEAR = 0.7
"""Frequency falls as 1 / rank, so a piece this near its whole was mostly seen inside it."""


def run(evidence: Evidence) -> None:
    texts = evidence.vocabulary.texts
    flagged = [index for index in evidence.reasons if index not in evidence.phrases.surprise]
    pieces = [*_of_phrases(evidence, flagged), *_of_words(evidence, flagged)]
    involved = {index for piece, wholes in pieces for index in (piece, *wholes)}
    order = evidence.vocabulary.learning_order
    place = {index: n for n, index in enumerate(order) if index in involved}
    for index, wholes in pieces:
        if (
            index in evidence.reasons
            or not wholes
            or not all(w in evidence.reasons for w in wholes)
        ):
            continue
        if place[index] >= _NEAR * min(place[whole] for whole in wholes):
            longest = max(wholes, key=lambda whole: len(texts[whole] or ""))
            example = display_text(texts[longest] or "")
            cited = (evidence.vocabulary.ids[longest],)
            reason = Reason(
                "piece", evidence.category(longest), "possible", cited=cited, example=example
            )
            evidence.post(index, reason, *evidence.stems.get(longest, [])[:1])


def _of_phrases(evidence: Evidence, flagged: list[int]) -> Iterator[tuple[int, list[int]]]:
    """Each token inside a flagged phrase, with all that hold it. Chinese has its own signals."""
    phrases = evidence.phrases
    outer = [phrases.keys[index] for index in flagged if index in phrases.keys]
    for key in sorted({part for whole in outer for part in phrases.inside(whole)}):
        if len(key) >= _SHORTEST and not phrases.surprise.keys() & phrases.by_key[key]:
            wholes = [index for index in phrases.containing(key) if phrases.keys[index] != key]
            yield from ((index, wholes) for index in phrases.by_key[key])


def _of_words(evidence: Evidence, flagged: list[int]) -> Iterator[tuple[int, list[int]]]:
    """Each token that starts a flagged word and is none itself, with all that start with it."""
    texts = evidence.vocabulary.texts
    spaced = [
        text for index in flagged if index not in evidence.phrases.keys and (text := texts[index])
    ]
    starts = {text[:end] for text in spaced for end in range(_SHORTEST, min(len(text), 32))}
    openings = {start[:_SHORTEST] for start in starts}
    alike = sorted((t, index) for index, t in enumerate(texts) if t and t[:_SHORTEST] in openings)
    starts -= evidence.words_among(text for text, _ in alike if text in starts)
    for place, (text, index) in enumerate(alike):
        if text in starts:
            end = bisect_left(alike, (text + "\U0010ffff", 0), place)
            yield index, [whole for _, whole in alike[place + 1 : end]]
