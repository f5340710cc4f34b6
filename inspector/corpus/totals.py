"""Scans a whole corpus: hands its shards to an executor, and adds up what comes back."""

from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import closing
from typing import NamedTuple

import numpy as np

from inspector.core.progress import Progress, Task
from inspector.corpus.documents import Damage, Shard
from inspector.corpus.executor import Executor
from inspector.corpus.files import CorpusFile
from inspector.corpus.job import ScanJob
from inspector.corpus.reader import Advance, shards_of
from inspector.corpus.snippets import Context
from inspector.corpus.state import State
from inspector.corpus.tally import EXAMPLES, Flagged, ShardTally
from inspector.encoding.dropped import Dropped


class DocumentPlace(NamedTuple):
    file: CorpusFile
    number: int
    """Counts from 1 in the file."""


class Totals:
    """The sum of the shards. They are added in the corpus's order, whichever finished first."""

    def __init__(self, tokens: int) -> None:
        self.documents = self.without_text = self.flagged_documents = 0
        self.shards = self.reused_shards = 0
        self.counts = np.zeros(tokens, np.int64)
        self.document_counts = np.zeros(tokens, np.int64)
        self.examples: dict[int, list[tuple[DocumentPlace, Context]]] = {}
        self.flagged: list[tuple[DocumentPlace, Flagged]] = []
        self.damage: list[tuple[DocumentPlace, Damage]] = []
        self.site_documents: Counter[str] = Counter()
        self.site_flagged: Counter[str] = Counter()
        self.dropped: Dropped = Counter()
        self.encoder_notes: list[str] = []
        self.broken_files: set[CorpusFile] = set()
        self._records_before = 0

    def add(self, shard: Shard, tally: ShardTally) -> None:
        file, before = shard.file, self._records_before if shard.start else 0
        self._records_before = before + tally.records
        self.shards += 1
        if file in self.broken_files:  # its later records can't be numbered
            return
        if any(damage.ends_file for _, damage in tally.damage):
            self.broken_files.add(file)
        self.documents += tally.documents
        self.without_text += tally.without_text
        self.flagged_documents += tally.flagged_documents
        indexes, counts, document_counts = tally.counts
        self.counts[indexes] += counts
        self.document_counts[indexes] += document_counts
        for token, number, context in tally.examples:
            if len(examples := self.examples.setdefault(token, [])) < EXAMPLES:
                examples.append((DocumentPlace(file, before + number), context))
        self.flagged += [
            (DocumentPlace(file, before + found.number), found) for found in tally.flagged
        ]
        self.damage += [
            (DocumentPlace(file, before + number), damage) for number, damage in tally.damage
        ]
        self.site_documents.update(tally.site_documents)
        self.site_flagged.update(tally.site_flagged)
        self.dropped.update(tally.dropped)
        self.encoder_notes = self.encoder_notes or tally.encoder_notes


def scan_files(
    job: ScanJob,
    files: Sequence[CorpusFile],
    executor: Executor,
    state: State | None,
    progress: Progress,
) -> Totals:
    shards = [shard for file in files for shard in shards_of(file, job.reading)]
    totals = Totals(len(job.vocabulary))
    saved = {n for n, shard in enumerate(shards) if state and state.load(job.key, shard)}
    totals.reused_shards = len(saved)
    advance = advancing("Scanning", sum(shard.size for shard in shards), progress)
    advance(sum(shards[n].size for n in saved))
    with closing(_in_order(job, shards, saved, executor, state, advance)) as tallies:
        for shard, tally in zip(shards, tallies, strict=True):
            totals.add(shard, tally)
            if totals.damage and not job.skip_damaged:
                place, damage = totals.damage[0]
                raise damage.error(*place, ", or go on with --skip-damaged")
    return totals


def _in_order(
    job: ScanJob,
    shards: Sequence[Shard],
    saved: set[int],
    executor: Executor,
    state: State | None,
    advance: Advance,
) -> Generator[ShardTally, None, None]:
    """Yield each shard's tally in order. A new one is saved as soon as it arrives."""
    missing = [n for n in range(len(shards)) if n not in saved]
    early: dict[int, ShardTally] = {}
    with closing(executor.run(job, [shards[n] for n in missing], advance)) as finished:
        for number, shard in enumerate(shards):
            if state and number in saved:
                data = state.load(job.key, shard)
                yield ShardTally.unpack(data) if data else job.prepare()(shard, advance)
                continue
            while number not in early:
                place, tally = next(finished)
                early[missing[place]] = tally
                if state:
                    state.save(job.key, shards[missing[place]], tally.pack())
            yield early.pop(number)


def advancing(task: str, total: int, progress: Progress) -> Advance:
    """Return a callback that adds up bytes and reports their sum."""
    done = 0

    def advance(size: int) -> None:
        nonlocal done
        done += size
        progress(Task(task, in_bytes=True), done, total or None)

    return advance
