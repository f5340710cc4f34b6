"""The merges of a training run."""

from collections.abc import Sequence
from dataclasses import dataclass

from inspector.analysis.result import Result
from inspector.core.wording import count
from inspector.encoding.training import MergeRow, train

__all__ = ["train"]


@dataclass(frozen=True, kw_only=True)
class Training(Result[MergeRow]):
    words: int
    symbols: int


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
