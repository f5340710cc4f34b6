"""The `inspector` command: the table of commands, and how a run ends."""

import sys
from collections.abc import Sequence
from importlib import import_module

import click

from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.core.errors import InspectorError, unknown_choice

# Each job's commands, and the modules that they live in.
JOBS = {
    "Look at a vocabulary": {
        "browse": "browse",
        "longest": "longest",
        "search": "tokens",
        "show": "tokens",
        "fragments": "tokens",
        "decode": "tokens",
    },
    "Compare and choose": {
        "info": "overview",
        "scripts": "overview",
        "diff": "overview",
        "vocabs": "overview",
    },
    "Audit": {
        "suspicious": "contamination",
        "review": "contamination",
        "defects": "audit",
        "undertrained": "audit",
        "report": "audit",
    },
    "Explain a text": dict.fromkeys(("tokenize", "why", "labels", "cost"), "text"),
    "Build": {"train": "train"},
}
MODULES = {name: module for commands in JOBS.values() for name, module in commands.items()}


class Commands(click.Group, options.Command):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            if ctx.resilient_parsing:
                return None
            raise unknown_choice("command", cmd_name, MODULES, "`inspector --help` lists them all.")
        command: click.Command = getattr(
            import_module(f"inspector.cli.{MODULES[cmd_name]}"), cmd_name
        )
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for job, names in JOBS.items():
            commands = filter(None, (self.get_command(ctx, name) for name in names))
            with formatter.section(job):
                formatter.write_dl([(f"{c.name:12}", c.get_short_help_str(64)) for c in commands])


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="longest --script Han\nsuspicious --families\ncost -v o200k -v cl100k --lang en,de,hi",
)
@options.vocab()
@options.mask()
@click.version_option(package_name="vocab-inspector", prog_name="inspector")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """Forensics for the vocabularies of LLM tokenizers. With no command, browse one."""
    if ctx.invoked_subcommand is None:
        if sys.stdin.isatty() and sys.stdout.isatty():
            from inspector.cli.browse import browse

            ctx.invoke(browse)
        else:
            click.echo(ctx.get_help())


def run(arguments: Sequence[str] | None = None) -> int:
    """The exit code: 0 done, 1 a gate tripped, 2 bad usage or input, 130 interrupted."""
    context = CommandContext()
    try:
        cli.main(arguments, "inspector", obj=context, standalone_mode=False)
    except InspectorError as error:
        message = str(error)
    except click.UsageError as error:
        path = error.ctx.command_path if error.ctx else "inspector"
        cause = " ".join(error.format_message().split())
        hint = ". A vocabulary goes after -v." if "extra argument" in cause else ""
        message = f"{cause}{hint} See `{path} --help`."
    except MemoryError:
        message = "There is not enough memory. Free some, or give a smaller input."
    except (click.Abort, KeyboardInterrupt):
        return 130
    except BrokenPipeError:
        return 0
    else:
        return 0
    finally:
        context.terminal.end_progress()
    context.terminal.notice(f"Error: {message}")
    return 2
