"""The options that `ban`, `prune` and `convert` share."""

import click

from inspector.cli.corpus import field_option
from inspector.cli.options import FILE, Decorator, _shared, together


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
        click.option(
            "--encoding",
            metavar="NAME",
            help="The encoding of those files, if not UTF-8 or UTF-16.",
        ),
    )


def save(formats: str) -> Decorator:
    return click.option("--save", type=FILE, required=True, help=f"The new file: {formats}.")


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
