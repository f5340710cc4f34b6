"""The options of every command that asks a model server."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.core.errors import InspectorError
from inspector.server.settings import APIS, EXAMPLE_URL, PARALLEL, TIMEOUT, Server
from inspector.sources.network import Network

_SETTINGS = ("model", "api", "parallel", "timeout", "fresh")

_OPTIONS = options.together(
    click.option(
        "--server",
        metavar="URL",
        help=f"The base of an OpenAI-compatible API, such as {EXAMPLE_URL}. "
        "Its key goes in INSPECTOR_API_KEY.",
    ),
    click.option("--model", metavar="NAME", help="The model, if the server has several."),
    click.option("--api", type=options.Choice(APIS), metavar="API", help=f"{' or '.join(APIS)}."),
    click.option(
        "--parallel",
        type=click.IntRange(1, 256),
        metavar="N",
        help=f"Requests to send at once. [default: {PARALLEL}]",
    ),
    click.option(
        "--timeout",
        type=click.FloatRange(0, 86_400, min_open=True),
        metavar="SECONDS",
        help=f"How long to wait for one reply. [default: {TIMEOUT:g}]",
    ),
    click.option("--fresh", is_flag=True, help="Ignore the answers of earlier runs."),
)


def server() -> options.Decorator:
    """Add --server and its settings. The command gets them as one argument, `server`.

    That is None without --server, and in a dry run. A command that has `dry_run()` needs one of
    the two, and also gets `api`, since a dry run has no server to hold it.
    """

    def decorate(command: Callable[..., None]) -> Any:
        @wraps(command)
        def with_server(context: CommandContext, server: str | None, **named: Any) -> None:
            settings = {name: value for name in _SETTINGS if (value := named.pop(name))}
            chosen = None if server is None else Server(server, **settings)
            if "dry_run" in named:
                named["api"] = settings.get("api")
                if chosen is None and not named["dry_run"]:
                    raise InspectorError(
                        f"There is no default server. Give one, as in --server {EXAMPLE_URL}, "
                        "or see what would be sent with --dry-run."
                    )
            elif chosen is None and settings:
                raise InspectorError(f"--{next(iter(settings))} needs a server. Give --server too.")
            if named.get("dry_run"):
                chosen = None
            elif chosen and not chosen.is_local and Network(context.offline).offline:
                raise InspectorError(
                    "Offline, only a server on this machine is asked. Leave out --offline, "
                    "and unset INSPECTOR_OFFLINE and HF_HUB_OFFLINE."
                )
            command(context, server=chosen, **named)

        return _OPTIONS(with_server)

    return decorate


def dry_run() -> options.Decorator:
    return click.option(
        "--dry-run", is_flag=True, help="List the tokens and count the requests. Send nothing."
    )


def tokens() -> options.Decorator:
    return click.option(
        "--tokens", type=click.IntRange(1), metavar="N", help="Ask about at most N tokens."
    )
