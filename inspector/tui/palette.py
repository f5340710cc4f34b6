"""What the command palette offers: each action with its key, and each analysis."""

from collections.abc import Iterator
from typing import NamedTuple

from inspector.analysis import registry
from inspector.tui.keys import KEYS
from inspector.tui.session import VIEWS

_NOT_WORTH_A_LINE = ("command_palette", "quit", "retreat")

_OF_MIXTURE = (
    registry.Analysis(
        "share",
        "origin",
        "origin.mixture.share",
        "Estimate how much of the training text was spam.",
        "Share of spam",
    ),
    registry.Analysis(
        "era", "origin", "origin.mixture.era", "List the tokens that date the text.", "Era"
    ),
)
"""On the command line these are options of `mixture`, so the registry does not list them."""


class Entry(NamedTuple):
    title: str
    help: str
    owner: str
    action: str


def analyses() -> list[registry.Analysis]:
    return [*registry.overviews(), *_OF_MIXTURE]


def entries() -> Iterator[Entry]:
    for analysis in analyses():
        if analysis.name not in VIEWS:
            action = f"analysis('{analysis.name}')"
            yield Entry(analysis.overview_title, analysis.purpose, "screen", action)
    for key in KEYS:
        if key.owner in ("app", "screen") and key.action not in _NOT_WORTH_A_LINE:
            yield Entry(key.purpose, f"Key: {key.shown}", key.owner, key.action)
