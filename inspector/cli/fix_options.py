"""The options that `ban`, `prune`, `extend` and `convert` share."""

from pathlib import Path

import click

from inspector.analysis.fix import save as saving
from inspector.cli.context import CommandContext
from inspector.cli.corpus import encoding_option, field_option
from inspector.cli.options import FILE, Decorator, _shared, together
from inspector.core.outputs import check_parent
from inspector.core.vocabulary import Vocabulary
from inspector.sources.network import Network


def spare() -> Decorator:
    return together(
        click.option(
            "--spare",
            type=click.Path(allow_dash=True, readable=False),
            multiple=True,
            metavar="FILE",
            help="A file or folder of ordinary text, whose tokens are left alone. Repeat for more.",
        ),
        field_option("text"),
        encoding_option(),
    )


def save(formats: str) -> Decorator:
    return click.option("--save", type=FILE, required=True, help=f"The new file: {formats}.")


def save_file_or_folder() -> Decorator:
    """The name stays a string, because a Path would lose the slash that marks a folder."""
    return click.option(
        "--save",
        type=click.Path(readable=False),
        required=True,
        metavar="FILE|DIR/",
        help="A new .json, .tiktoken or .model file, or a new folder for the whole model.",
    )


def declare(context: CommandContext, name: str) -> None:
    """Check the name after --save, as far as that is possible before a vocabulary is fetched."""
    check_parent(Path(name))
    context.writes(Path(name))


def destination(context: CommandContext, vocabulary: Vocabulary, name: str) -> saving.Destination:
    network = Network(context.offline, context.terminal.progress)
    to = saving.destination(vocabulary, name, (), network)
    if model := to.original:
        files = (*model.copies, *model.weights, *model.others)
        context.reads(*(model.folder / file for file in files))
    return to


def json_output() -> Decorator:
    return together(
        _shared(
            "-n",
            "limit",
            type=click.IntRange(0),
            metavar="N",
            help="At most N tokens; 0 for all. [default: what the engine takes]",
        ),
        _shared("-o", "--output", type=FILE, help="Write the JSON to a file."),
    )
