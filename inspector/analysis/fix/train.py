"""Trains a BPE vocabulary, and lists its merges."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from inspector.analysis.result import Result, rows_of
from inspector.analysis.steps import step
from inspector.core.display import MASK, display
from inspector.core.mask import Mask
from inspector.core.outputs import check_output, check_parent
from inspector.core.progress import Progress, silent
from inspector.core.wording import count
from inspector.corpus import reader
from inspector.corpus.files import files_of, find_sources, local_paths
from inspector.encoding import training
from inspector.encoding.learn import Learned, Pair, Ties
from inspector.writers import trained


class RunnerUp(TypedDict):
    pair: list[str]
    count: int


class MergeRow(TypedDict):
    step: int
    pair: list[str]
    count: int
    symbols: int
    hex: list[str]
    runners_up: list[RunnerUp]


@dataclass(frozen=True, kw_only=True)
class Training(Result[MergeRow]):
    words: int
    symbols: int


def train(
    corpus: str | os.PathLike[str] | Mapping[str, int],
    merges: int,
    *,
    ties: Ties = "smallest",
    save_as: str | os.PathLike[str] | None = None,
    field: str | None = None,
) -> list[MergeRow]:
    """Learn BPE merges over the bytes of a text, or over the characters of counted words.

    A `str` is the text itself. A `Path` is a file, a folder or a glob, and `field` is the field
    or column that holds its text.
    """
    path = Path(save_as) if save_as else None
    notices = []
    if isinstance(corpus, str):
        words = training.corpus_of_texts([[corpus]])
    elif isinstance(corpus, os.PathLike):
        sources = find_sources(corpus, field=field)
        if path:
            check_output(path, local_paths(sources))
        notices = reader.notices(files_of(sources), field)
        words = training.corpus_of_texts(reader.texts(files_of(sources), field))
    else:
        words = training.corpus_of_counts(corpus)
    return rows_of(run(words, merges, ties, path, notices=notices))


def run(
    corpus: training.Corpus,
    merges: int,
    ties: Ties,
    path: Path | None,
    progress: Progress = silent,
    mask: Mask | None = None,
    notices: Sequence[str] = (),
) -> Training:
    """Learn the merges, and save the vocabulary if there is a `path`.

    `notices` say how the corpus was read.
    """
    if path:
        check_output(path, [])
        check_parent(path)
        trained.check_format(path, corpus)
    learned = training.learn(corpus, merges, ties, progress)
    notes = []
    if len(learned) < merges:
        notes.append(f"Stopped after {count(len(learned), 'merge')}: no pair is left.")
    if path:
        trained.save(path, corpus, learned)
        notes.append(f"Saved {path}.")
    return Training(
        vocabularies=[],
        row_type=MergeRow,
        rows=_rows(learned, mask),
        view="train",
        notes=notes,
        next_step=step("look for spam in it", "suspicious", "-v", path) if path else None,
        warnings=notices,
        noun="merges",
        words=len(corpus.words),
        symbols=corpus.symbols,
    )


def _rows(learned: Sequence[Learned], mask: Mask | None) -> list[MergeRow]:
    hidden = _explicit_pairs(learned, mask) if mask else set()

    def shown(pair: Pair) -> list[str]:
        return [MASK if pair in hidden else display(symbol) for symbol in pair]

    return [
        {
            "step": step,
            "pair": shown(merge.pair),
            "count": merge.occurrences,
            "symbols": merge.symbols,
            "hex": ["" if merge.pair in hidden else symbol.hex() for symbol in merge.pair],
            "runners_up": [{"pair": shown(pair), "count": n} for pair, n in merge.runners_up],
        }
        for step, merge in enumerate(learned, 1)
    ]


def _explicit_pairs(learned: Sequence[Learned], mask: Mask) -> set[Pair]:
    """Return the pairs that spell an explicit word, or that are only steps on the way to one."""

    def is_explicit(pair: Pair) -> bool:
        return bool(list(mask.spelled_by([b"".join(pair)])))

    hidden: set[Pair] = set()
    uses: defaultdict[bytes, list[Pair]] = defaultdict(list)
    for merge in reversed(learned):
        made = b"".join(merge.pair)
        if is_explicit(merge.pair) or (uses[made] and hidden.issuperset(uses[made])):
            hidden.add(merge.pair)
        for symbol in merge.pair:
            uses[symbol].append(merge.pair)
    rivals = {pair for merge in learned for pair, _ in merge.runners_up}
    spelled = b"\0".join(map(b"".join, hidden))
    unmerged = rivals.difference(merge.pair for merge in learned)
    return hidden | {pair for pair in unmerged if is_explicit(pair) or b"".join(pair) in spelled}
