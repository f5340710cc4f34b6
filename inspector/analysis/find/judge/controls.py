"""Controls are made-up tokens whose answers are known. They hide among the real ones.

`controls.tsv` is model-written. Each is either plainly ordinary, or plainly spam or junk.
"""

import csv
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from inspector.analysis.find.judge.prompt import Answer


class Control(NamedTuple):
    language: str
    label: str
    text: str

    @property
    def is_clean(self) -> bool:
        return self.label == "clean"

    def is_met_by(self, answer: Answer | None) -> bool:
        """Whether the answer is right about clean or not clean. Its category doesn't matter."""
        return answer is not None and (answer.category is None) == self.is_clean


class Tally(NamedTuple):
    """How a model did on some controls."""

    clean: int
    accused: int
    bad: int
    missed: int

    @classmethod
    def of(cls, answered: Sequence[tuple[Control, Answer | None]]) -> "Tally":
        clean = [control.is_met_by(answer) for control, answer in answered if control.is_clean]
        bad = [control.is_met_by(answer) for control, answer in answered if not control.is_clean]
        return cls(len(clean), clean.count(False), len(bad), bad.count(False))

    @property
    def total(self) -> int:
        return self.clean + self.bad

    @property
    def wrong(self) -> int:
        return self.accused + self.missed


@cache
def all_controls() -> list[Control]:
    with Path(__file__).with_name("controls.tsv").open(encoding="utf-8") as stream:
        return [Control(**row) for row in csv.DictReader(stream, delimiter="\t")]
