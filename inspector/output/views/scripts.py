"""The scripts of one vocabulary, or of several side by side."""

from collections.abc import Iterator, Sequence
from math import sqrt

from inspector.analysis.compare.scripts import ScriptRow, Scripts, largest_first
from inspector.core.display import MASK
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import clipped, clipped_path, percent
from inspector.output.lines import (
    Line,
    bar,
    line,
    prose,
    table,
)
from inspector.output.views.tokens import (
    SQUARE_ROOT_BARS,
    title,
)


def draw(result: Scripts, width: int) -> Iterator[Line]:
    if len(result.each) > 1:
        return _side_by_side(result.each, [v.name for v in result.vocabularies], width)
    return _alone(result.vocabulary, result.rows, width)


def _alone(vocabulary: Vocabulary, rows: Sequence[ScriptRow], width: int) -> Iterator[Line]:
    yield title(vocabulary, "text tokens by script")
    yield []
    most = max((row["tokens"] for row in rows), default=1)
    cells = max(min(width - 72, 30), 8)
    yield from table(
        ("script", ">tokens", "", ">share", ">first", ">mean", ">frag.", "longest"),
        (
            (
                row["script"],
                f"{row['tokens']:,}",
                bar(sqrt(row["tokens"] / most), cells),
                percent(row["share"]),
                row["first_rank"],
                f"{row['mean_length']:.1f}",
                row["fragments"],
                _shortened(row["longest"] or MASK),
            )
            for row in rows
        ),
    )
    yield []
    legend = "first: the rank of the script's first merge. mean: its characters in a token."
    yield from prose(f"{legend} frag.: byte fragments. {SQUARE_ROOT_BARS}", width, "dim")


def _shortened(text: str) -> str:
    return clipped(text, 18 if text.isascii() else 10)


def _side_by_side(
    each: Sequence[Sequence[ScriptRow]], names: list[str], width: int
) -> Iterator[Line]:
    counts = [{row["script"]: row["tokens"] for row in rows} for rows in each]
    most = max((n for tokens in counts for n in tokens.values()), default=1)
    cells = max(min((width - 16) // len(counts) - 10, 24), 4)
    labels = [clipped_path(name, cells + 8) for name in names]
    yield from table(
        ("script", *labels),
        (
            (
                script,
                *(
                    line(f"{n:7,} ", bar(sqrt(n / most), cells))
                    for n in (c.get(script, 0) for c in counts)
                ),
            )
            for script in largest_first(each)
        ),
    )
    yield []
    yield from prose(
        f"Text tokens with a character of each script. {SQUARE_ROOT_BARS}", width, "dim"
    )
