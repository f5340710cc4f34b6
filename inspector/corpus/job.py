"""The scan of one shard. It is the same job on one core, on many, and on a cluster."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import NamedTuple
from urllib.parse import urlsplit

import numpy as np
from ahocorasick_rs import BytesAhoCorasick, Implementation

from inspector.core.merges import ListedMerges
from inspector.core.vocabulary import Vocabulary
from inspector.corpus.documents import Damage, Document, NoText, Reading, Shard
from inspector.corpus.page_rule import EvidenceRule, has_enough_terms
from inspector.corpus.page_terms import Match, TermFinder, context_of
from inspector.corpus.reader import Advance, records
from inspector.corpus.snippets import Context, context_at, locate
from inspector.corpus.tally import EXAMPLES, Example, Flagged, ShardTally
from inspector.encoding.dropped import dropped
from inspector.encoding.fast import BatchEncoder, Indexes
from inspector.encoding.fast_conditions import is_normalized, is_plain, may_drop_text
from inspector.encoding.library import RefusedTextError

_BATCH = 1 << 19
"""The characters that are encoded in one call."""
_MOST_SEARCHED = 20_000


@dataclass(frozen=True, kw_only=True)
class ScanJob:
    vocabulary: Vocabulary
    reading: Reading
    chosen: Sequence[int] | None
    """The indexes of the tokens to trace, ascending. With None, every token is only counted."""
    min_hits: int = 2
    evidence: EvidenceRule | None = None
    """Without it, a document is flagged for any `min_hits` distinct chosen tokens."""
    list_flagged: bool = False
    count_sites: bool = False
    skip_damaged: bool = False
    expected_size: int = 0
    """The bytes of text in the corpus. It chooses the encoder, and never changes the result."""

    def prepare(self) -> Callable[[Shard, Advance], ShardTally]:
        """Do the slow set-up, once in each process, and return the function that scans a shard."""
        return _Scanner(self).scan

    @cached_property
    def key(self) -> str:
        """A hash of everything but the shard that decides a shard's result."""
        v = self.vocabulary
        merges = v.merges.pairs(set()) if isinstance(v.merges, ListedMerges) else None
        tokens = (v.digest, v.model, v.entries, v.scores, merges, v.rules, v.spelling)
        reserved = [(i, kind, v[i].data) for i, kind in sorted(v.reserved.items())]
        chosen = None if self.chosen is None else list(self.chosen)
        wanted = (chosen, self.min_hits, self.list_flagged, self.count_sites, self.skip_damaged)
        rule = self.evidence and self.evidence.key
        parts = (tokens, reserved, self.reading, wanted, rule)
        return hashlib.sha256(ascii(parts).encode()).hexdigest()


class _Page(NamedTuple):
    number: int
    document: Document
    lines: list[str]
    """Those that may hold a term."""


