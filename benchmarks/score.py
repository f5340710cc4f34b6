"""Score the detector on the model-labelled ids in tests/data/labels: `make score`.

Prints Markdown tables, and exits with 1 if a target is missed.
"""

import csv
import sys
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import inspector
from inspector.contamination.detect import detect
from inspector.contamination.findings import TRADES, Finding
from inspector.contamination.held_out import HELD_OUT
from tests import vocabs
from tests.support import path_of

JUNK = ("username", "dump", "mojibake", "boilerplate")
CLEAN = ("clean",)

STRATA = {
    "aquila": "gguf/ggml-vocab-aquila.gguf",
    "command-r": "gguf/ggml-vocab-command-r.gguf",
    "falcon": "gguf/ggml-vocab-falcon.gguf",
    "gemma4": "gguf/ggml-vocab-gemma-4.gguf",
    "llama3": "llama3",
    "llama4": "llama4/tokenizer.model",
    "o200k": "o200k",
    "xlm-roberta-base": "xlm-roberta-base/tokenizer.json",
}
KOREAN_JAPANESE_THAI = ("hangul", "kana", "thai")


class Labelled(NamedTuple):
    label: str
    stratum: str
    finding: Finding | None


class Score(NamedTuple):
    what: str
    level: str
    flagged: int
    of: int
    least: float | None = None
    """A share."""
    most: int | None = None

    @property
    def met(self) -> bool:
        too_many = self.most is not None and self.flagged > self.most
        return self.flagged >= (self.least or 0) * self.of and not too_many


@cache
def findings(name: str, lexicon: bool) -> dict[int, Finding]:
    """Return the detector's own findings, whatever the user's verdicts."""
    vocabulary = inspector.load(path_of(STRATA.get(name, name)))
    return inspector.Audit(vocabulary).detected if lexicon else detect(vocabulary, terms=())


