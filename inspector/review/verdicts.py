"""Applying the user's verdicts and corrections to the detector's findings."""

from collections.abc import Mapping
from dataclasses import replace

from inspector.contamination.dismissals import without_dismissed
from inspector.contamination.findings import REVIEW, Finding, Reason
from inspector.core.display import printable
from inspector.core.utf8 import loose
from inspector.core.vocabulary import Token, Vocabulary
from inspector.review.file import Mark


def with_verdicts(
    vocabulary: Vocabulary, detected: Mapping[int, Finding], marks: Mapping[int, Mark]
) -> dict[int, Finding]:
    """Return the findings that stand after the verdicts, in id order."""
    dismissed = {i for i, mark in marks.items() if mark.verdict == "dismissed"}
    confirmed = {i for i, mark in marks.items() if mark.verdict == "confirmed"}
    findings = without_dismissed(vocabulary, detected, dismissed, confirmed)
    for token_id in confirmed:
        findings.setdefault(token_id, detected.get(token_id) or _missed(vocabulary[token_id]))
    for token_id in marks.keys() & findings.keys():
        findings[token_id] = _corrected(findings[token_id], marks[token_id])
    return dict(sorted(findings.items()))


def _missed(token: Token) -> Finding:
    """Return a finding for a token that the detector passed."""
    from inspector.contamination.describe import meaning_of
    from inspector.languages.identify import token_language

    text, language = loose(token.data), token_language(token)
    meaning = meaning_of(token.data, language)
    return Finding(token.id, "odd", "likely", (), text.strip() or text, language, meaning=meaning)


def _corrected(finding: Finding, mark: Mark) -> Finding:
    category = mark.category or finding.category
    finding = replace(
        finding,
        category=category,
        meaning=printable(mark.gloss) if mark.gloss else finding.meaning,
        explicit=finding.explicit or category == "adult",
    )
    if mark.verdict != "confirmed":
        return finding
    reasons = (*finding.reasons, Reason(REVIEW, category, "likely"))
    return replace(finding, level="likely", score=1.0, reasons=reasons)
