"""Asking for a note."""

from textual.app import ComposeResult
from textual.widgets import Input

from inspector.core.display import printable
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.typeahead import Field


class NoteDialog(Dialog[str]):
    def __init__(self, about: str, note: str) -> None:
        super().__init__(f"Note on {about}", "Enter saves · Esc cancels")
        self._note = note

    def content(self) -> ComposeResult:
        yield Field(printable(self._note), "What you checked")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(self._note if event.value == printable(self._note) else event.value.strip())
