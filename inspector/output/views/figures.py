"""Tables of figures: what texts cost, and the merges of a training run."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from inspector.analysis.cost import BASELINE, CostRow
from inspector.core.wording import clipped_path, count
from inspector.output.lines import Cell, Line, Span, bar, bold, dim, line, number, prose, table
from inspector.text.training import MergeRow


def cost(rows: Sequence[CostRow], columns: int) -> Iterator[Line]:
    first = rows[0]
    most = max(row["premium"] or 0 for row in rows) or 1
    extras = [name for name in ("room", "price") if first[name] is not None]
    names = [_text_name(row) for row in rows]
    cells = max(min(columns - 62 - max(map(len, names)) - 13 * len(extras), 30), 6)
    headings = ["text", ">tokens", ">ch/tok", ">B/tok", ">tok/word", ">frag.", ">attn", ">premium"]
    for name, group in groupby(rows, lambda row: row["vocab"]):
        members = list(group)
        yield line(
            bold(name), dim(" · the baseline: a token for each byte" if name == BASELINE else "")
        )
        yield from table(
            [*headings, "", *(f">{extra}" for extra in extras)],
            (
                [*_figures(row), bar((row["premium"] or 0) / most, cells), *_extras(row)]
                for row in members
            ),
        )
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


def _extras(row: CostRow) -> list[Cell]:
    cells: list[Cell] = []
    if (room := row["room"]) is not None:
        cells.append(
            Span(f"fits, {room:,} left", "good") if row["fits"] else Span(f"{-room:,} over", "bad")
        )
    if row["price"] is not None:
        cells.append(f"{row['price']:,.4f}" if row["price"] >= 0.01 else f"{row['price']:.6f}")
    return cells


def merges(rows: Sequence[MergeRow], words: int, symbols: int) -> Iterator[Line]:
    yield line(
        bold(count(words, "distinct word")), f", {count(symbols, 'symbol')} before the first merge"
    )
    yield []
    yield from table(
        (">step", ">count", ">symbols", "merge, and its runners-up"),
        (
            (
                row["step"],
                f"{row['count']:,}",
                f"{row['symbols']:,}",
                line(
                    row["pair"][0],
                    Span("+", "seam"),
                    row["pair"][1],
                    " " * max(14 - len("".join(row["pair"])), 2),
                    dim(
                        ", ".join(
                            f"{'+'.join(r['pair'])} {r['count']:,}" for r in row["runners_up"]
                        )
                    ),
                ),
            )
            for row in rows
        ),
    )
