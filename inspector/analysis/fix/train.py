"""Trains a BPE vocabulary, and lists its merges."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from inspector.analysis.result import Result
from inspector.core.outputs import check_output
from inspector.core.wording import count
from inspector.corpus import reader
from inspector.corpus.files import files_of, find_sources, local_paths
from inspector.encoding import training
from inspector.encoding.learn import Ties
from inspector.encoding.training import MergeRow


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

    A `str` is the text itself. A `Path` is a file, a folder or a glob, and `field` is where its
    JSON Lines or Parquet have their text.
    """
    inputs: list[Path] = []
    if isinstance(corpus, str):
        words = training.corpus_of_texts([[corpus]])
    elif isinstance(corpus, os.PathLike):
        sources = find_sources(corpus, field=field)
        inputs = local_paths(sources)
        words = training.corpus_of_texts(reader.texts(files_of(sources), field))
    else:
        words = training.corpus_of_counts(corpus)
    if save_as:
        check_output(Path(save_as), inputs)
        training.check_destination(Path(save_as), words)
    learned = training.learn(words, merges, ties)
    if save_as:
        training.save(Path(save_as), words, learned)
    return training.merge_rows(learned)


def run(rows: Sequence[MergeRow], wanted: int, words: int, symbols: int) -> Training:
    stopped = f"Stopped after {count(len(rows), 'merge')}: no pair is left."
    return Training(
        vocabularies=[],
        row_type=MergeRow,
        rows=rows,
        view="train",
        notes=[stopped] if len(rows) < wanted else [],
        noun="merges",
        words=words,
        symbols=symbols,
    )