def read(file: str, name: str, *, lexicon: bool = True) -> list[Labelled]:
    with (vocabs.DATA / "labels" / f"{file}.tsv").open(encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
    found = findings(name, lexicon)
    return [Labelled(r["label"], r.get("stratum", ""), found.get(int(r["id"]))) for r in rows]


def strata(names: Iterable[str] = STRATA, *, lexicon: bool = True) -> list[Labelled]:
    """The stratum `flagged` came from the first detector, so only its clean tokens count."""
    tokens = (t for name in names for t in read(f"strata/{name}", name, lexicon=lexicon))
    return [token for token in tokens if token.stratum != "flagged" or token.label == "clean"]


def tally(level: str, labels: Collection[str], tokens: Sequence[Labelled]) -> tuple[str, int, int]:
    found = [token.finding for token in tokens if token.label in labels]
    return level, sum(f is not None and f.level in ("likely", level) for f in found), len(found)


def scores() -> Iterator[Score]:
    tokens = strata()
    yield Score("Strata, contaminated", *tally("likely", TRADES, tokens), least=0.85)
    yield Score("Strata, contaminated", *tally("possible", TRADES, tokens), least=0.92)
    yield Score("Strata, junk", *tally("possible", JUNK, tokens), least=0.6)
    yield Score("Strata, clean", *tally("likely", CLEAN, tokens), most=5)
    yield Score("Strata, clean", *tally("possible", CLEAN, tokens), most=200)
    han, other = read("o200k-han", "o200k"), read("o200k-other", "o200k")
    yield Score("o200k Han, contaminated", *tally("likely", TRADES, han), least=0.9)
    yield Score("o200k Han, clean", *tally("likely", CLEAN, han), most=5)
    yield Score("o200k other scripts, contaminated", *tally("possible", TRADES, other), least=0.8)
    yield Score("o200k other scripts, clean", *tally("likely", CLEAN, other), most=3)
    yield Score("o200k other scripts, clean", *tally("possible", CLEAN, other), most=20)
    yield Score("r50k, junk", *tally("possible", JUNK, read("r50k-other", "r50k")), least=0.6)
    both = read("qwen-han-positives", "qwen") + read("llama3-han-positives", "llama3")
    yield Score("Qwen and Llama 3 Han, contaminated", *tally("likely", TRADES, both), least=0.6)


def held_out_scores() -> Iterator[Score]:
    """Yield the recorded first score of Command R and Gemma 4."""
    first = HELD_OUT
    yield Score("Held out, contaminated", "likely", first.contaminated_likely, first.contaminated)
    yield Score(
        "Held out, contaminated", "possible", first.contaminated_possible, first.contaminated
    )
    yield Score("Held out, junk", "possible", first.junk_possible, first.junk)
    yield Score("Held out, clean", "likely", first.clean_likely, first.clean)
    yield Score("Held out, clean", "possible", first.clean_possible, first.clean)


def scores_without_lexicon(names: Iterable[str] = STRATA) -> Iterator[Score]:
    tokens = [t for t in strata(names, lexicon=False) if t.stratum in KOREAN_JAPANESE_THAI]
    what = "Korean, Japanese and Thai with no lexicon"
    yield Score(f"{what}, contaminated", *tally("possible", TRADES, tokens), least=0.5)
    yield Score(f"{what}, junk", *tally("possible", JUNK, tokens))
    yield Score(f"{what}, clean", *tally("possible", CLEAN, tokens))


def table(rows: Iterable[Score] | None = None) -> str:
    """By default, the scores with the lexicon."""
    lines = ["| Tokens | Level | Flagged | Target |", "|---|---|--:|---|"]
    for score in [*scores(), *held_out_scores()] if rows is None else rows:
        share = score.flagged / score.of
        flagged = f"{score.flagged:,} of {score.of:,} ({share:.{1 if share < 0.1 else 0}%})"
        lines.append(f"| {score.what} | `{score.level}` | {flagged} | {_target(score)} |")
    return "\n".join(lines)


def _target(score: Score) -> str:
    if score.least is None and score.most is None:
        return ""
    target = f"≥ {score.least:.0%}" if score.most is None else f"≤ {score.most}"
    return target if score.met else f"{target} MISSED"


def scripts_table() -> str:
    """Return what is flagged at either level in each script's stratum."""
    tokens = strata()
    lines = ["| Stratum | Contaminated | Junk | Clean |", "|---|--:|--:|--:|"]
    for stratum in ("han", *KOREAN_JAPANESE_THAI, "pool"):
        chosen = [token for token in tokens if token.stratum == stratum]
        counts = (tally("possible", labels, chosen) for labels in (TRADES, JUNK, CLEAN))
        cells = (f"{flagged:,} of {total:,}" for _, flagged, total in counts)
        lines.append(f"| {stratum.capitalize()} | {' | '.join(cells)} |")
    return "\n".join(lines)


def signals_table() -> str:
    """Return each signal's precision: a finding counts for the first signal that gave its level."""
    counts: defaultdict[tuple[str, str], Counter[bool]] = defaultdict(Counter)
    for label, _, finding in strata():
        if finding and label in (*TRADES, *JUNK, *CLEAN):
            signal = next(r.signal.name for r in finding.reasons if r.level == finding.level)
            counts[signal, finding.level][label not in CLEAN] += 1
    lines = ["| Signal | Right at `likely` | Right at `possible` |", "|---|--:|--:|"]
    for signal in sorted({signal for signal, _ in counts}):
        levels = (counts[signal, level] for level in ("likely", "possible"))
        cells = (f"{right[True]} of {right.total()}" if right else "" for right in levels)
        lines.append(f"| {signal.capitalize()} | {' | '.join(cells)} |")
    return "\n".join(lines)


if __name__ == "__main__":
    vocabs.fetch()
    without_lexicon = list(scores_without_lexicon())
    print(table(), scripts_table(), table(without_lexicon), signals_table(), sep="\n\n")
    sys.exit(not all(score.met for score in (*scores(), *without_lexicon)))
