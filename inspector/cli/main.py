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

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for group, title in registry.GROUPS.items():
            members = (analysis for analysis in registry.ANALYSES if analysis.group == group)
            with formatter.section(title):
                formatter.write_dl([(f"{a.name:12}", a.purpose) for a in members])


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="longest --script Han\nsuspicious --families\ncost -v o200k -v cl100k --lang en,de,hi",
)
@options.vocab()
@options.findings()
@click.version_option(package_name="vocab-inspector", prog_name="inspector")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """Forensics for the vocabularies of LLM tokenizers. With no command, browse one."""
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
