"""The tokens that should not be there: spam and junk, and those that the model hardly saw."""

from collections.abc import Iterator, Sequence

from inspector.analysis.find.check.model import Model
from inspector.analysis.find.check.problems import Problem
from inspector.analysis.find.suspicious import select
from inspector.analysis.fix.keep import prunable
from inspector.contamination.findings import TRADES
from inspector.core.progress import silent
from inspector.core.wording import clipped, count, listed
from inspector.review.audit import Audit

_EXAMPLES = 2


def contamination(model: Model, audit: Audit) -> Iterator[Problem]:
    findings = select(audit, "likely")
    spam = sum(finding.category in TRADES for finding in findings)
    amounts = {"spam token": spam, "junk token": len(findings) - spam}
    if findings:
        yield Problem(
            "warning",
            f"The vocabulary has {listed([count(n, noun) for noun, n in amounts.items() if n])}. "
            "Such tokens waste ids, and a model may stumble on them.",
            f"List them: {model.command('suspicious')}",
            model.file,
            [finding.id for finding in findings],
        )


def undertrained(model: Model, ids: Sequence[int]) -> Iterator[Problem]:
    if ids:
        examples = [clipped(model.vocabulary[i].display, 30) for i in ids[:_EXAMPLES]]
        message = (
            f"The model hardly saw {count(len(ids), 'token')} in training, such as "
            f"{listed(examples)}. It may garble or ignore a text that has one."
        )
        if model.was_pruned:
            kept = len(ids) - len(prunable(model.vocabulary, set(ids), {}, silent))
            if kept:
                message += f" `prune` keeps {kept:,} of them, which other tokens need."
        yield Problem(
            "warning",
            message,
            f"List them: {model.command(f'undertrained -n {len(ids)}', with_weights=True)}",
            None,
            ids,
        )
