"""The findings as the page lists them: families, and in each its tokens with their reasons."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from inspector.analysis.find.finding_rows import family_row
from inspector.analysis.find.suspicious import group
from inspector.analysis.origin.ancestry.inheritance import inherited_from
from inspector.contamination.findings import Category, Finding, Level
from inspector.core.display import MASK
from inspector.core.wording import clipped
from inspector.output.report.data import ReportData, Veiled

MOST_TOKENS = 4000
"""The page lists at most so many of one vocabulary's findings, the surest ones."""
_WIDEST = 300


class Member(NamedTuple):
    finding: Finding
    reasons: list[Veiled]
    inherited_from: str | None


class Family(NamedTuple):
    category: Category
    level: Level
    score: float
    stem: Veiled
    gist: Veiled
    """Its meaning, or else its commonest reason."""
    members: list[Member]


def families(d: ReportData) -> list[Family]:
    """The families, largest first, as `suspicious --families --level possible` has them."""
    surest = sorted(d.findings, key=lambda finding: (finding.level != "likely", -finding.score))
    return [_family(d, members) for members in group(surest[:MOST_TOKENS])]


def _family(d: ReportData, members: Sequence[Finding]) -> Family:
    safe = family_row(members, mask=True)
    plain = family_row(members, mask=False) if any(map(_hides_text, members)) else safe
    gists = (clipped(row["gloss"] or row["reasons"][0], _WIDEST) for row in (safe, plain))
    return Family(
        safe["category"],
        safe["level"],
        max(member.score for member in members),
        d.veil(clipped(safe["family"], 60) or MASK, clipped(plain["family"], 60)),
        d.veil(*gists),
        [_member(d, member) for member in members],
    )


def _hides_text(finding: Finding) -> bool:
    """Whether the mask changes what is said of it. If not, that is worded only once."""
    return finding.explicit or any(reason.explicit for reason in finding.reasons)


def _member(d: ReportData, finding: Finding) -> Member:
    masked = finding.sentences(mask=True)
    whole = finding.sentences() if _hides_text(finding) else masked
    pairs = zip_longest(masked, whole, fillvalue="")
    reasons = [d.veil(clipped(safe, _WIDEST), clipped(plain, _WIDEST)) for safe, plain in pairs]
    return Member(finding, reasons, inherited_from(d.view, finding.id))
