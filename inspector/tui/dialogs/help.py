"""The keys, and the query language by example."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from inspector.analysis.query.grammar import EXAMPLES
from inspector.output.lines import Line, Span, bold, line, table
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.keys import SECTIONS
from inspector.tui.page import Page
from inspector.tui.typeahead import key


def _lines() -> Iterator[Line]:
    yield line(bold("Queries"), Span("  Enter tries one", "dim"))
    yield from table(("", ""), ((line("  ", Span(q, "", q)), what) for q, what in EXAMPLES))
    for section, keys in SECTIONS.items():
        yield line(bold(section))
        yield from (line(Span(f"  {entry.shown:8}", "accent"), entry.purpose) for entry in keys)


class HelpDialog(Dialog[str]):
    """Closes with the example query that the user chose, if any."""

    BINDINGS: ClassVar[list[BindingType]] = [key("q,question_mark,f1", "dismiss")]

    def __init__(self) -> None:
        super().__init__("Help", "↓ more · Esc closes")

    def content(self) -> ComposeResult:
        yield Page()

    def on_mount(self) -> None:
        self.query_one(Page).show(_lines())

    def action_follow(self, query: str) -> None:
        self.dismiss(query)
