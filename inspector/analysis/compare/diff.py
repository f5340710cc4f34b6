"""Two vocabularies compared by the bytes of their ordinary tokens, whatever the ids."""

from collections import Counter, defaultdict
from typing import Literal, TypedDict

from inspector.analysis.look.search import COLUMNS
from inspector.analysis.result import Result, rows_of, token_rows
from inspector.analysis.steps import show_first, step
from inspector.core.errors import check_choice
from inspector.core.scripts import scripts_of
from inspector.core.vocabulary import Token, TokenRow, Vocabulary
from inspector.core.wording import count

Side = Literal["a", "b", "both"]
SIDES: tuple[Side, ...] = ("a", "b", "both")


class DiffRow(TypedDict):
    script: str
    a: int
    b: int
    both: int


def diff(a: Vocabulary, b: Vocabulary) -> list[DiffRow]:
    """Count the tokens that only `a` has, only `b`, and both: for `all`, and then by script."""
    return rows_of(run(a, b))


def _counts(a: Vocabulary, b: Vocabulary) -> list[DiffRow]:
    counts: defaultdict[str, Counter[Side]] = defaultdict(Counter, all=Counter())
    for side, indexes in compare(a, b).items():
        texts = (b if side == "b" else a).texts
        counts["all"][side] = len(indexes)
        for text in map(texts.__getitem__, indexes):
            for script in ("fragments",) if text is None else scripts_of(text) or ("no script",):
                counts[script][side] += 1
    ordered = sorted(counts.items(), key=lambda item: (item[0] != "all", -item[1].total()))
    return [{"script": name, "a": n["a"], "b": n["b"], "both": n["both"]} for name, n in ordered]


def diff_tokens(a: Vocabulary, b: Vocabulary, only: Side) -> list[TokenRow]:
    """Return the tokens on one side of the comparison. Shared ones have the ids of `a`."""
    return rows_of(run_tokens(a, b, only))


def compare(a: Vocabulary, b: Vocabulary) -> dict[Side, list[int]]:
    """Return the indexes of the tokens on each side. Those of `both` are indexes of `a`."""
    in_a, in_b = _indexes_by_identity(a), _indexes_by_identity(b)
    return {
        "a": sorted(index for token, index in in_a.items() if token not in in_b),
        "b": sorted(index for token, index in in_b.items() if token not in in_a),
        "both": sorted(index for token, index in in_a.items() if token in in_b),
    }


def _indexes_by_identity(vocabulary: Vocabulary) -> dict[bytes, int]:
    """Of two tokens that are the same, the first counts."""
    identities = vocabulary.identities
    return {identities[index]: index for index in reversed(vocabulary.ordinary_indexes)}


def run(a: Vocabulary, b: Vocabulary) -> Result[DiffRow]:
    rows = _counts(a, b)
    if rows[0]["b"]:
        next_step = step("list what only the second has", "diff", a, b, "--only", "b")
    else:
        next_step = step("see what would break a model", "diff", a, b, "--changes")
    return Result(
        vocabularies=[a, b],
        row_type=DiffRow,
        rows=rows,
        limit=0,
        view="diff",
        next_step=next_step,
    )


def run_tokens(a: Vocabulary, b: Vocabulary, only: Side) -> Result[TokenRow]:
    check_choice("side", only, SIDES)
    owner, other = (b, a) if only == "b" else (a, b)
    indexes, verb = compare(a, b)[only], "has too" if only == "both" else "lacks"
    return Result(
        vocabularies=[a, b],
        owner=1 if only == "b" else 0,
        row_type=TokenRow,
        rows=token_rows(owner, indexes, Token.row),
        rows_are="tokens",
        columns=COLUMNS,
        summary=f"{count(len(indexes), 'token')} that {other.name} {verb}",
        next_step=show_first(owner, (owner.ids[index] for index in indexes)),
        noun="tokens",
    )
