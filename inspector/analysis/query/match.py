"""The tokens that match a query. What only one term needs is imported with it, to start fast."""

import time
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, compress, islice, repeat
from operator import contains, not_
from typing import Any

import regex

from inspector.analysis.query.grammar import Condition, Query
from inspector.contamination.findings import TRADES, Finding
from inspector.core.display import display_text
from inspector.core.errors import InspectorError
from inspector.core.haystack import Haystack, indexes_holding
from inspector.core.progress import Progress, silent, tracked
from inspector.core.utf8 import has_stray_bytes, loose, whole_characters
from inspector.core.vocabulary import Vocabulary, per_vocabulary
from inspector.languages.names import unrecognised
from inspector.review.audit import Audit
from inspector.sources.network import Network

_SECONDS_ALONE = 0.01
"""A match that takes longer is run again, and lets other threads work. All times are CPU time."""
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
    if vocabulary.merges is not None:
        vocabulary.merges.build_index()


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
        case "rank":
            return (rank is not None and rank in value for rank in column(ranks(vocabulary)))
    return map(set(_members(audit, term, progress)).__contains__, indexes)


def _members(audit: Audit, term: Condition, progress: Progress) -> Iterable[int]:
    """Return the indexes of all the tokens that a term matches, before any negation."""
    vocabulary, value = audit.vocabulary, term.value
    match term.key:
        case "script":
            return vocabulary.written_in(value).indexes
        case "hex":
            return indexes_holding(vocabulary, value)
        case "id":
            place = partial(bisect_left, vocabulary.ids)
            return chain.from_iterable(range(place(r.start), place(r.stop)) for r in value)
        case "file":
            from inspector.analysis.query.id_file import read_ids

            return map(vocabulary.index_of, read_ids(value, vocabulary))
        case "kind":
            return chain.from_iterable(_of_kind(vocabulary, kind) for kind in value)
        case "is":
            ids = chain.from_iterable(_ids_that_are(audit, name, progress) for name in value)
            return map(vocabulary.index_of, ids)
        case "verdict":
            verdicts = {token_id: mark.verdict for token_id, mark in audit.marks.items()}
            return (n for n, i in enumerate(vocabulary.ids) if (verdicts.get(i) or "none") in value)
        case "language":
            return _in_languages(audit, value)
    return (vocabulary.index_of(finding.id) for finding in _findings(audit, term))


def _of_kind(vocabulary: Vocabulary, kind: str) -> Iterable[int]:
    if kind == "text":
        return (index for index, text in enumerate(vocabulary.texts) if text is not None)
    if kind == "fragment":
        return vocabulary.fragment_indexes
    return (vocabulary.index_of(i) for i, its in vocabulary.reserved.items() if its == kind)


def _ids_that_are(audit: Audit, name: str, progress: Progress) -> Iterable[int]:
    vocabulary = audit.vocabulary
    if name == "continuation":
        return vocabulary.continuations
    if name == "inherited":
        from inspector.analysis.origin.ancestry.inheritance import inherited_among

        return inherited_among(vocabulary, vocabulary.ids)
    if name == "undertrained":
        from inspector.analysis.find.embedding_scores import undertrained_ids

        network = Network(audit.offline, audit.progress if progress is silent else progress)
        return undertrained_ids(vocabulary, network)
    findings = [f for f in audit.findings() if name == "possible" or f.level == "likely"]
    if name in ("contaminated", "junk"):
        findings = [f for f in findings if (f.category in TRADES) == (name == "contaminated")]
    return (finding.id for finding in findings)


def _in_languages(audit: Audit, codes: Sequence[str]) -> Iterable[int]:
    """Return the tokens of these languages. A finding has the language of the term it holds."""
    from inspector.languages.identify import token_languages

    vocabulary = audit.vocabulary
    languages = dict(enumerate(token_languages(vocabulary)))
    languages |= {vocabulary.index_of(found.id): found.language for found in audit.findings()}
    found = [index for index, language in languages.items() if language in codes]
    if not found and (causes := unrecognised(codes)):
        raise InspectorError(f"{causes[0]} Search by script: or by a text.")
    return found


def _findings(audit: Audit, term: Condition) -> list[Finding]:
    """Match one of the terms that only a finding can."""
    findings, value = audit.findings(), term.value
    match term.key:
        case "category":
            return [f for f in findings if f.category in value]
        case "reason":
            return [f for f in findings if value.lower() in " ".join(f.sentences()).lower()]
        case "gloss":
            return [f for f in findings if f.meaning and value.lower() in f.meaning.lower()]
        case "score":
            return [f for f in findings if value[0] <= f.score <= value[1]]
    # A family goes by its stem, or by `#id`, which spells out nothing that a mask hides.
    if member := next((f for f in findings if value == f"#{f.id}"), None):
        return [f for f in findings if f.kin == member.kin]
    return [f for f in findings if value in (f.family, display_text(f.family))]


def _search_each(
    pattern: regex.Pattern[str], texts: list[str], indexes: Sequence[int], progress: Progress
) -> Iterable[object]:
    find, now = pattern.search, time.thread_time  # so that a busy machine refuses nothing
    deadline = now() + _SECONDS_FOR_ALL[0] + _SECONDS_FOR_ALL[1] * len(indexes)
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
