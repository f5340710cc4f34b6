"""Findings as rows: a suspicious-merge list that stands alone, by token or by family."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypedDict

from inspector.analysis.look.fragments import scripts_of_fragment
from inspector.analysis.result import Result, Row, lazy_rows, token_rows
from inspector.contamination.audit import Audit
from inspector.contamination.findings import (
    CATEGORIES,
    DETECTOR_VERSION,
    LEVELS,
    REVIEW,
    Category,
    Finding,
    Level,
)
from inspector.contamination.review import Verdict
from inspector.core.display import display_text
from inspector.core.errors import check_choice
from inspector.core.progress import Progress
from inspector.core.scripts import parse_script
from inspector.core.vocabulary import Token, TokenRow, Vocabulary
from inspector.core.wording import count, percent

CAVEAT = "Findings are evidence about the tokenizer's training text, not the model's."

_SECOND_HAND = ("fragment", "piece", "rank surprise", REVIEW)


class FindingFacts(TypedDict):
    category: Category | None
    level: Level | None
    reasons: list[str]
    family: str | None
    verdict: Verdict | None
    note: str | None


class FindingRow(TokenRow, FindingFacts):
    left_text: str | None
    right_text: str | None


class FamilyRow(TypedDict):
    family: str
    category: Category
    level: Level
    count: int
    ids: list[int]
    reasons: list[str]
    gloss: str


def suspicious(
    vocabulary: Vocabulary,
    *,
    level: Level = "likely",
    category: Category | None = None,
    script: str | None = None,
    mask: bool = False,
    audit: Audit | None = None,
) -> list[FindingRow]:
    """Every finding, in id order. The level `possible` includes `likely`."""
    audit = audit or Audit(vocabulary)
    view = audit.masked() if mask else vocabulary
    chosen = select(audit, level, [category] if category else (), script)
    return [finding_row(audit, view[finding.id]) for finding in chosen]


def families(
    vocabulary: Vocabulary,
    *,
    level: Level = "likely",
    mask: bool = False,
    audit: Audit | None = None,
) -> list[FamilyRow]:
    """The findings grouped under their stems, largest family first."""
    chosen = select(audit or Audit(vocabulary), level)
    return [family_row(members, mask) for members in group(chosen)]


def select(
    audit: Audit, level: Level, categories: Sequence[str] = (), script: str | None = None
) -> list[Finding]:
    check_choice("level", level, LEVELS)
    for category in categories:
        check_choice("category", category, CATEGORIES)
    scripts = set(parse_script(script)) if script else set()
    return [
        finding
        for finding in audit.findings()
        if level in (finding.level, "possible")
        and (not categories or finding.category in categories)
        and (not scripts or scripts.intersection(_scripts(audit.vocabulary[finding.id])))
    ]


def group(findings: Iterable[Finding]) -> list[list[Finding]]:
    members: defaultdict[tuple[str, Category], list[Finding]] = defaultdict(list)
    for finding in findings:
        members[finding.kin].append(finding)
    return sorted(members.values(), key=len, reverse=True)


def family_row(members: Sequence[Finding], mask: bool) -> FamilyRow:
    first = members[0]
    hidden = mask and first.explicit
    # A token's own surprise figure says nothing of its family.
    shared = Counter(
        r._replace(level="likely") for member in members for r in dict.fromkeys(member.reasons)
    )
    common = [r for r, n in shared.items() if n > 1 or len(members) < 3] or [*shared][:1]
    common.sort(key=shared.__getitem__, reverse=True)
    direct = [reason for reason in common if reason.signal not in _SECOND_HAND][:3]
    return {
        "family": "" if hidden else display_text(first.family),
        "category": first.category,
        "level": "likely" if any(member.level == "likely" for member in members) else "possible",
        "count": len(members),
        "ids": [member.id for member in members],
        "reasons": list(dict.fromkeys(first.sentence(r, mask=mask) for r in direct or common[:1])),
        "gloss": "" if hidden else next((reason.gloss for reason in direct if reason.gloss), ""),
    }


def finding_facts(audit: Audit, token: Token) -> FindingFacts:
    finding, mark = audit.finding(token.id), audit.mark(token.id)
    mask = bool(token.vocabulary.masked)
    return {
        "category": finding.category if finding else None,
        "level": finding.level if finding else None,
        "reasons": finding.sentences(mask=mask) if finding else [],
        "family": ("" if token.masked else display_text(finding.family)) if finding else None,
        "verdict": mark.verdict,
        "note": mark.note,
    }


def finding_row(audit: Audit, token: Token) -> FindingRow:
    # The parents of a masked token would spell it out.
    texts = ["" if token.masked else parent.row()["display"] for parent in token.parents or ()]
    left, right = texts or (None, None)
    return {**token.row(), **finding_facts(audit, token), "left_text": left, "right_text": right}


def tally(vocabulary: Vocabulary, findings: Sequence[Finding]) -> dict[Category, Counter[str]]:
    """For each category, largest first, its findings by their main script."""
    counts: defaultdict[Category, Counter[str]] = defaultdict(Counter)
    for finding in findings:
        scripts = _scripts(vocabulary[finding.id])
        main = min(scripts, key=lambda script: script == "Latin", default="no script")
        counts[finding.category][main] += 1
    return dict(sorted(counts.items(), key=lambda item: -item[1].total()))


def _scripts(token: Token) -> tuple[str, ...]:
    return scripts_of_fragment(token.data) if token.kind == "fragment" else token.scripts


@dataclass(frozen=True, kw_only=True)
class Findings(Result[Any]):
    """The rows are `FindingRow`s, or `FamilyRow`s."""

    findings: Sequence[Finding]


def run(
    vocabulary: Vocabulary,
    audit: Audit,
    chosen: Sequence[Finding],
    level: Level,
    *,
    by_family: bool = False,
) -> Findings:
    """List the findings that `select` chose at this level."""
    rows: Sequence[Row]
    if by_family:
        rows = lazy_rows(group(chosen), partial(family_row, mask=bool(vocabulary.masked)))
    else:
        indexes = [vocabulary.index_of(finding.id) for finding in chosen]
        rows = token_rows(vocabulary, indexes, partial(finding_row, audit))
    share = percent(len(chosen) / max(len(vocabulary.ordinary_indexes), 1))
    noun = "likely finding" if level == "likely" else "likely or possible finding"
    return Findings(
        vocabularies=[vocabulary],
        row_type=FamilyRow if by_family else FindingRow,
        rows=rows,
        view="suspicious",
        summary=f"{count(len(chosen), noun)}, {share} of its tokens",
        legend=[CAVEAT],
        about={"detector": {"version": DETECTOR_VERSION, "level": level, "findings": len(chosen)}},
        noun="families" if by_family else "findings",
        findings=chosen,
    )


def overview(vocabulary: Vocabulary, audit: Audit, progress: Progress) -> Result[Any]:
    return run(vocabulary, audit, select(audit, "likely"), "likely", by_family=True)
