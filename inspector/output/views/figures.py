"""Tables of figures: what texts cost, and the merges of a training run."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from inspector.analysis.text.cost import BASELINE, CostRow
from inspector.core.wording import clipped_path, count
from inspector.encoding.training import MergeRow
from inspector.output.lines import Cell, Line, Span, bar, bold, dim, line, number, prose, table


def cost(rows: Sequence[CostRow], columns: int) -> Iterator[Line]:
    most = max(row["premium"] or 0 for row in rows) or 1
    names = [_text_name(row) for row in rows]
    cells = max(min(columns - 62 - max(map(len, names)), 30), 6)
    headings = ["text", ">tokens", ">ch/tok", ">B/tok", ">tok/word", ">frag.", ">attn", ">premium"]
    for name, group in groupby(rows, lambda row: row["vocab"]):
        members = list(group)
        yield line(
            bold(name), dim(" · the baseline: a token for each byte" if name == BASELINE else "")
        )
        yield from table(
            [*headings, ""],
            ([*_figures(row), bar((row["premium"] or 0) / most, cells)] for row in members),
        )
        if asked := _budget(members[0]):
            yield []
            budgets = ([_text_name(row), *_budget(row).values()] for row in members)
            yield from table(["text", *asked], budgets)
        if unknown := [_text_name(row) for row in members if row["unknown"]]:
            warning = f"Unknown tokens make these look cheaper than they are: {', '.join(unknown)}."
            yield from prose(warning, columns, "warn")
        yield []
    legend = (
        f"premium: tokens relative to {names[0]}. attn: the cost of attention, the premium "
        "squared. frag.: the share of byte fragments. A word is what spaces set apart."
    )
    yield from prose(legend, columns, "dim")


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
    """By heading."""
    cells: dict[str, Cell] = {}
    if (room := row["room"]) is not None:
        fits = Span(f"fits, {room:,} left", "good")
        cells["context"] = fits if row["fits"] else Span(f"{-room:,} over", "bad")
    if (price := row["price"]) is not None:
        cells[">price"] = f"{price:,.4f}" if price >= 0.01 else f"{price:.6f}"
    return cells


def merges(rows: Sequence[MergeRow], words: int, symbols: int) -> Iterator[Line]:
    yield line(
        bold(count(words, "distinct word")), f", {count(symbols, 'symbol')} before the first merge"
    )
    yield []
    yield from table(
        (">step", ">count", ">symbols", "merge, and its runners-up"),
        ((row["step"], f"{row['count']:,}", f"{row['symbols']:,}", _podium(row)) for row in rows),
    )


def _podium(row: MergeRow) -> Line:
    left, right = row["pair"]
    others = ", ".join(f"{'+'.join(r['pair'])} {r['count']:,}" for r in row["runners_up"])
    return line(left, Span("+", "seam"), right, " " * max(14 - len(left + right), 2), dim(others))
