"""Asking for a note."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from inspector.core.display import printable
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.typeahead import Field, key


class NoteDialog(Dialog[str]):
    BINDINGS: ClassVar[list[BindingType]] = [key("enter", "submit")]

    def __init__(self, about: str, note: str) -> None:
        super().__init__(f"Note on {about}", "Enter saves · Esc cancels")
        self._note = note
        self._field = Field(printable(note), "What you checked")

    def content(self) -> ComposeResult:
        yield self._field

    def action_submit(self) -> None:
        typed = self._field.value
        self.dismiss(self._note if typed == printable(self._note) else typed.strip())
