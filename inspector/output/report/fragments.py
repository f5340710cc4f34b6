"""What the page says of byte fragments. A full row for each of them would take too long."""

from collections import Counter

from inspector.analysis.result import Row
from inspector.core.lineage import built_from_fragments
from inspector.core.utf8 import SHAPES, shape_of
from inspector.output.report.data import ReportData

_BUSIEST = 8


def shapes(d: ReportData) -> list[tuple[str, int]]:
    """What the fragments hold, and how many hold that, commonest first."""
    data, indexes = d.vocabulary.data, d.vocabulary.fragment_indexes
    return Counter(SHAPES[shape_of(data[index])] for index in indexes).most_common()


def busiest(d: ReportData) -> list[Row]:
    """The rows of the fragments of several bytes that build the most tokens."""
    view, built = d.view, built_from_fragments(d.view)
    builds = Counter[int]()
    for place, token in enumerate(map(view.at, view.fragment_indexes)):
        if len(token.data) > 1 and token.id in built:
            builds[place] = len(built[token.id])
    return [d.result("fragments").rows[place] for place, _ in builds.most_common(_BUSIEST)]
