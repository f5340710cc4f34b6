"""The rest of an audit: `defects`, `undertrained` and `report`."""

from collections.abc import Sequence
from pathlib import Path

import click

from inspector.analysis.audit import defects as checks
from inspector.analysis.audit import undertrained as embeddings
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.cli.ids import parse_ids
from inspector.core.errors import InspectorError
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count
from inspector.output.views import findings
from inspector.sources.network import Network

_weights = click.option(
    "--weights", metavar="PATH", help="Safetensors: a file, a folder or a hub id."
)
_unused = click.option(
    "--unused", metavar="IDS", default="", help="Ids never trained, as in 5,177-187."
)


@options.command(
    "defects -v bert-base-chinese", "defects -v tokenizer.json --type dead --fail-at 1"
)
@click.option(
    "--type",
    "types",
    type=options.Choice(checks.TYPES),
    multiple=True,
    metavar="TYPE",
    help=f"{', '.join(checks.TYPES)}.",
)
@options.fail_at()
@options.vocab(encodes=True)
@options.mask()
@options.output(tokens=True)
def defects(context: CommandContext, types: Sequence[str], fail_at: int | None) -> None:
    """Find the entries that a vocabulary wastes."""
    vocabulary = context.vocabulary(exact=fail_at is not None)
    checkup, view = (
        checks.check(vocabulary, types, context.terminal.progress),
        context.view(vocabulary),
    )
    for note in checkup.notes:
        context.terminal.notice(note)
    rows = [
        checks.defect_row(view, defect) for defect in context.first(checkup.defects, noun="defects")
    ]
    context.emit(
        [vocabulary],
        rows,
        checks.DefectRow,
        lambda: findings.defects(view, checkup.defects, rows, context.columns),
    )
    context.gate(len(checkup.defects), fail_at, count(len(checkup.defects), "defect"))


@options.command("undertrained -v openai-community/gpt2", "undertrained -v ./model --unused 3-9")
@_weights
@_unused
@options.vocab()
@options.findings()
@options.output(tokens=True)
def undertrained(context: CommandContext, weights: str | None, unused: str) -> None:
    """Find tokens that the model barely saw, by its embeddings.

    Only the embedding matrix is read, by default from the vocabulary's own repository or folder.
    """
    vocabulary = context.vocabulary(exact=True)
    scores, view = _score(context, vocabulary, weights, unused), context.view(vocabulary)
    shown = context.first(list(scores.by_id), 30, "tokens")
    rows = scores.rows(view, context.audit(vocabulary), len(shown))
    if context.chosen_format != "table":
        context.terminal.notice(
            f"Indicator: {scores.indicator}. Unused tokens: {scores.reference}."
        )
    context.footnote(embeddings.CAVEAT, always=True)
    context.emit(
        [vocabulary],
        rows,
        embeddings.UndertrainedRow,
        lambda: findings.undertrained(view, scores, rows, context.columns),
        indicator=scores.indicator,
        unused=scores.reference,
    )


def _score(
    context: CommandContext, vocabulary: Vocabulary, weights: str | None, unused: str
) -> embeddings.Scores:
    network = Network(context.offline, context.terminal.progress)
    return embeddings.score(
        vocabulary, weights, parse_ids([unused]), network, context.terminal.notice
    )


@options.command("report -o audit.html", "report -v cl100k -v o200k --mask -o compared.html")
@click.option("-o", "--output", "page", type=options.FILE, required=True, help="The page to write.")
@_weights
@_unused
@options.vocab(several=True, encodes=True)
@options.findings()
def report(context: CommandContext, page: Path, weights: str | None, unused: str) -> None:
    """Write an audit as one self-contained HTML page.

    --weights adds the under-trained tokens of the first vocabulary.
    """
    from inspector.output.report.page import write_report

    if page.suffix.lower() not in (".html", ".htm"):
        raise InspectorError(f"A report is a web page. End the name {page} in .html.")
    vocabularies = context.vocabularies(exact=weights is not None)
    audits = list(map(context.audit, vocabularies))
    context.check_not_an_input(page)
    scores = _score(context, vocabularies[0], weights, unused) if weights else None
    write_report(page, audits, mask=context.mask, scores=scores, progress=context.terminal.progress)
    context.terminal.notice(f"Wrote {page}.")
