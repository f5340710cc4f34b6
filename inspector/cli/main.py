"""The `inspector` command: finding each subcommand, and turning errors into exit codes."""

import sys
from collections.abc import Sequence
from importlib import import_module

import click

from inspector.analysis import registry
from inspector.cli import options
from inspector.cli.console import is_terminal
from inspector.cli.context import CommandContext
from inspector.core.errors import InspectorError, unknown_choice

FRONT_DOOR = {
    "I have a model": {
        "check -v FOLDER": "Find the faults in its files.",
        "probe -v FOLDER --server URL": "See which tokens it stumbles on.",
        "prune -v FOLDER --save NEW/": "Write a copy without its spam.",
    },
    "I am choosing one": {
        "compare -v A -v B --language ko": "Weigh cost and spam in a language.",
        "cost FILE -v A -v B": "Count the tokens of your own text.",
    },
    "I am curious": {
        "longest --script Han": "GPT-4o's longest Chinese tokens.",
        "mixture --of is:contaminated": "How much of its text was spam.",
        "browse": "Look around in the terminal.",
    },
}


class Commands(click.Group, options.Command):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [analysis.name for analysis in registry.ANALYSES]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if registry.find(cmd_name) is None:
            if ctx.resilient_parsing:
                return None
            names = self.list_commands(ctx)
            raise unknown_choice("command", cmd_name, names, "`inspector --help` lists them all.")
        module = import_module(f"inspector.cli.commands.{cmd_name}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Open with the few commands to start from. All commands and the options follow."""
        self.format_usage(ctx, formatter)
        self.format_help_text(ctx, formatter)
        for reader, commands in FRONT_DOOR.items():
            with formatter.section(reader):
                for arguments, purpose in commands.items():
                    formatter.write(f"  inspector {arguments:32} {purpose}\n")
        self.format_commands(ctx, formatter)
        click.Command.format_options(self, ctx, formatter)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for group, title in registry.GROUPS.items():
            members = (analysis for analysis in registry.ANALYSES if analysis.group == group)
            with formatter.section(title):
                formatter.write_dl([(f"{a.name:12}", a.purpose) for a in members])


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@options.vocab()
@options.findings()
@click.version_option(package_name="vocab-inspector", prog_name="inspector")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """Forensics for the vocabularies of LLM tokenizers. With no command, browse one.

    -v takes a name (gpt-4o), a hub id, a file or a model's folder. Each command has --help.
    """
    if ctx.invoked_subcommand is None:
        if is_terminal(sys.stdin) and is_terminal(sys.stdout):
            from inspector.cli.commands.browse import browse

            ctx.invoke(browse)
        else:
            click.echo(ctx.get_help())


def run(arguments: Sequence[str] | None = None) -> int:
    """Run a command. Return 0 if done, 2 for bad input, 130 if interrupted. A gate exits with 1."""
    context = CommandContext()
    try:
        # On Windows, click would expand ~, $NAME and globs even in a quoted query or text.
        cli.main(
            arguments, "inspector", obj=context, standalone_mode=False, windows_expand_args=False
        )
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
    context.notice(f"Error: {message}")
    return 2
