"""The keys, and the query language by example."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from inspector.analysis.query.grammar import EXAMPLES
from inspector.output.lines import Line, Span, bold, line, table
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.page import Page

KEYS = {
    "Move": (
        ("1 to 6", "Tokens, Scripts, Suspicious, Fragments, Defects, Text"),
        ("↑ ↓  j k", "a row; also PgUp, PgDn, Home, End, g, G and the mouse"),
        ("Enter", "list a script or a family, or go to a token's links"),
        ("← →  h l", "choose a link in the detail pane; Enter follows it"),
        ("[  ]  f", "go to the left parent, the right parent, the family"),
        ("b  Esc", "go back"),
    ),
    "Arrange": (
        ("/", "filter; Tab completes a key or a script"),
        ("s", "sort by id, rank or length"),
        ("v  p", "in Suspicious: by family or by token; add the possible"),
        ("m  t", "mask explicit tokens; light or dark theme"),
    ),
    "Review a token or a family": (
        ("c  x  n", "confirm; dismiss; add a note"),
        ("Delete  u", "forget the verdict and the note; undo"),
    ),
    "Take away": (
        ("e  r", "export this list; write the report"),
        ("y  i  Y", "copy the token; its id; its hex"),
        ("o", "open another vocabulary"),
        ("Ctrl+P  q", "the command palette; quit"),
    ),
}


def _lines() -> Iterator[Line]:
    yield line(bold("Queries"), Span("  Enter tries one", "dim"))
    yield from table(("", ""), ((line("  ", Span(q, "", q)), what) for q, what in EXAMPLES))
    for section, keys in KEYS.items():
        yield line(bold(section))
        yield from (line(Span(f"  {key:11}", "accent"), what) for key, what in keys)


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
