"""The table of `tokenize --trace`: how each pre-token becomes its tokens."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from inspector.core.display import display
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.trace import History, Move
from inspector.output.lines import Cell, Line, Span, bold, dim, joined, line, table
from inspector.output.views.tokens import merged

_SHORT_PRETOKEN = 24
"""Up to this width, each merge shows the whole pre-token."""
_LONGEST_REST = 120
"""How many bytes of the text that is left to match are shown."""


def trace_table(vocabulary: Vocabulary, histories: Sequence[History]) -> Iterator[Line]:
    measure = {"BPE": "rank", "Unigram": "score"}.get(vocabulary.model, "")
    distinct = {history.data: history for history in histories}.values()
    shown = (history for history in distinct if vocabulary.masked.isdisjoint(history.ids))
    rows = (row for history in shown for row in _rows(vocabulary, history))
    return table((f">  {measure}", ">id", "how each pre-token becomes its tokens"), rows)


def _rows(vocabulary: Vocabulary, history: History) -> Iterator[Sequence[Cell]]:
    data, heading = history.data, display(history.data)
    yield "", "", bold(heading)
    is_short = len(heading) <= _SHORT_PRETOKEN and data.isascii()
    cuts = list(range(len(data) + 1)) if is_short else []
    for move in history.moves:
        made = Span(vocabulary[move.id].display, "accent", move.id)
        if move.joint is None:
            drawn = line(made, " ", dim(_remark(data, move)))
        elif is_short:
            cuts = [cut for cut in cuts if cut != move.joint]
            drawn = joined(
                _merge(data, move) if start == move.start else dim(display(data[start:end]))
                for start, end in pairwise(cuts)
            )
        else:
            drawn = line(_merge(data, move), dim(" → "), made)
        figure = move.rank if move.score is None else f"{move.score:.2f}"
        yield "" if figure is None else figure, move.id, line("  ", drawn)
    if len(scores := [move.score for move in history.moves if move.score is not None]) > 1:
        yield f"{sum(scores):.2f}", "", dim("  in all: no other split scores higher")


def _merge(data: bytes, move: Move) -> Line:
    left, right = display(data[move.start : move.joint]), display(data[move.joint : move.end])
    return merged(Span(left, "accent", move.id), Span(right, "accent", move.id))


def _remark(data: bytes, move: Move) -> str:
    match move.how:
        case "whole":
            return "is a token as it stands, so merging is skipped"
        case "added":
            return "is an added token"
        case "unknown":
            return f"stands for {display(data[move.start : move.end])}"
        case "longest-match":
            end = move.start + _LONGEST_REST
            more = "…" if end < len(data) else ""
            return f"is the longest match for {display(data[move.start : end])}{more}"
    return ""
