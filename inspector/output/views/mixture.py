"""The shares of a training mixture, as bars with their ranges."""

from collections.abc import Iterator

from inspector.analysis.origin.mixture.analysis import NOTABLE, Mixture, MixtureRow
from inspector.core.wording import clipped, some
from inspector.output.lines import Line, Span, dim, line, prose, table, text_width
from inspector.output.table import heading

_LEGEND = "█ reaches the low end of the range, ▒ the estimate, and ░ the high end."


def draw(result: Mixture, width: int) -> Iterator[Line]:
    yield from heading(result, width)
    if not (rows := result.notable):
        return
    names = [clipped(row["name"], 24) for row in rows]
    cells = max(min(width - max(map(text_width, ["category", *names])) - 21, 50), 8)
    scale = cells / max(row["high"] for row in rows)
    yield []
    yield from table(
        ("category", ">share", ">range", ""),
        (
            (name, f"{row['share']:.1%}", dim(_range(row)), _bar(row, scale))
            for name, row in zip(names, rows, strict=True)
        ),
    )
    rest = [row for row in result.rows if row["share"] and row not in rows]
    if (share := sum(row["share"] for row in rest)) >= 0.001:
        others = some([row["name"] for row in rest], 8)
        yield from prose(f"{share:.1%} more, each under {NOTABLE:.0%}: {others}", width, "dim")
    yield []
    yield from prose(_LEGEND, width, "dim")


def _range(row: MixtureRow) -> str:
    return f"{100 * row['low']:.0f}–{row['high']:.0%}"


def _bar(row: MixtureRow, scale: float) -> Line:
    low, share, high = (round(value * scale) for value in (row["low"], row["share"], row["high"]))
    return line(Span("█" * low + "▒" * (share - low), "accent"), dim("░" * (high - share)))
