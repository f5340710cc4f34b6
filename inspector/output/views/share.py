"""The share of each language's text inside some tokens, and a chart of those tokens by length."""

from collections.abc import Iterator, Sequence

from inspector.analysis.origin.mixture.lengths import LengthRow
from inspector.analysis.origin.mixture.share import ShareRow, Shares, roughly
from inspector.languages.names import language_name
from inspector.output.lines import Cell, Line, bar, dim, prose, table
from inspector.output.table import heading


def draw(result: Shares, width: int) -> Iterator[Line]:
    yield from heading(result, width)
    if result.rows:
        yield []
        tokens = ">spam tokens" if result.is_spam else ">tokens"
        yield from table(("language", tokens, ">share of text", "range"), map(_cells, result.rows))
    if lengths := next(iter(result.lengths.values()), None):
        yield from _chart(lengths, "are spam" if result.is_spam else "match", width)


def _cells(row: ShareRow) -> Sequence[Cell]:
    share, low, high = row["share"], row["low"], row["high"]
    start = language_name(row["language"]), f"{row['tokens']:,}"
    if share is None or low is None or high is None:
        return (*start, dim("unknown"), "")
    return (*start, roughly(share), dim(f"{roughly(low)} to {roughly(high)}"))


def _chart(rows: Sequence[LengthRow], verb: str, width: int) -> Iterator[Line]:
    cells = max(min(width - 34, 40), 8)
    yield []
    yield from prose(
        f"{language_name(rows[0]['language'])} tokens that {verb}, by length", width, "bold"
    )
    yield from table(
        (">characters", ">tokens", f">{verb.split()[-1]}", ""),
        (
            (row["length"], f"{row['tokens']:,}", f"{row['share']:.0%}", bar(row["share"], cells))
            for row in rows
        ),
    )
