"""The query terms that only a finding can match."""

from inspector.analysis.find.suspicious import select
from inspector.analysis.query.grammar import Condition
from inspector.contamination.findings import Finding
from inspector.core.display import display_text
from inspector.review.audit import Audit


def matching_findings(audit: Audit, term: Condition) -> list[Finding]:
    value = term.value
    match term.key:
        case "is":
            return select(audit, "likely" if value == "suspicious" else value)
        case "category":
            return select(audit, "possible", [value])
        case "reason":
            return [f for f in audit.findings() if value.lower() in " ".join(f.sentences()).lower()]
        case "gloss":
            return [f for f in audit.findings() if f.meaning and value.lower() in f.meaning.lower()]
        case "score":
            return [f for f in audit.findings() if value[0] <= f.score <= value[1]]
    return _family(audit.findings(), value)


def _family(findings: list[Finding], name: str) -> list[Finding]:
    """Find a family by its stem, or by `#id`, which spells out nothing that a mask hides."""
    if member := next((f for f in findings if name == f"#{f.id}"), None):
        return [f for f in findings if f.kin == member.kin]
    return [f for f in findings if name in (f.family, display_text(f.family))]
