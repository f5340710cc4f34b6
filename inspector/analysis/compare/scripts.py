"""How a vocabulary's tokens are shared among the scripts."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TypedDict

from inspector.analysis.look.fragments import scripts_of_fragment
from inspector.analysis.look.longest import Ranking, Unit, rank
from inspector.core.scripts import script_of, scripts_of
from inspector.core.vocabulary import Vocabulary, Written, per_vocabulary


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


@per_vocabulary
def by_script(vocabulary: Vocabulary) -> dict[str, Written]:
    """The script with most tokens first. A token of two scripts is in both."""
    indexes: defaultdict[str, list[int]] = defaultdict(list)
    for index, text in enumerate(vocabulary.texts):
        if text and not text.isascii():
            for script in scripts_of(text):
                indexes[script].append(index)
        elif text and text.lower() != text.upper():
            indexes["Latin"].append(index)
    letters: defaultdict[str, set[str]] = defaultdict(set)
    for char in vocabulary.alphabet:
        letters[script_of(char)].add(char)
    ordered = sorted(indexes, key=lambda script: (-len(indexes[script]), script))
    return {script: Written(frozenset(letters[script]), indexes[script]) for script in ordered}


def rank_each_script(vocabulary: Vocabulary, by: Unit, include_all: bool) -> list[Ranking]:
    groups = by_script(vocabulary).items()
    return [rank(vocabulary, [script], by, include_all, written) for script, written in groups]


def scripts(vocabulary: Vocabulary) -> list[ScriptRow]:
    """A row for each script with a token, largest first. Lengths count the script's characters."""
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
