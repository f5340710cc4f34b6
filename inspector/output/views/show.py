"""One token in full."""

from collections.abc import Iterator

from inspector.analysis.look.show import Shown
from inspector.output.lines import Line
from inspector.output.views.detail import in_full


def draw(result: Shown, width: int) -> Iterator[Line]:
    row = result.rows[0]
    return in_full(result.vocabulary[row["id"]], row, result.audit, width)
