"""The longest tokens, with what the detector says of each."""

from dataclasses import replace

from inspector.analysis.find.finding_rows import FindingFacts, finding_facts
from inspector.analysis.look.longest import NO_EVIDENCE, Longest, LongestRow
from inspector.review.audit import Audit


class FlaggedRow(LongestRow, FindingFacts):
    pass


def with_findings(result: Longest, audit: Audit) -> Longest:
    rows: list[FlaggedRow] = [
        {**row, **finding_facts(audit, result.vocabulary[row["id"]])} for row in result.rows
    ]
    legend = [sentence for sentence in result.legend if sentence != NO_EVIDENCE]
    return replace(result, rows=rows, row_type=FlaggedRow, legend=legend)
