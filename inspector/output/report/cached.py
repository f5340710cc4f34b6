"""Two small results that are slow to make, kept on disk for the next report."""

from inspector.analysis.origin.mixture import era
from inspector.analysis.result import Result, guess_warnings
from inspector.analysis.text import cost
from inspector.core.cache import cached_value, code_key, key_of
from inspector.core.progress import Progress
from inspector.core.vocabulary import Vocabulary

_SHARED_CODE = ("core", "output/report/cached.py")
_COST_CODE = ("analysis/text", "encoding", "languages/parallel", *_SHARED_CODE)
_ERA_CODE = ("analysis/origin", *_SHARED_CODE)


def language_costs(vocabulary: Vocabulary, progress: Progress) -> Result[cost.CostRow]:
    """The cost of each language. Most of its time goes into loading an encoder."""

    def measure() -> tuple[list[cost.CostRow], list[str], list[str]]:
        costs = cost.overview(vocabulary, None, progress)
        return list(costs.rows), list(costs.notes), list(costs.warnings)

    quoted = vocabulary.name, guess_warnings([vocabulary])
    key = key_of(vocabulary.content_key, vocabulary.rules, quoted, code_key(*_COST_CODE))
    rows, notes, warnings = cached_value("cost", key, measure)
    return Result(
        vocabularies=[vocabulary], row_type=cost.CostRow, rows=rows, notes=notes, warnings=warnings
    )


def earliest_year(vocabulary: Vocabulary) -> str:
    """The sentence that dates the training text, or "" if no token does."""

    def date() -> str:
        dated = era.run(vocabulary)
        return dated.summary if dated.rows else ""

    key = key_of(vocabulary.content_key, vocabulary.name, code_key(*_ERA_CODE))
    return cached_value("era", key, date)
