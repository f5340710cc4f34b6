"""What the commands that read a corpus share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from inspector.cli.context import CommandContext
from inspector.cli.options import Decorator, together

if TYPE_CHECKING:
    from inspector.corpus.files import CorpusPath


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
        "--field", metavar="NAME", help=f"The field or column that holds the text.{shown}"
    )


def encoding_option() -> Decorator:
    return click.option(
        "--encoding", metavar="NAME", help="The files' encoding, if not UTF-8 or UTF-16."
    )


def text_options() -> Decorator:
    return together(
        encoding_option(),
        click.option("--keep-line-ends", is_flag=True, help="Count CRLF as it is, not as LF."),
    )


def open_corpus(
    context: CommandContext, paths: Sequence[str], field: str | None, encoding: str | None = None
) -> list["CorpusPath"]:
    """Find the files, and keep every output from replacing one."""
    from inspector.corpus.files import find_sources, local_paths  # `tokenize` needs only options

    sources = find_sources(paths, field=field, encoding=encoding)
    context.reads(*local_paths(sources))
    return sources
