"""The Text view: type, and see the pieces, the word boundaries and the merges."""

from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.widgets import TextArea

from inspector.core.errors import InspectorError
from inspector.core.progress import Progress
from inspector.output.lines import Line, prose
from inspector.output.table import draw
from inspector.tui.jobs import Jobs
from inspector.tui.page import Page
from inspector.tui.session import Session
from inspector.tui.typeahead import at_once, key

_TRACED = 2000
"""Characters. A longer text gets its pieces only."""


def _explained(session: Session, text: str, columns: int) -> list[Line]:
    from inspector.analysis.text import tokenize
    from inspector.encoding.words import segment

    short, words = len(text) <= _TRACED, None
    if short and text.strip():
        with suppress(InspectorError):  # the language needs a segmenter that is not installed
            words = segment(text)
    result = tokenize.run([session.shown], text, traced=short, words=words)
    return list(draw(replace(result, next_step=None), columns))


class _Editor(TextArea):
    BINDINGS: ClassVar[list[BindingType]] = [
        *at_once(TextArea.BINDINGS),
        key("escape", "app.focus_next", "To the pieces and the other keys"),
    ]


class TextView(Vertical):
    def __init__(self, jobs: Jobs, session: Session) -> None:
        super().__init__()
        self._jobs, self._session = jobs, session
        self.editor = _Editor(
            placeholder="Type or paste a text.", compact=True, highlight_cursor_line=False
        )
        self.page = Page(id="pieces")

    def compose(self) -> ComposeResult:
        yield from (self.editor, self.page)

    def use(self, session: Session) -> None:
        if session is not self._session:
            self._session = session
            self.page.show([])
            self._explain()

    @on(TextArea.Changed)
    @on(Page.Rewrap)
    def _explain(self) -> None:
        session, text, columns = self._session, self.editor.text, self.page.columns

        def work(progress: Progress) -> list[Line]:
            return _explained(session, text, columns)

        self._jobs.start(
            "text",
            "Tokenizing",
            work,
            self.page.show,
            failed=lambda message: self.page.show(prose(message, columns, "bad")),
            delay=0.03,
        )
