"""The pieces of each label, for each vocabulary."""

from collections.abc import Iterator

from inspector.analysis.result import Result
from inspector.analysis.text.labels import LabelsRow
from inspector.core.vocabulary import Vocabulary
from inspector.output.lines import (
    Line,
    dim,
    line,
    prose,
    stacked,
    table,
)
from inspector.output.views.tokens import (
    coloured,
    title,
)


def draw(result: Result[LabelsRow], width: int) -> Iterator[Line]:
    pairs = zip(result.vocabularies, result.rows, strict=False)
    return stacked(_labels(vocabulary, row, width) for vocabulary, row in pairs)


def _labels(vocabulary: Vocabulary, row: LabelsRow, width: int) -> Iterator[Line]:
    def pieces(ids: list[int]) -> Line:
        return coloured([vocabulary[token_id].display for token_id in ids])

    evenness = ["even" if even else "uneven" for even in (row["even"], row["spaced_even"])]
    yield title(vocabulary, "{} as typed, {} after a space".format(*evenness))
    yield from table(
        (">  typed", ">spaced", "pieces, as typed and after a space"),
        (
            (len(ids), len(spaced), line(pieces(ids), dim("  /  "), pieces(spaced)))
            for ids, spaced in zip(row["ids"], row["spaced_ids"], strict=True)
        ),
    )
    for warning in row["warnings"]:
        yield from prose(warning, width, "warn", first="  ")
