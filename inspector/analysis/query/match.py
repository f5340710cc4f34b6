"""The tokens that match a query."""

import time
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import compress, islice, repeat
from operator import contains, not_
from typing import Any

import regex

from inspector.analysis.audit.suspicious import select
from inspector.analysis.query.grammar import Query, Term
from inspector.contamination.audit import Audit
from inspector.core.display import display_text
from inspector.core.errors import InspectorError
from inspector.core.haystack import Haystack, indexes_holding
from inspector.core.progress import Progress, silent, tracked
from inspector.core.utf8 import has_stray_bytes, loose, whole_characters
from inspector.core.vocabulary import Vocabulary, per_vocabulary

_SECONDS_ALONE = 0.01
"""For this long a match may keep other threads waiting."""
_SECONDS_A_TOKEN = 0.5
_SECONDS_FOR_ALL = 2, 1e-5
"""A regular expression gets this long, and this much more for each token."""


def matching_indexes(
    audit: Audit, query: Query, among: Sequence[int] | None = None, progress: Progress = silent
) -> Sequence[int]:
    """Those of `among`, by default every index, in the order that they have there."""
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
    """A query is whole characters, so it is in a token's bytes just when it is in this text."""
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


def _few_with_text(vocabulary: Vocabulary, term: Term) -> list[int] | None:
    """A short cut, for rare text: None where each token is better looked at."""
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
    """A dot above is not, because İ lower-cases to an i and that dot."""
    return text.lower() == text.upper() and "\u0307" not in text


def prepare(vocabulary: Vocabulary) -> None:
    """Build ahead of time the columns that a first query would wait for."""
    _lower_haystack(vocabulary)
    indexes_holding(vocabulary, b"")
    char_counts(vocabulary)


def _test(audit: Audit, term: Term, indexes: Sequence[int], progress: Progress) -> Iterable[object]:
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


def _members(audit: Audit, term: Term) -> Iterable[int]:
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
        case "is", _:
            return indexes_of(
                f.id for f in select(audit, "likely" if value == "suspicious" else value)
            )
        case "category", _:
            return indexes_of(f.id for f in select(audit, "possible", [value]))
        case "reason", _:
            findings, wanted = audit.findings(), value.lower()
            return indexes_of(f.id for f in findings if wanted in " ".join(f.sentences()).lower())
    return indexes_of(_family(audit, value))


def _family(audit: Audit, name: str) -> list[int]:
    """By its stem, or as `#id`, which spells out nothing that a mask hides."""
    findings = audit.findings()
    if member := next((f for f in findings if name == f"#{f.id}"), None):
        return [f.id for f in findings if f.kin == member.kin]
    return [f.id for f in findings if name in (f.family, display_text(f.family))]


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
