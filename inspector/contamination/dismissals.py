"""Withdrawing the reasons that rest on tokens which the user has dismissed."""

from collections.abc import Mapping, Set
from dataclasses import replace

from inspector.contamination.findings import Finding, Reason
from inspector.contamination.weighing import category_of, level_of, score_of
from inspector.core.display import display
from inspector.core.vocabulary import Vocabulary


def without_dismissed(
    vocabulary: Vocabulary,
    detected: Mapping[int, Finding],
    dismissed: Set[int],
    confirmed: Set[int],
) -> dict[int, Finding]:
    """Return the findings that still stand. A dismissal also clears what rested on it.

    It works on the reasons alone, so a verdict shows at once, with no new run of the detector.
    """
    standing = {i: finding for i, finding in detected.items() if i not in dismissed}
    cleared, weakened = set(dismissed), set(dismissed)
    changed = bool(dismissed)
    while changed:
        changed = False
        for finding in list(standing.values()):
            revised = (
                _revised(vocabulary, detected, r, weakened if r.level == "likely" else cleared)
                for r in finding.reasons
            )
            reasons = tuple(filter(None, revised))
            if reasons == finding.reasons or finding.id in confirmed:
                continue
            changed = True
            if not any(reason.signal.flags_alone for reason in reasons):
                del standing[finding.id]
                cleared.add(finding.id)
                weakened.add(finding.id)
                continue
            level = level_of(reasons)
            if level != finding.level:
                weakened.add(finding.id)
            standing[finding.id] = replace(
                finding,
                reasons=reasons,
                level=level,
                category=category_of(reasons),
                score=score_of(reasons),
            )
    return standing


def _revised(
    vocabulary: Vocabulary, detected: Mapping[int, Finding], reason: Reason, fallen: Set[int]
) -> Reason | None:
    """Return the reason without the cleared tokens, or None if too few others remain."""
    if fallen.isdisjoint(reason.cited):
        return reason
    cited = tuple(i for i in reason.cited if i not in fallen)
    if len(cited) < max(reason.needed, 1):
        return None
    explicit = reason.explicit or (cited[0] in detected and detected[cited[0]].explicit)
    return reason._replace(
        cited=cited, example=display(vocabulary[cited[0]].data), explicit=explicit
    )
