"""What the commands that read a corpus share."""

from collections.abc import Sequence

import click

from inspector.cli.context import CommandContext
from inspector.cli.options import Decorator
from inspector.corpus.files import CorpusPath, find_sources, local_paths


def paths_argument(name: str = "paths", *, required: bool = True) -> Decorator:
    """Files, folders, globs and URLs. They stay strings, since a Path would break a URL."""
    return click.argument(
        name,
        metavar="PATH..." if required else "[PATH]...",
        nargs=-1,
        required=required,
        type=click.Path(allow_dash=True, readable=False),
    )


def field_option(default: str = "") -> Decorator:
    shown = f" [default: {default}]" if default else ""
    return click.option(
        "--field", metavar="NAME", help=f"Where JSON Lines and Parquet have their text.{shown}"
    )


def open_corpus(
    context: CommandContext, paths: Sequence[str], field: str | None
) -> list[CorpusPath]:
    """Find the files, and keep every output from replacing one."""
    sources = find_sources(paths, field=field)
    context.reads(*local_paths(sources))
    return sources
