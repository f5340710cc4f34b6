"""`inspector review`."""

from collections.abc import Sequence
from dataclasses import replace

import click

from inspector.analysis.audit import review as analysis
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.cli.ids import parse_ids
from inspector.contamination.review import Mark, Verdict
from inspector.core.errors import InspectorError


@options.command(
    "review 181081 185118 -v o200k --confirm --note 'checked'", "review 4046 --clear", "review"
)
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--confirm", is_flag=True, help="The tokens join the list of findings.")
@click.option("--dismiss", is_flag=True, help="The tokens leave it.")
@click.option("--clear", is_flag=True, help="Forget the verdict and the note.")
@click.option("--note", metavar="TEXT", help="Keep a note with the tokens.")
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
) -> None:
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

    notes = []
    if changes:
        audit.change_marks(chosen, edit)
        if not context.vocab:
            notes.append(f"With no -v, these are ids of {vocabulary.name}.")
    context.emit(replace(analysis.run(vocabulary, audit, chosen), notes=notes), default_limit=0)
