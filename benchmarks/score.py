"""Score the detector on the model-labelled ids in tests/data/labels: `make score`.

Prints Markdown tables, and exits with 1 if a target is missed.
"""

import csv
import sys
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from math import sqrt
from typing import Literal, NamedTuple

import inspector
from inspector.contamination.detect import detect
from inspector.contamination.findings import TRADES, Finding
from inspector.contamination.keys import token_key
from inspector.contamination.terms import Term, built_in
from tests import vocabs
from tests.support import real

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
SECOND = {
    "aranizer": "aranizer/SP_tokenizer_86.0K.json",
    "baichuan": "gguf/ggml-vocab-baichuan.gguf",
    "j2": "j2/j2-tokenizer.model",
    "mt5": "mt5/spiece.model",
    "qwen3.6": "qwen3.6/qwen3_6.tiktoken",
}
OTHER_LABELS = {
    "o200k-han": "o200k",
    "o200k-other": "o200k",
    "r50k-other": "r50k",
    "qwen-han-positives": "qwen",
    "llama3-han-positives": "llama3",
}
LABELS = (
    OTHER_LABELS
    | {f"strata/{name}": file for name, file in STRATA.items()}
    | {f"second/{name}": file for name, file in SECOND.items()}
)
"""The vocabulary of each file of labels."""
KOREAN_JAPANESE_THAI = ("hangul", "kana", "thai")

Lexicon = Literal["whole", "without labelled terms", "none"]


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

    def meets_target(self, *, with_margin: bool = False) -> bool:
        least = (self.least or 0) * self.of
        most = self.of if self.most is None else self.most
        if with_margin:
            least, most = least - margin(least, self.of), most + margin(most, self.of)
        return least <= self.flagged <= most


def margin(count: float, of: int) -> float:
    """Return how far another sample of labels could move a count: two standard errors."""
    return 2 * sqrt(count * (1 - count / of))


def rows_of(labels: str) -> list[dict[str, str]]:
    with (vocabs.DATA / "labels" / f"{labels}.tsv").open(encoding="utf-8") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


@cache
def unlabelled_terms() -> list[Term]:
    """Return the terms that equal no labelled token, and so can't have been copied from one."""
    keys = set()
    for labels, file in LABELS.items():
        vocabulary = real(file)
        keys |= {token_key(vocabulary[int(row["id"])].text or "") for row in rows_of(labels)}
    return [term for term in built_in() if token_key(term.text) not in keys]


@cache
def findings(file: str, lexicon: Lexicon) -> dict[int, Finding]:
    """Return the detector's own findings, whatever the user's verdicts."""
    if lexicon == "whole":
        return inspector.Audit(real(file)).detected
    return detect(real(file), terms=() if lexicon == "none" else unlabelled_terms())


def read(labels: str, lexicon: Lexicon) -> list[Labelled]:
    found, rows = findings(LABELS[labels], lexicon), rows_of(labels)
    return [Labelled(r["label"], r.get("stratum", ""), found.get(int(r["id"]))) for r in rows]


def strata(
    lexicon: Lexicon = "whole", names: Iterable[str] = STRATA, folder: str = "strata"
) -> list[Labelled]:
    """The stratum `flagged` came from an earlier detector, so only its clean tokens count."""
    tokens = (token for name in names for token in read(f"{folder}/{name}", lexicon))
    return [token for token in tokens if token.stratum != "flagged" or token.label == "clean"]


def tally(level: str, labels: Collection[str], tokens: Sequence[Labelled]) -> tuple[str, int, int]:
    found = [token.finding for token in tokens if token.label in labels]
    return level, sum(f is not None and f.level in ("likely", level) for f in found), len(found)


def scores(lexicon: Lexicon = "whole") -> Iterator[Score]:
    tokens = strata(lexicon)
    yield Score("Strata, contaminated", *tally("likely", TRADES, tokens), least=0.85)
    yield Score("Strata, contaminated", *tally("possible", TRADES, tokens), least=0.92)
    yield Score("Strata, junk", *tally("possible", JUNK, tokens), least=0.55)
    yield Score("Strata, clean", *tally("likely", CLEAN, tokens), most=5)
    yield Score("Strata, clean", *tally("possible", CLEAN, tokens), most=200)
    second = strata(lexicon, SECOND, "second")
    yield Score("Second set, contaminated", *tally("likely", TRADES, second), least=0.8)
    yield Score("Second set, contaminated", *tally("possible", TRADES, second), least=0.95)
    yield Score("Second set, junk", *tally("possible", JUNK, second), least=0.55)
    yield Score("Second set, clean", *tally("likely", CLEAN, second), most=6)
    yield Score("Second set, clean", *tally("possible", CLEAN, second), most=350)
    han, other = read("o200k-han", lexicon), read("o200k-other", lexicon)
    yield Score("o200k Han, contaminated", *tally("likely", TRADES, han), least=0.85)
    yield Score("o200k Han, clean", *tally("likely", CLEAN, han), most=5)
    yield Score("o200k other scripts, contaminated", *tally("possible", TRADES, other), least=0.8)
    yield Score("o200k other scripts, clean", *tally("likely", CLEAN, other), most=3)
    yield Score("o200k other scripts, clean", *tally("possible", CLEAN, other), most=20)
    yield Score("r50k, junk", *tally("possible", JUNK, read("r50k-other", lexicon)), least=0.6)
    both = read("qwen-han-positives", lexicon) + read("llama3-han-positives", lexicon)
    yield Score("Qwen and Llama 3 Han, contaminated", *tally("likely", TRADES, both), least=0.5)


def scores_without_lexicon(names: Iterable[str] = STRATA) -> Iterator[Score]:
    tokens = [t for t in strata("none", names) if t.stratum in KOREAN_JAPANESE_THAI]
    what = "Korean, Japanese and Thai with no lexicon"
    yield Score(f"{what}, contaminated", *tally("possible", TRADES, tokens), least=0.5)
    yield Score(f"{what}, junk", *tally("possible", JUNK, tokens))
    yield Score(f"{what}, clean", *tally("possible", CLEAN, tokens))


def scores_without_labelled_terms() -> Iterator[Score]:
    """Yield each recall again, with no target. Fewer terms hardly change the false alarms."""
    recalls = (score for score in scores("without labelled terms") if score.least)
    return (s._replace(what=f"{s.what}, fewer terms", least=None) for s in recalls)


def table(rows: Iterable[Score]) -> str:
    lines = ["| Tokens | Level | Flagged | Target |", "|---|---|--:|---|"]
    for score in rows:
        share = score.flagged / score.of
        flagged = f"{score.flagged:,} of {score.of:,} ({share:.{1 if share < 0.1 else 0}%})"
        lines.append(f"| {score.what} | `{score.level}` | {flagged} | {_target(score)} |")
    return "\n".join(lines)


def _target(score: Score) -> str:
    if score.least is None and score.most is None:
        return ""
    target = f"≥ {score.least:.0%}" if score.most is None else f"≤ {score.most}"
    return target if score.meets_target() else f"{target} MISSED"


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
    for label, _, finding in (*strata(), *strata("whole", SECOND, "second")):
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
    with_terms, without_terms = list(scores()), list(scores_without_lexicon())
    print(table(with_terms), scripts_table(), sep="\n\n")
    left_out = len(built_in()) - len(unlabelled_terms())
    print(f"\nWithout the {left_out:,} terms that equal a labelled token:\n")
    print(table(scores_without_labelled_terms()), table(without_terms), signals_table(), sep="\n\n")
    sys.exit(not all(score.meets_target() for score in (*with_terms, *without_terms)))
