"""The keys, and the query language by example."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from inspector.analysis.query.grammar import EXAMPLES
from inspector.output.lines import Line, Span, bold, line, table
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.keys import SECTIONS
from inspector.tui.page import Page


def _lines() -> Iterator[Line]:
    yield line(bold("Queries"), Span("  Enter tries one", "dim"))
    yield from table(("", ""), ((line("  ", Span(q, "", q)), what) for q, what in EXAMPLES))
    for section, keys in SECTIONS.items():
        yield line(bold(section))
        yield from (line(Span(f"  {key.shown:8}", "accent"), key.purpose) for key in keys)


class HelpDialog(Dialog[str]):
    """Gives the query that was chosen."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,question_mark,f1", "dismiss")]

    def __init__(self) -> None:
        super().__init__("Help", "↓ more · Esc closes")

    def content(self) -> ComposeResult:
        yield Page()

    def on_mount(self) -> None:
        self.query_one(Page).show(_lines())

    def on_page_followed(self, event: Page.Followed) -> None:
        event.stop()
        self.dismiss(str(event.link))
