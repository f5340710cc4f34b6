"""What a check finds."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from inspector.core.display import printable
from inspector.core.wording import clipped

Severity = Literal["error", "warning", "note"]
"""An error changes ids or breaks generation, a warning may, and sound models get notes too."""
SEVERITIES: tuple[Severity, ...] = get_args(Severity)


class Problem(NamedTuple):
    severity: Severity
    message: str
    """What is wrong, and what will happen."""
    fix: str
    """Which value to change, or which command to run."""
    file: str | None = None
    ids: Sequence[int] = ()


class NotApplicableError(Exception):
    """The model lacks what a check looks at. The message says what, as in "no chat template"."""


def quoted(text: str, most: int = 40) -> str:
    """Show a text from a model's file, which may be long or hold anything, in a sentence."""
    return printable(clipped(text, most))