class _Scanner:
    def __init__(self, job: ScanJob) -> None:
        self._job, vocabulary = job, job.vocabulary
        self._encoder = BatchEncoder(vocabulary, job.expected_size)
        self._may_drop = may_drop_text(vocabulary)
        self._search = _searcher(vocabulary, job.chosen)
        texts = [vocabulary.texts[index] for index in job.chosen or ()] if self._search else []
        self._shares_search = job.evidence is not None and bool(texts) and all(texts)
        """Whether the search for terms stops at the chosen tokens too."""
        self._terms = job.evidence and TermFinder(
            job.evidence.terms, job.evidence.dismissed, filter(None, texts)
        )
        self._chosen = np.array(range(len(vocabulary)) if job.chosen is None else job.chosen, int)
        self._slot_of = np.full(len(vocabulary), -1)
        """For each index, its place among the chosen tokens, or -1."""
        self._slot_of[self._chosen] = np.arange(len(self._chosen))
        self._lengths = np.fromiter(map(len, vocabulary.data), int, len(vocabulary))

    def scan(self, shard: Shard, advance: Advance) -> ShardTally:
        self._tally = tally = ShardTally()
        self._counts = np.zeros(len(self._chosen), int)
        self._documents = np.zeros(len(self._chosen), int)
        batch: list[_Page] = []
        waiting = 0
        for record in records(shard, self._job.reading, advance):
            tally.records += 1
            if isinstance(record, Damage):
                tally.damage.append((tally.records, record))
            elif isinstance(record, NoText):
                tally.without_text += 1
            elif record is not None:
                tally.documents += 1
                if self._job.count_sites:
                    tally.site_documents[_site(record.url)] += 1
                lines = self._terms.lines_to_read(record.text) if self._terms else []
                page = _Page(tally.records, record, lines)
                if self._may_match(page):
                    batch.append(page)
                    waiting += len(record.text)
                elif lines:
                    self._judge(page, {})
            if waiting >= _BATCH:
                self._count(batch)
                batch, waiting = [], 0
            if tally.damage and not self._job.skip_damaged:
                break
        self._count(batch)
        tally.damage.sort()
        tally.flagged.sort(key=lambda flagged: flagged.number)
        tally.encoder_notes = self._encoder.notes
        seen = np.flatnonzero(self._counts)
        tally.counts = np.stack([self._chosen[seen], self._counts[seen], self._documents[seen]])
        return tally

    def _may_match(self, page: _Page) -> bool:
        """Whether the text may hold a chosen token. If it does hold one, this is always true."""
        if self._search is None:
            return True
        text, is_ruled_out = page.document.text, self._shares_search and not page.lines
        if not is_ruled_out and self._search.find_matches_as_indexes(text.encode()):
            return True
        return not is_normalized(self._job.vocabulary, text)

    def _count(self, batch: list[_Page]) -> None:
        try:
            encoded = self._encoder.encode([page.document.text for page in batch])
        except RefusedTextError as error:
            if len(batch) == 1:
                self._refuse(batch[0].number, batch[0].document, error)
            else:  # find the document that the library refuses
                for one in batch:
                    self._count([one])
            return
        for page, indexes in zip(batch, encoded, strict=True):
            if self._may_drop:
                self._tally.dropped.update(dropped(self._job.vocabulary, page.document.text))
            if self._job.chosen is None:
                self._add(indexes)
            else:
                self._trace(page, indexes)

    def _refuse(self, number: int, document: Document, error: RefusedTextError) -> None:
        self._tally.documents -= 1
        if self._job.count_sites:
            self._tally.site_documents -= Counter([_site(document.url)])
        self._tally.damage.append((number, Damage(f"is refused: {error.cause}")))

    def _add(self, slots: Indexes) -> None:
        np.add.at(self._counts, slots, 1)
        self._documents[slots] += 1  # adds 1 once to a slot, however often it is listed

    def _trace(self, page: _Page, indexes: Indexes) -> None:
        slots = self._slot_of[indexes]
        places = np.flatnonzero(slots >= 0)
        if not len(places):
            self._judge(page, {})
            return
        self._add(slots[places])
        distinct, first, counts = np.unique(slots[places], return_index=True, return_counts=True)
        context = self._context_finder(page.document.text, indexes)
        wanted = places[first][self._documents[distinct] <= EXAMPLES].tolist()
        self._tally.examples += [Example(int(indexes[n]), page.number, context(n)) for n in wanted]
        hits = dict(zip(self._chosen[distinct].tolist(), counts.tolist(), strict=True))
        self._judge(page, hits, partial(context, int(places[0])))

    def _judge(
        self, page: _Page, hits: dict[int, int], first_hit: Callable[[], Context] | None = None
    ) -> None:
        """Flag the document if the rule says so. `hits` counts its chosen tokens by index."""
        job, tally = self._job, self._tally
        number, document, lines = page
        matches = self._terms.find(lines) if self._terms else []
        if not (hits or matches) or not self._is_flagged(document.text, hits, matches):
            return
        tally.flagged_documents += 1
        if job.count_sites:
            tally.site_flagged[_site(document.url)] += 1
        if job.list_flagged:
            context = first_hit() if first_hit and not matches else context_of(matches[0])
            terms = list(dict.fromkeys(match.term.text for match in matches))
            tally.flagged.append(Flagged(number, document.url, list(hits), context, terms))

    def _is_flagged(self, text: str, hits: dict[int, int], matches: Sequence[Match]) -> bool:
        rule, min_hits = self._job.evidence, self._job.min_hits
        if rule is None:
            return len(hits) >= min_hits
        size, terms = len(text.encode()), [match.term for match in matches]
        return has_enough_terms(terms, size) or rule.is_dense(hits, size, min_hits)

    def _context_finder(self, text: str, indexes: Indexes) -> Callable[[int], Context]:
        @cache
        def layout() -> tuple[bytes, Indexes]:
            return text.encode(), np.cumsum(self._lengths[indexes])

        def context(place: int) -> Context:
            data, ends = layout()
            token = self._job.vocabulary.data[indexes[place]]
            estimate = (int(ends[place]) - len(token)) * len(data) // max(int(ends[-1]), 1)
            return context_at(data, *locate(data, token, estimate))

        return context


def _searcher(vocabulary: Vocabulary, chosen: Sequence[int] | None) -> BytesAhoCorasick | None:
    """Return a search for the chosen tokens' bytes, or None if searching first would not help.

    Very many tokens, or a token of one byte, would match nearly every document.
    """
    if chosen is None or len(chosen) > _MOST_SEARCHED or not is_plain(vocabulary):
        return None
    tokens = [vocabulary.data[index] for index in chosen]
    if any(len(token) < 2 for token in tokens):
        return None
    return BytesAhoCorasick(tokens, implementation=Implementation.DFA)


def _site(url: str | None) -> str:
    """Return the host name of a URL, or "" if it has none."""
    with suppress(ValueError):
        if url:
            return urlsplit(url if "//" in url else f"//{url}").hostname or ""
    return ""
