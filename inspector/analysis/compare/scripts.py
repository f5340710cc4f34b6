"""How a vocabulary's tokens are shared among the scripts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypedDict

from inspector.analysis.look.fragments import scripts_of_fragment
from inspector.analysis.look.longest import rank_each_script
from inspector.analysis.result import Result, rows_of
from inspector.analysis.steps import step
from inspector.core.progress import Progress
from inspector.core.vocabulary import Vocabulary
from inspector.review.audit import Audit


class ScriptRow(TypedDict):
    vocab: str
    script: str
    tokens: int
    share: float
    first_rank: int | None
    mean_length: float | None
    longest_id: int | None
    longest: str | None
    fragments: int


def scripts(vocabulary: Vocabulary) -> list[ScriptRow]:
    """A row for each script with a token, largest first. Lengths count the script's characters."""
    return rows_of(run([vocabulary]))


def _rows(vocabulary: Vocabulary) -> list[ScriptRow]:
    fragments = Counter(
        script
        for index in vocabulary.fragment_indexes
        for script in scripts_of_fragment(vocabulary.data[index])
    )
    result: list[ScriptRow] = []
    for ranking in rank_each_script(vocabulary, "chars", include_all=True):
        script, top = ranking.script or "", vocabulary.at(ranking.indexes[0])
        members = filter(ranking.lengths.__contains__, vocabulary.learning_order)
        merged = (token for token in map(vocabulary.at, members) if token.parent_ids)
        first = next(merged, None) if vocabulary.merges is not None else None
        result.append(
            {
                "vocab": vocabulary.name,
                "script": script,
                "tokens": len(ranking.indexes),
                "share": len(ranking.indexes) / len(vocabulary.ordinary_indexes),
                "first_rank": first.rank if first else None,
                "mean_length": sum(ranking.lengths.values()) / len(ranking.indexes),
                "longest_id": top.id,
                "longest": top.row()["display"],
                "fragments": fragments[script],
            }
        )
    return result


def largest_first(each: Iterable[Iterable[ScriptRow]]) -> list[str]:
    """The scripts of several vocabularies, by their tokens in all of them."""
    totals: Counter[str] = Counter()
    for rows in each:
        totals.update({row["script"]: row["tokens"] for row in rows})
    return [script for script, _ in totals.most_common()]


@dataclass(frozen=True, kw_only=True)
class Scripts(Result[ScriptRow]):
    each: Sequence[Sequence[ScriptRow]]
    """The rows of each vocabulary."""
    total: int
    """How many scripts the vocabularies have between them."""


def run(vocabularies: Sequence[Vocabulary], n: int = 0) -> Scripts:
    """The rows of each vocabulary for the `n` largest scripts, or for all if `n` is 0."""
    each = list(map(_rows, vocabularies))
    names = largest_first(each)
    kept = set(names[: n or None])
    each = [[row for row in rows if row["script"] in kept] for rows in each]
    return Scripts(
        vocabularies=vocabularies,
        row_type=ScriptRow,
        rows=[row for rows in each for row in rows],
        view="scripts",
        summary="text tokens by script",
        next_step=step("see what each language costs", "cost", *vocabularies),
        noun="scripts",
        each=each,
        total=len(names),
    )


def overview(vocabulary: Vocabulary, audit: Audit, progress: Progress) -> Result[ScriptRow]:
    return run([vocabulary])
