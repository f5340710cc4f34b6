"""What `probe` and `judge` share, as the two analyses that ask a model about tokens."""

from inspector.analysis.result import Column
from inspector.analysis.steps import Step
from inspector.core.errors import InspectorError
from inspector.core.wording import count
from inspector.server.client import Client

AFTER_DRY_RUN = Step(
    "Next, to send it, replace --dry-run with", ("--server", "URL"), is_whole=False
)
DRY_RUN_COLUMNS = (
    Column("id", "number"),
    Column("scripts", "scripts"),
    Column("id", "token", "token"),
)


def check_arguments(server: str | None, tokens: int | None, *, dry_run: bool) -> None:
    """Refuse bad arguments from Python. For the commands, their options do this."""
    if server is None and not dry_run:
        raise InspectorError("There is no default server. Give its URL as `server`.")
    if tokens is not None and tokens < 1:
        raise InspectorError("`tokens` is less than 1. Give a number of tokens, or leave it out.")


def reuse_notes(client: Client) -> list[str]:
    if not client.reused:
        return []
    return [f"{count(len(client.reused), 'answer')} came from an earlier run; --fresh asks again."]
