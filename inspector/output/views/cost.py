"""What texts cost, in a table for each vocabulary."""

from collections.abc import Iterator
from itertools import groupby

from inspector.analysis.result import Result
from inspector.analysis.text.cost import BASELINE, CostRow
from inspector.core.wording import clipped_path
from inspector.output.lines import (
    Cell,
    Line,
    Span,
    bar,
    bold,
    dim,
    line,
    number,
    prose,
    table,
)


def draw(result: Result[CostRow], width: int) -> Iterator[Line]:
    rows = result.rows
    most = max((row["tokens"] for row in rows if row["vocab"] != BASELINE), default=0) or 1
    names = [_text_name(row) for row in rows]
    cells = max(min(width - 62 - max(map(len, names)), 30), 6)
    headings = ["text", ">tokens", ">ch/tok", ">B/tok", ">tok/word", ">frag.", ">attn", ">premium"]
    for name, group in groupby(rows, lambda row: row["vocab"]):
        members = list(group)
        yield line(
            bold(name), dim(" · the baseline: a token for each byte" if name == BASELINE else "")
        )
        yield from table(
            [*headings, ""],
            ([*_figures(row), _bar(row, most, cells)] for row in members),
        )
        if asked := _budget(members[0]):
            yield []
            budgets = ([_text_name(row), *_budget(row).values()] for row in members)
            yield from table(["text", *asked], budgets)
        if unknown := [_text_name(row) for row in members if row["unknown"]]:
            warning = f"Unknown tokens make these look cheaper than they are: {', '.join(unknown)}."
            yield from prose(warning, width, "warn")
        if dropped := [_text_name(row) for row in members if row["dropped"]]:
            warning = f"Dropped text makes these look cheaper than they are: {', '.join(dropped)}."
            yield from prose(warning, width, "warn")
        yield []
    legend = (
        f"premium: tokens relative to {names[0]}. attn: the cost of attention, the premium "
        "squared. frag.: the share of byte fragments. A word is what spaces set apart. "
        "Bars show tokens, on one scale."
    )
    yield from prose(legend, width, "dim")


def _bar(row: CostRow, most: int, cells: int) -> Cell:
    """The baseline gets none, since it would dwarf all the others."""
    return "" if row["vocab"] == BASELINE else bar(row["tokens"] / most, cells)


def _text_name(row: CostRow) -> str:
    return clipped_path(row["language"] or row["source"], 16)


def _figures(row: CostRow) -> list[Cell]:
    return [
        _text_name(row),
        f"{row['tokens']:,}",
        number(row["chars_per_token"], ".2f"),
        number(row["bytes_per_token"], ".2f"),
        number(row["tokens_per_word"], ".2f"),
        number(row["fragment_share"], ".0%"),
        number(row["attention"], ".1f"),
        number(row["premium"], ".2f"),
    ]


def _budget(row: CostRow) -> dict[str, Cell]:
    """Return the cells for --context and --price, by their headings."""
    cells: dict[str, Cell] = {}
    if (room := row["room"]) is not None:
        fits = Span(f"fits, {room:,} left", "good")
        cells["context"] = fits if row["fits"] else Span(f"{-room:,} over", "bad")
    if (price := row["price"]) is not None:
        cells[">price"] = f"{price:,.4f}" if price >= 0.01 else f"{price:.6f}"
    return cells
