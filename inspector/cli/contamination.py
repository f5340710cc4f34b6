"""Commands about contamination: `suspicious` and `review`."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

import click

from inspector.analysis.audit import suspicious as found
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.cli.ids import parse_ids
from inspector.contamination.findings import CATEGORIES, DETECTOR_VERSION, LEVELS, Level
from inspector.contamination.review import Mark, Verdict
from inspector.core.errors import InspectorError
from inspector.core.wording import count
from inspector.output.export import Row
from inspector.output.views import findings


@options.command(
    "suspicious --families",
    "suspicious --category gambling --script Han -o gambling.csv",
    "suspicious -v tokenizer.json --fail-at 1",
)
@click.option(
    "--level", type=options.Choice(LEVELS), default="likely", help="possible includes likely."
)
@click.option(
    "--category",
    "categories",
    type=options.Choice(CATEGORIES),
    multiple=True,
    metavar="CATEGORY",
    help=f"{', '.join(CATEGORIES)}.",
)
@options.script()
@click.option("--families", is_flag=True, help="Group the findings under their stems.")
@options.fail_at()
@options.vocab()
@options.findings()
@options.output(tokens=True)
def suspicious(
    context: CommandContext,
    level: Level,
    categories: Sequence[str],
    script: str | None,
    families: bool,
    fail_at: int | None,
) -> None:
    """Find tokens that betray spam in the training text."""
    vocabulary = context.vocabulary(exact=fail_at is not None)
    audit, view, columns = context.audit(vocabulary), context.view(vocabulary), context.columns
    if context.review and not audit.marks:
        lack = "has none for this vocabulary's digest" if context.review.exists() else "is missing"
        context.terminal.notice(f"No verdicts apply: {context.review} {lack}.")
    chosen = found.select(audit, level, categories, script)
    groups = found.group(chosen)
    summary = findings.summary(vocabulary, chosen, level)
    about = {"detector": {"version": DETECTOR_VERSION, "level": level, "findings": len(chosen)}}
    hints = [f"{count(len(chosen), 'finding')} in {count(len(groups), 'family', 'families')}."]
    if len(groups) < len(chosen) and not families:
        hints.append("--families groups them.")
    hints.append("--level possible adds more." if level == "likely" else "A ? marks `possible`.")
    rows: Sequence[Row]
    row_type: type
    if families:
        shown_groups = context.first(groups, 0, "families")
        rows = grouped = [found.family_row(group, context.mask) for group in shown_groups]
        row_type, listed = found.FamilyRow, partial(findings.families, grouped, columns)
    else:
        shown = [view.index_of(finding.id) for finding in context.first(chosen, 0, "findings")]
        rows = single = [found.finding_row(audit, token) for token in view.tokens_at(shown)]
        row_type, listed = found.FindingRow, partial(findings.findings, view, single, columns)
    context.footnote(" ".join(hints))
    context.footnote(found.CAVEAT)
    context.emit([vocabulary], rows, row_type, lambda: chain(summary, listed()), **about)
    context.gate(len(chosen), fail_at, count(len(chosen), "finding"))


@options.command(
    "review 181081 185118 -v o200k --confirm --note 'checked'", "review 4046 --clear", "review"
)
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--confirm", is_flag=True, help="The tokens join the list of findings.")
@click.option("--dismiss", is_flag=True, help="The tokens leave it.")
@click.option("--clear", is_flag=True, help="Forget the verdict and the note.")
@click.option("--note", metavar="TEXT", help="Keep a note with the tokens.")
@options.vocab()
@options.review_file()
@options.mask()
@options.output(tokens=True)
def review(
    context: CommandContext,
    ids: Sequence[str],
    confirm: bool,
    dismiss: bool,
    clear: bool,
    note: str | None,
) -> None:
    """Confirm or dismiss tokens, or list your verdicts."""
    changes = confirm or dismiss or clear or note is not None
    chosen = list(dict.fromkeys(parse_ids(ids)))
    if confirm + dismiss + clear > 1:
        raise InspectorError(
            "A token has one verdict. Give one of --confirm, --dismiss and --clear."
        )
    if changes and not chosen:
        raise InspectorError(
            "No token is named. Give ids, as in `inspector review 4046 --confirm`."
        )
    vocabulary = context.vocabulary(exact=True)
    audit = context.audit(vocabulary)
    verdict: Verdict | None = "confirmed" if confirm else "dismissed" if dismiss else None

    def edit(_: int, old: Mark) -> Mark:
        old = Mark() if clear else old
        return Mark(verdict or old.verdict, old.note if note is None else note or None)

    context.footnote(f"Verdicts are kept in {audit.review_file.path}.")
    if changes:
        audit.change_marks(chosen, edit)
        if not context.vocab:
            context.footnote(f"With no -v, these are ids of {vocabulary.name}.", always=True)
    view = context.view(vocabulary)
    rows = [
        found.review_row(audit, view[i]) for i in context.first(chosen or sorted(audit.marks), 0)
    ]
    context.emit(
        [vocabulary], rows, found.ReviewRow, lambda: findings.verdicts(view, rows, context.columns)
    )
