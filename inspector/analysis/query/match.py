"""The tokens that match a query."""

import time
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import compress, islice, repeat
from operator import contains, not_
from typing import Any

import regex

from inspector.analysis.origin.ancestry.inheritance import inherited_among
from inspector.analysis.query.findings import matching_findings
from inspector.analysis.query.grammar import Condition, Query
from inspector.core.errors import InspectorError
from inspector.core.haystack import Haystack, indexes_holding
from inspector.core.progress import Progress, silent, tracked
from inspector.core.utf8 import has_stray_bytes, loose, whole_characters
from inspector.core.vocabulary import Vocabulary, per_vocabulary
from inspector.languages.identify import token_languages
from inspector.review.audit import Audit

_SECONDS_ALONE = 0.01
"""For this long a match may keep other threads waiting."""
_SECONDS_A_TOKEN = 0.5
_SECONDS_FOR_ALL = 2, 1e-5
"""A regular expression gets this long, and this much more for each token."""


def matching_indexes(
    audit: Audit, query: Query, among: Sequence[int] | None = None, progress: Progress = silent
) -> Sequence[int]:
    """Return the indexes in `among` (by default all) that match, in the order given."""
    everything = range(len(audit.vocabulary))
    indexes = everything if among is None else among
    for term in sorted(query.terms, key=lambda term: term.key == "regex"):  # slow last
        if indexes == everything and (few := _few_with_text(audit.vocabulary, term)) is not None:
            indexes = few
            continue
        hits = _test(audit, term, indexes, progress)
        indexes = list(compress(indexes, map(not_, hits) if term.negated else hits))
    return indexes


@per_vocabulary
def loose_texts(vocabulary: Vocabulary) -> list[str]:
    """Return each token's text, with any stray bytes as surrogates, which no query matches."""
    return [
        text or loose(data) for text, data in zip(vocabulary.texts, vocabulary.data, strict=True)
    ]


@per_vocabulary
def lower_texts(vocabulary: Vocabulary) -> list[str]:
    return [text if text.islower() else text.lower() for text in loose_texts(vocabulary)]


@per_vocabulary
def char_counts(vocabulary: Vocabulary) -> list[int]:
    counts = list(map(len, loose_texts(vocabulary)))
    for index in vocabulary.fragment_indexes:
        counts[index] = len(whole_characters(vocabulary.data[index]))
    return counts


@per_vocabulary
def ranks(vocabulary: Vocabulary) -> list[int | None]:
    return [token.rank for token in vocabulary]


@per_vocabulary
def _lower_haystack(vocabulary: Vocabulary) -> Haystack:
    texts = lower_texts(vocabulary)
    return Haystack(list(map(str.encode, texts, repeat("utf-8"), repeat("surrogateescape"))))


def _few_with_text(vocabulary: Vocabulary, term: Condition) -> list[int] | None:
    """Find rare text with one search of all tokens. Return None if that would not be faster."""
    if term.key != "text" or term.negated or has_stray_bytes(term.value):
        return None
    if len(part := term.value.encode()) <= 1:
        return None
    if term.value != term.value.lower() or _is_caseless(term.value):
        indexes = indexes_holding(vocabulary, part)
    else:
        indexes = _lower_haystack(vocabulary).holding(part)
    most = len(vocabulary) // 20
    few = list(islice(indexes, most + 1))
    return few if len(few) <= most else None


def _is_caseless(text: str) -> bool:
    """Whether the text has no case. A dot above counts as cased: İ lower-cases to i and a dot."""
    return text.lower() == text.upper() and "\u0307" not in text


def prepare(vocabulary: Vocabulary) -> None:
    """Build ahead of time the columns that a first query would wait for."""
    _lower_haystack(vocabulary)
    indexes_holding(vocabulary, b"")
    char_counts(vocabulary)


def _test(
    audit: Audit, term: Condition, indexes: Sequence[int], progress: Progress
) -> Iterable[object]:
    vocabulary, value = audit.vocabulary, term.value

    def column(values: Sequence[Any]) -> Iterable[Any]:
        return values if indexes == range(len(values)) else map(values.__getitem__, indexes)

    match term.key:
        case "text":
            texts = lower_texts(vocabulary) if value == value.lower() else loose_texts(vocabulary)
            return map(contains, column(texts), repeat(value))
        case "regex":
            return _search_each(value, loose_texts(vocabulary), indexes, progress)
        case "len":
            return map(value.__contains__, column(char_counts(vocabulary)))
        case "bytes":
            return map(value.__contains__, map(len, column(vocabulary.data)))
        case "id":
            return map(value.__contains__, column(vocabulary.ids))
        case "rank":
            return (rank is not None and rank in value for rank in column(ranks(vocabulary)))
    return map(set(_members(audit, term)).__contains__, indexes)


def _members(audit: Audit, term: Condition) -> Iterable[int]:
    vocabulary, value = audit.vocabulary, term.value
    indexes_of = partial(map, vocabulary.index_of)
    match term.key, value:
        case "script", _:
            return vocabulary.written_in(value).indexes
        case "hex", _:
            return indexes_holding(vocabulary, value)
        case "kind", "text":
            return (index for index, text in enumerate(vocabulary.texts) if text is not None)
        case "kind", "fragment":
            return vocabulary.fragment_indexes
        case "kind", _:
            return indexes_of(i for i, kind in vocabulary.reserved.items() if kind == value)
        case "is", "continuation":
            return indexes_of(vocabulary.continuations)
        case "verdict", "none":
            judged = set(indexes_of(i for i, mark in audit.marks.items() if mark.verdict))
            return (index for index in range(len(vocabulary)) if index not in judged)
        case "verdict", _:
            return indexes_of(i for i, mark in audit.marks.items() if mark.verdict == value)
        case "is", "inherited":
            return indexes_of(inherited_among(vocabulary, vocabulary.ids))
        case "language", _:
            return _in_language(audit, value)
    return indexes_of(finding.id for finding in matching_findings(audit, term))


def _in_language(audit: Audit, code: str) -> Iterable[int]:
    """A finding's language counts first, since its term tells more than its letters do."""
    vocabulary = audit.vocabulary
    languages = dict(enumerate(token_languages(vocabulary)))
    languages |= {vocabulary.index_of(found.id): found.language for found in audit.findings()}
    return (index for index, language in languages.items() if language == code)


def _search_each(
    pattern: regex.Pattern[str], texts: list[str], indexes: Sequence[int], progress: Progress
) -> Iterable[object]:
    deadline = time.monotonic() + _SECONDS_FOR_ALL[0] + _SECONDS_FOR_ALL[1] * len(indexes)
    find, now = pattern.search, time.monotonic
    try:
        for index in tracked(indexes, "Searching", progress, every=64):
            try:
                yield find(texts[index], timeout=_SECONDS_ALONE)
            except TimeoutError:
                yield find(texts[index], timeout=_SECONDS_A_TOKEN, concurrent=True)
            if now() > deadline:
                raise TimeoutError
    except (TimeoutError, MemoryError) as error:
        raise InspectorError(
            f"/{pattern.pattern}/ is too slow. Avoid a repeat inside a repeat, as in (a+)+."
        ) from error
