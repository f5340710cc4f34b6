"""The rows that describe a finding, or a family of findings."""

from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from inspector.analysis.origin.ancestry.inheritance import inherited_from
from inspector.analysis.result import Verbatim
from inspector.contamination.findings import Category, Finding, Level, Reason
from inspector.core.vocabulary import Token, TokenRow
from inspector.review.audit import Audit
from inspector.review.file import Verdict


class _SharedFacts(TypedDict):
    category: Category | None
    level: Level | None
    reasons: list[str]
    family: str | None
    verdict: Verdict | None
    note: Verbatim[str | None]


class FindingFacts(_SharedFacts):
    """A finding's fields, renamed for rows that have a `score` or a `gloss` of their own."""

    language: str | None
    inherited_from: str | None
    finding_score: float | None
    finding_gloss: str | None


class FindingRow(TokenRow, _SharedFacts):
    left_text: str | None
    right_text: str | None
    language: str | None
    inherited_from: str | None
    score: float | None
    gloss: Verbatim[str | None]


class FamilyRow(TypedDict):
    family: str
    category: Category
    level: Level
    count: int
    ids: list[int]
    reasons: list[str]
    gloss: str
    language: str | None
    score: float


def finding_facts(audit: Audit, token: Token) -> FindingFacts:
    """Return the fields that any row of a token can add. They are empty for a clean token."""
    finding = audit.finding(token.id)
    return {
        **_shared_facts(audit, token, finding),
        "language": finding.language if finding else None,
        "inherited_from": inherited_from(audit.vocabulary, token.id) if finding else None,
        "finding_score": finding.score if finding else None,
        "finding_gloss": finding.gloss(mask=token.masked) if finding else None,
    }


def finding_row(audit: Audit, token: Token) -> FindingRow:
    finding = audit.finding(token.id)
    # The parents of a masked token would spell it out.
    texts = ["" if token.masked or part.masked else part.display for part in token.parents or ()]
    left, right = texts or (None, None)
    return {
        **token.row(),
        **_shared_facts(audit, token, finding),
        "left_text": left,
        "right_text": right,
        "language": finding.language if finding else None,
        "inherited_from": inherited_from(audit.vocabulary, token.id) if finding else None,
        "score": finding.score if finding else None,
        "gloss": finding.gloss(mask=token.masked) if finding else None,
    }


def _shared_facts(audit: Audit, token: Token, finding: Finding | None) -> _SharedFacts:
    mark, mask = audit.mark(token.id), token.vocabulary.mask is not None
    return {
        "category": finding.category if finding else None,
        "level": finding.level if finding else None,
        "reasons": finding.sentences(mask=mask) if finding else [],
        "family": finding.family_name(mask=mask) if finding else None,
        "verdict": mark.verdict,
        "note": mark.note,
    }


def family_row(members: Sequence[Finding], mask: bool) -> FamilyRow:
    """Describe a family by the reasons that its members share."""
    first = next((member for member in members if member.explicit), members[0])
    shared = Counter(
        r._replace(level="likely") for member in members for r in dict.fromkeys(member.reasons)
    )
    common = [r for r, n in shared.items() if n > 1 or len(members) < 3] or [*shared][:1]
    common.sort(key=shared.__getitem__, reverse=True)
    direct = [reason for reason in common if reason.signal.about_family][:3]
    gloss = first.meaning if len(members) == 1 else _stem_meaning(first.family, direct)
    languages = Counter(member.language for member in members if member.language)
    name = first.family_name(mask=mask)
    return {
        "family": name,
        "category": first.category,
        "level": "likely" if any(member.level == "likely" for member in members) else "possible",
        "count": len(members),
        "ids": [member.id for member in members],
        "reasons": list(dict.fromkeys(first.sentence(r, mask=mask) for r in direct or common[:1])),
        "gloss": gloss if name else "",
        "language": max(languages, key=languages.__getitem__, default=None),
        "score": max(member.score for member in members),
    }


def _stem_meaning(stem: str, reasons: Sequence[Reason]) -> str:
    """Return the user's gloss, or else the meaning that ships, or else the lexicon's gloss."""
    from inspector.contamination.meanings import written_meaning

    glossed = [reason for reason in reasons if reason.gloss]
    own = [reason.gloss for reason in glossed if reason.language is None]
    return next(filter(None, (*own, written_meaning(stem), *(r.gloss for r in glossed))), "")
