"""Whole vocabularies: their facts, their scripts, and two of them compared."""

from collections.abc import Iterator, Sequence
from math import sqrt

from inspector.analysis.compare.diff import DiffRow
from inspector.analysis.compare.info import InfoRow
from inspector.analysis.compare.scripts import ScriptRow, largest_first
from inspector.core.display import MASK
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import clipped, clipped_path, count
from inspector.output.lines import Cell, Line, bar, bold, dim, line, percent, prose, table
from inspector.output.views.tokens import title
from inspector.sources.local_copies import KnownRow

_SCALE = "Bars grow with the square root of the count."


def info(rows: Sequence[InfoRow]) -> Iterator[Line]:
    for number, row in enumerate(rows):
        origin = {"published": ", as published", "recovered": ", recovered from the ranks"}
        tokens = count(row["ordinary"], "token")
        facts = {
            "format": f"{row['format']} ({row['model']})",
            "ordinary": f"{tokens}, {row['fragments']:,} of them fragments",
            "reserved": f"{row['reserved']:,} special or added; ids end at {row['highest_id']}",
            "merges": f"{row['merges']:,}{origin.get(row['parents'] or '', '')}",
            "digest": row["digest"],
            "same as": row["known_as"] if row["known_as"] != row["vocab"] else None,
            "file": row["file"],
        }
        yield from [[]] * (number > 0)
        yield line(bold(row["vocab"]))
        yield from table(
            ("", ""), ((dim(f"  {name}"), fact) for name, fact in facts.items() if fact)
        )


def known(rows: Sequence[KnownRow], columns: int) -> Iterator[Line]:
    yield from table(
        ("name", "cached", "models"),
        ((bold(row["vocab"]), "yes" if row["cached"] else "", row["about"]) for row in rows),
    )
    yield []
    hint = "-v also takes a model's name (gpt-4o), a hub id (org/name), a file or a folder."
    yield from prose(hint, columns, "dim")


def scripts(vocabulary: Vocabulary, rows: Sequence[ScriptRow], columns: int) -> Iterator[Line]:
    yield title(vocabulary, "text tokens by script")
    yield []
    most = max((row["tokens"] for row in rows), default=1)
    cells = max(min(columns - 72, 30), 8)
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
    yield from prose(f"{legend} frag.: byte fragments. {_SCALE}", columns, "dim")


def _shortened(text: str) -> str:
    return clipped(text, 18 if text.isascii() else 10)


def scripts_side_by_side(
    each: Sequence[Sequence[ScriptRow]], names: list[str], columns: int
) -> Iterator[Line]:
    counts = [{row["script"]: row["tokens"] for row in rows} for rows in each]
    most = max((n for tokens in counts for n in tokens.values()), default=1)
    cells = max(min((columns - 16) // len(counts) - 10, 24), 4)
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
    yield from prose(f"Text tokens with a character of each script. {_SCALE}", columns, "dim")


def diff(a: Vocabulary, b: Vocabulary, rows: Sequence[DiffRow], columns: int) -> Iterator[Line]:
    yield line(dim("a: "), bold(a.name))
    yield line(dim("b: "), bold(b.name))
    yield []
    most = max((max(row["a"], row["b"]) for row in rows[1:]), default=0) or 1
    cells = max(min((columns - 50) // 2, 24), 4)

    def side(row: DiffRow, size: int, role: str) -> list[Cell]:
        return [f"{size:,}", "" if row is rows[0] else bar(sqrt(size / most), cells, role)]

    yield from table(
        ("script", ">both", ">only a", "", ">only b", ""),
        (
            (
                row["script"],
                f"{row['both']:,}",
                *side(row, row["a"], "warn"),
                *side(row, row["b"], "accent"),
            )
            for row in rows
        ),
    )
    yield []
    yield from prose(
        f"Compared by bytes. {_SCALE} --only a, b or both lists the tokens.", columns, "dim"
    )
