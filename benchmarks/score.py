"""Score the detector on the model-labelled ids in tests/data/labels: `make score`.

Prints a Markdown table, and exits with 1 if a target is missed.
"""

import csv
import sys
from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

import inspector
from inspector.contamination.findings import TRADES
from tests import vocabs
from tests.support import path_of

JUNK = ("username", "dump", "mojibake", "boilerplate")


class Score(NamedTuple):
    what: str
    level: str
    flagged: int
    of: int
    least: float = 0
    """A share."""
    most: int | None = None

    @property
    def met(self) -> bool:
        return self.least * self.of <= self.flagged <= (self.of if self.most is None else self.most)


@cache
def levels(name: str) -> dict[int, str]:
    """The detector's own findings, whatever the user's verdicts."""
    audit = inspector.Audit(inspector.load(path_of(name)))
    return {token_id: finding.level for token_id, finding in audit.detected.items()}


def tally(level: str, labels: Collection[str], *files: str) -> tuple[str, int, int]:
    found = []
    for file in files:
        with (vocabs.DATA / "labels" / f"{file}.tsv").open(encoding="utf-8") as stream:
            rows = [row for row in csv.DictReader(stream, delimiter="\t") if row["label"] in labels]
        found += [levels(file.partition("-")[0]).get(int(row["id"])) for row in rows]
    return level, sum(given in ("likely", level) for given in found), len(found)


def scores() -> Iterator[Score]:
    han, other = "o200k-han", "o200k-other"
    yield Score("o200k Han, contaminated", *tally("likely", TRADES, han), least=0.9)
    yield Score("o200k Han, clean", *tally("likely", ["clean"], han), most=5)
    yield Score("o200k other scripts, contaminated", *tally("possible", TRADES, other), least=0.8)
    yield Score("o200k other scripts, clean", *tally("likely", ["clean"], other), most=3)
    yield Score("o200k other scripts, clean", *tally("possible", ["clean"], other), most=20)
    junk = tally("possible", JUNK, "r50k-other")
    yield Score("r50k usernames, dumps, mojibake and boilerplate", *junk, least=0.6)
    positives = tally("likely", (*TRADES, *JUNK), "qwen-han-positives", "llama3-han-positives")
    yield Score("Qwen and Llama 3 Han, contaminated", *positives, least=0.6)


def table() -> str:
    lines = ["| Tokens | Level | Flagged | Target |", "|---|---|--:|---|"]
    for score in scores():
        flagged = f"{score.flagged} of {score.of} ({score.flagged / score.of:.0%})"
        target = f"≥ {score.least:.0%}" if score.most is None else f"≤ {score.most}"
        target += "" if score.met else " MISSED"
        lines.append(f"| {score.what} | `{score.level}` | {flagged} | {target} |")
    return "\n".join(lines)


if __name__ == "__main__":
    vocabs.fetch()
    print(table())
    sys.exit(not all(score.met for score in scores()))
