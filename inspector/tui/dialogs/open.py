"""Asking for another vocabulary."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from inspector.sources.catalogue import CATALOGUE
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.typeahead import Field, key


class OpenDialog(Dialog[str]):
    """Asks for a vocabulary. Enter opens what was typed, or the name that the arrows picked."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("down", "pick(1)"),
        key("up", "pick(-1)"),
        key("enter", "submit"),
    ]

    def __init__(self) -> None:
        super().__init__("Open a vocabulary", "↑↓ pick · Enter opens · Esc cancels")
        self._names = OptionList(compact=True)
        self._names.can_focus = False
        self._offer("")

    def content(self) -> ComposeResult:
        yield Field(placeholder="A name, a path, or a hub id such as org/name")
        yield self._names

    def _offer(self, typed: str) -> None:
        fitting = [
            k for k in CATALOGUE if typed.lower() in f"{k.name} {k.aliases} {k.about}".lower()
        ]
        self._names.set_options(
            Option(Content.assemble(f"{k.name:20} ", (k.about, "dim")), k.name) for k in fitting
        )
        self._names.highlighted = None

    def action_pick(self, by: int) -> None:
        (self._names.action_cursor_down if by > 0 else self._names.action_cursor_up)()

    def on_input_changed(self, event: Input.Changed) -> None:
        self._offer(event.value.strip())

    def action_submit(self) -> None:
        picked = self._names.highlighted_option
        self.dismiss(picked.id if picked else self.query_one(Field).value.strip() or None)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(event.option.id)
