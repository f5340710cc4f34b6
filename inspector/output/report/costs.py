"""The cost of each language. It is cached, as loading an encoder takes longer than a section."""

from inspector.analysis.result import Result, guess_warnings
from inspector.analysis.text.cost import CostRow, overview
from inspector.core.cache import cached_value, code_key, key_of
from inspector.core.progress import Progress
from inspector.core.vocabulary import Vocabulary

_CODE = ("analysis/text", "core", "encoding", "languages/parallel", "output/report/costs.py")


def language_costs(vocabulary: Vocabulary, progress: Progress) -> Result[CostRow]:
    def measure() -> tuple[list[CostRow], list[str], list[str]]:
        costs = overview(vocabulary, None, progress)
        return list(costs.rows), list(costs.notes), list(costs.warnings)

    quoted = vocabulary.name, guess_warnings([vocabulary])
    key = key_of(vocabulary.content_key, vocabulary.rules, quoted, code_key(*_CODE))
    rows, notes, warnings = cached_value("cost", key, measure)
    return Result(
        vocabularies=[vocabulary], row_type=CostRow, rows=rows, notes=notes, warnings=warnings
    )
