"""Draw a histogram of the scores, and the tokens with the lowest."""

from collections.abc import Iterator
from math import log1p

from inspector.analysis.compare.distributions import histogram
from inspector.analysis.find.undertrained import Undertrained
from inspector.output.lines import Line, bar, dim, prose, table
from inspector.output.table import finding_label, heading
from inspector.output.views.tokens import named


def draw(result: Undertrained, width: int) -> Iterator[Line]:
    vocabulary, scores, rows = result.vocabulary, result.scores, result.rows
    yield from heading(result, width)
    yield from prose(scores.model, width, first=dim("weights    "))
    yield from prose(scores.indicator, width, first=dim("indicator  "))
    yield from prose(scores.reference, width, first=dim("unused     "))
    yield from prose(scores.verdict, width, first=dim("stand out  "))
    yield []
    bins = histogram(scores.by_id.values(), 12)
    most = log1p(max((b.size for b in bins), default=1))
    yield from table(
        (">score from", ">tokens", "log scale"),
        ((f"{b.low:.3f}", f"{b.size:,}", bar(log1p(b.size) / most, 40)) for b in bins),
    )
    yield []
    yield from table(
        (">score", ">id", "finding", "token"),
        (
            (f"{r['score']:.6f}", r["id"], finding_label(r), named(vocabulary[r["id"]]))
            for r in rows
        ),
    )
