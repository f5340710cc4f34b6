"""Commands about whole vocabularies: `info`, `scripts`, `diff` and `vocabs`."""

from pathlib import Path

import click

from inspector.analysis.compare import diff as diffs
from inspector.analysis.compare import info as facts
from inspector.analysis.compare import scripts as by_script
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.core.errors import InspectorError
from inspector.core.wording import count
from inspector.output.views import overview
from inspector.sources import local_copies


@options.command("info", "info -v gpt2 -v ./my-model --format json")
@options.vocab(several=True)
@options.output()
def info(context: CommandContext) -> None:
    """Give a vocabulary's format, counts and digest."""
    vocabularies = context.vocabularies()
    rows = list(map(facts.info, context.first(vocabularies, 0)))
    context.emit(vocabularies, rows, facts.InfoRow, lambda: overview.info(rows))


@options.command("scripts", "scripts -v r50k -v cl100k -v o200k")
@options.vocab(several=True)
@options.mask()
@options.output()
def scripts(context: CommandContext) -> None:
    """Count the tokens of each script, side by side."""
    vocabularies = context.vocabularies()
    each = [by_script.scripts(context.view(vocabulary)) for vocabulary in vocabularies]
    kept = set(context.first(by_script.largest_first(each), 0, "scripts"))
    each = [[row for row in rows if row["script"] in kept] for rows in each]
    names = [vocabulary.name for vocabulary in vocabularies]
    context.emit(
        vocabularies,
        [row for rows in each for row in rows],
        by_script.ScriptRow,
        lambda: (
            overview.scripts_side_by_side(each, names, context.columns)
            if len(each) > 1
            else overview.scripts(vocabularies[0], each[0], context.columns)
        ),
    )


@options.command("diff -v cl100k -v o200k", "diff -v mine.json -v o200k --only a")
@click.option("--only", type=options.Choice(diffs.SIDES), help="List the tokens of one side.")
@options.vocab(several=True)
@options.mask()
@options.output(tokens=True)
def diff(context: CommandContext, only: diffs.Side | None) -> None:
    """Compare two vocabularies by the bytes of their tokens.

    The first -v is a, and the second is b. Shared tokens are listed with the ids of a.
    """
    if len(context.vocab) != 2:
        raise InspectorError("A comparison needs two vocabularies. Give -v twice.")
    a, b = pair = context.vocabularies()
    if only:
        from inspector.cli.tokens import list_tokens

        owner, other = (b, a) if only == "b" else (a, b)
        found = diffs.compare(a, b)[only]
        verb = "has too" if only == "both" else "lacks"
        title = f"{count(len(found), 'token')} that {other.name} {verb}"
        list_tokens(context, pair, owner, found, title)
    else:
        rows = context.first(diffs.diff(a, b), 0)
        context.emit(pair, rows, diffs.DiffRow, lambda: overview.diff(a, b, rows, context.columns))


class _Group(click.Group, options.Command):
    pass


@click.group(
    cls=_Group, invoke_without_command=True, epilog="vocabs\nvocabs add o200k_base.tiktoken"
)
@options.output()
@click.pass_context
def vocabs(ctx: click.Context) -> None:
    """List the known names, and which are cached."""
    context: CommandContext = ctx.obj
    if ctx.invoked_subcommand is None:
        rows = context.first(local_copies.known_rows(), 0)
        context.emit([], rows, local_copies.KnownRow, lambda: overview.known(rows, context.columns))


@options.command("vocabs add o200k_base.tiktoken")
@click.argument("file", type=click.Path(path_type=Path))
def add(context: CommandContext, file: Path) -> None:
    """File a local copy of a known vocabulary under its name.

    It is recognised by its digest, in any format. After that, the name needs no network.
    """
    name = local_copies.add(file).name
    context.terminal.notice(f"Filed {file} as {name}. `-v {name}` now works with no network.")


vocabs.add_command(add)
