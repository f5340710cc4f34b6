"""`inspector vocabs`."""

from pathlib import Path

import click

from inspector.analysis.compare import vocabs as analysis
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.sources import local_copies


class _Group(click.Group, options.Command):
    pass


@click.group(
    cls=_Group,
    help=options.help_text("vocabs"),
    invoke_without_command=True,
    epilog="vocabs\nvocabs add o200k_base.tiktoken",
)
@options.output()
@click.pass_context
def vocabs(ctx: click.Context) -> None:
    context: CommandContext = ctx.obj
    if ctx.invoked_subcommand is None:
        context.emit(analysis.run())


@options.command("vocabs add o200k_base.tiktoken")
@click.argument("file", type=click.Path(path_type=Path))
def add(context: CommandContext, file: Path) -> None:
    """Keep a copy of a known vocabulary, so that its name works offline.

    The file may have any format: it is recognised by its tokens.
    """
    name = local_copies.add(file).name
    context.notice(f"Copied {file} as {name}. `-v {name}` now works with no network.")


vocabs.add_command(add)
