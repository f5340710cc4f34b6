"""Commands about whole vocabularies: `info`, `scripts`, `diff` and `vocabs`."""

from pathlib import Path

import click

from inspector.analysis import diff as diffs
from inspector.analysis import info as facts
from inspector.analysis import scripts as by_script
from inspector.cli import options
from inspector.cli.request import Request
from inspector.core.errors import InspectorError
from inspector.core.wording import count
from inspector.output.views import overview
from inspector.sources import filed


@options.command("info", "info -v gpt2 -v ./my-model --format json")
@options.vocab(several=True)
@options.output()
def info(request: Request) -> None:
    """Give a vocabulary's format, counts and digest."""
    vocabularies = request.vocabularies()
    rows = list(map(facts.info, request.first(vocabularies, 0)))
    request.emit(vocabularies, rows, facts.InfoRow, lambda: overview.info(rows))


@options.command("scripts", "scripts -v r50k -v cl100k -v o200k")
@options.vocab(several=True)
@options.mask()
@options.output()
def scripts(request: Request) -> None:
    """Count the tokens of each script, side by side."""
    vocabularies = request.vocabularies()
    each = [by_script.scripts(request.view(vocabulary)) for vocabulary in vocabularies]
    kept = set(request.first(by_script.largest_first(each), 0, "scripts"))
    each = [[row for row in rows if row["script"] in kept] for rows in each]
    names = [vocabulary.name for vocabulary in vocabularies]
    request.emit(
        vocabularies,
        [row for rows in each for row in rows],
        by_script.ScriptRow,
        lambda: (
            overview.scripts_side_by_side(each, names, request.columns)
            if len(each) > 1
            else overview.scripts(vocabularies[0], each[0], request.columns)
        ),
    )


@options.command("diff -v cl100k -v o200k", "diff -v mine.json -v o200k --only a")
@click.option("--only", type=options.Choice(diffs.SIDES), help="List the tokens of one side.")
@options.vocab(several=True)
@options.mask()
@options.output(tokens=True)
def diff(request: Request, only: diffs.Side | None) -> None:
    """Compare two vocabularies by the bytes of their tokens.

    The first -v is a, and the second is b. Shared tokens are listed with the ids of a.
    """
    if len(request.vocab) != 2:
        raise InspectorError("A comparison needs two vocabularies. Give -v twice.")
    a, b = pair = request.vocabularies()
    if only:
        from inspector.cli.tokens import list_tokens

        owner, other = (b, a) if only == "b" else (a, b)
        found = diffs.compare(a, b)[only]
        verb = "has too" if only == "both" else "lacks"
        title = f"{count(len(found), 'token')} that {other.name} {verb}"
        list_tokens(request, pair, owner, found, title)
    else:
        rows = request.first(diffs.diff(a, b), 0)
        request.emit(pair, rows, diffs.DiffRow, lambda: overview.diff(a, b, rows, request.columns))


class _Group(click.Group, options.Command):
    pass


@click.group(
    cls=_Group, invoke_without_command=True, epilog="vocabs\nvocabs add o200k_base.tiktoken"
)
@options.output()
@click.pass_context
def vocabs(ctx: click.Context) -> None:
    """List the known names, and which are cached."""
    request: Request = ctx.obj
    if ctx.invoked_subcommand is None:
        rows = request.first(filed.known_rows(), 0)
        request.emit([], rows, filed.KnownRow, lambda: overview.known(rows, request.columns))


@options.command("vocabs add o200k_base.tiktoken")
@click.argument("file", type=click.Path(path_type=Path))
def add(request: Request, file: Path) -> None:
    """File a local copy of a known vocabulary under its name.

    It is recognised by its digest, in any format. After that, the name needs no network.
    """
    name = filed.add(file).name
    request.terminal.notice(f"Filed {file} as {name}. `-v {name}` now works with no network.")


vocabs.add_command(add)
