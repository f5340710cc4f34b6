"""What texts cost, in a table for each vocabulary, and then in one that compares them."""

from collections.abc import Iterator, Sequence
from itertools import groupby, product, zip_longest
from textwrap import wrap

from inspector.analysis.text.cheapest import Cost, cheapest, extra, total
from inspector.analysis.text.cost import BASELINE, CostRow, Costs
from inspector.core.names import short_names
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

_TEXT = 16
_SHORTEST_LINE = 6
_MARGIN = 4
"""What a column takes for its mark, and for the gap before it."""


def draw(result: Costs, width: int) -> Iterator[Line]:
    rows = result.rows
    most = max((row["tokens"] for row in rows if row["vocab"] != BASELINE), default=0) or 1
    names = [_text_name(row) for row in rows]
    cells = max(min(width - 62 - max(map(len, names)), 30), 6)
    headings = ["text", ">tokens", ">ch/tok", ">B/tok", ">tok/word", ">frag.", ">attn", ">premium"]
    remarks = _other_names(result) | {BASELINE: " · the baseline: a token for each byte"}
    for name, group in groupby(rows, lambda row: row["vocab"]):
        members = list(group)
        yield line(bold(name), dim(remarks.get(name, "")))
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
    if len(result.vocabularies) > 1:
        yield []
        yield from _side_by_side(result, width)


def _other_names(result: Costs) -> dict[str, str]:
    """For each file that the closing table calls by a known name, give a remark that says so."""
    return {
        vocabulary.name: f" · the same tokens as {known}"
        for vocabulary in result.vocabularies
        if (known := vocabulary.source.known_as) and known not in vocabulary.name
    }


def _side_by_side(result: Costs, width: int) -> Iterator[Line]:
    """Draw a row for each text and a column for each vocabulary. Long names take several lines."""
    by_text = [(_short_text_name(name), costs) for name, costs in result.by_text]
    totals = list(map(total, zip(*(costs for _, costs in by_text), strict=True)))
    if len(by_text) > 1:
        by_text.append(("together", totals))
    rows: list[list[Cell]] = [[name, *_marked(costs)] for name, costs in by_text]
    if (best := cheapest(totals)) and best.tokens:
        more = ("" if c == best or c.loses_text else f"+{extra(c, best)}  " for c in totals)
        rows.append(["", *map(dim, more)])
    names = short_names(result.vocabularies)
    room = width - max(len(name) for name, _ in by_text)
    digits = max(len(f"{cost.tokens:,}") for cost in totals)
    headings: list[list[Cell]] = [
        ["", *(dim(f"{part}  ") for part in parts)]
        for parts in zip_longest(*_wrapped(names, digits, room), fillvalue="")
    ]
    yield line(bold("Tokens side by side"), dim(" · * the cheapest"))
    yield from table(["", *[">"] * len(names)], [*headings, *rows])
    if any(cost.loses_text for cost in totals):
        yield from prose("! too low, because text is dropped or unknown", width, "warn")


def _wrapped(names: Sequence[str], digits: int, room: int) -> list[list[str]]:
    """Break the names into lines, as little as lets columns of so many digits fit side by side."""
    shortest = max(digits, _SHORTEST_LINE)
    longest = max(*map(len, names), shortest)
    for splits_words, most in product((False, True), range(longest, shortest - 1, -1)):
        spaced = (name.replace("/", "/ ") if len(name) > most else name for name in names)
        wrapped = [wrap(name, most, break_long_words=splits_words) for name in spaced]
        if sum(max([digits, *map(len, parts)]) + _MARGIN for parts in wrapped) <= room:
            break
    return wrapped


def _marked(costs: Sequence[Cost]) -> Iterator[Cell]:
    best = cheapest(costs)
    for cost in costs:
        if cost.loses_text:
            yield Span(f"{cost.tokens:,} !", "warn")
        elif cost == best:
            yield Span(f"{cost.tokens:,} *", "good")
        else:
            yield f"{cost.tokens:,}  "


def _bar(row: CostRow, most: int, cells: int) -> Cell:
    """The baseline gets none, since it would dwarf all the others."""
    return "" if row["vocab"] == BASELINE else bar(row["tokens"] / most, cells)


def _text_name(row: CostRow) -> str:
    return _short_text_name(row["language"] or row["source"])


def _short_text_name(name: str) -> str:
    """Drop whole folders from the start of a long path, before cutting into the file's name."""
    clipped = clipped_path(name, _TEXT)
    return clipped if clipped == name else clipped.partition("/")[2] or clipped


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
