"""`inspector review`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from inspector.analysis.find import review as analysis
from inspector.analysis.find.finding_rows import FindingRow
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.cli.ids import parse_ids
from inspector.contamination.findings import CATEGORIES, Category
from inspector.core.errors import InspectorError
from inspector.review.audit import Audit
from inspector.review.file import Mark
from inspector.review.importing import Changed, carry, import_sheet


@options.command(
    "review 181081 185118 -v o200k --confirm --note 'checked'",
    "review 4046 --category gambling --gloss 'Beijing Racing'",
    "review -v tokenizer.json --from findings.csv",
    "review -v new.json --carry old.json",
    "review",
)
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--confirm", is_flag=True, help="Count these tokens as likely findings.")
@click.option("--dismiss", is_flag=True, help="Stop counting these tokens as findings.")
@click.option("--clear", is_flag=True, help="Forget the verdict, note, category and gloss.")
@click.option("--note", metavar="TEXT", help="Keep a note with the tokens.")
@click.option(
    "--category",
    type=options.Choice(CATEGORIES),
    metavar="CATEGORY",
    help=f"Correct the category: {', '.join(CATEGORIES)}.",
)
@click.option("--gloss", metavar="TEXT", help="Say what the tokens mean.")
@click.option(
    "--from", "sheet", type=options.FILE, help="Read verdicts from an export that was filled in."
)
@click.option("--carry", "older", metavar="OLD", help="Copy the verdicts from an older vocabulary.")
@options.vocab()
@options.findings()
@options.output(tokens=True)
def review(
    context: CommandContext,
    ids: Sequence[str],
    confirm: bool,
    dismiss: bool,
    clear: bool,
    note: str | None,
    category: Category | None,
    gloss: str | None,
    sheet: Path | None,
    older: str | None,
) -> None:
    if confirm + dismiss + clear > 1:
        raise InspectorError(
            "A token has one verdict. Give one of --confirm, --dismiss and --clear."
        )
    verdict = "confirmed" if confirm else "dismissed" if dismiss else None
    given = {"verdict": verdict, "note": note, "category": category, "gloss": gloss}
    # An empty --note or --gloss removes it.
    fields = {key: value or None for key, value in given.items() if value is not None}
    chosen = list(dict.fromkeys(parse_ids(ids)))
    changes = bool(fields or clear)
    if [sheet is not None, older is not None, bool(chosen or changes)].count(True) > 1:
        raise InspectorError("Verdicts come from one place. Give ids, or --from, or --carry.")
    if changes and not chosen:
        raise InspectorError(
            "No token is named. Give ids, as in `inspector review 4046 --confirm`."
        )
    vocabulary = context.vocabulary(exact=True)
    audit = context.audit(vocabulary)
    if sheet is not None:
        context.reads(sheet)
        changed = import_sheet(audit, sheet, FindingRow.__annotations__)
    elif older is not None:
        changed = carry(audit, context.load(older))
    elif changes:
        changed = _change(audit, chosen, fields, clear)
    else:
        context.emit(analysis.run(vocabulary, audit, chosen or None))
        return
    notes = changed.notes
    if not context.vocab:
        notes.append(f"With no -v, these are ids of {vocabulary.name}.")
    if context.mask:  # a token that was just called adult is masked from now on
        vocabulary = audit.masked()
    context.emit(analysis.run(vocabulary, audit, changed.ids, notes))


def _change(audit: Audit, ids: list[int], fields: dict[str, Any], clear: bool) -> Changed:
    audit.change_marks(ids, lambda _, old: (Mark() if clear else old)._replace(**fields))
    described = fields.get("category") or fields.get("gloss")
    if described and not all(audit.mark(token_id).verdict for token_id in ids):
        return Changed(ids, ["If the detector missed a token, add --confirm to make it a finding."])
    return Changed(ids, [])
