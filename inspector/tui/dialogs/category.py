"""Asking for a category."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import OptionList

from inspector.contamination.findings import CATEGORIES, MEANINGS, Category
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.typeahead import key

_DIGITS = "1234567890"


class CategoryDialog(Dialog[Category]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key(digit, f"dismiss('{category}')")
        for digit, category in zip(_DIGITS, CATEGORIES, strict=True)
    ]

    def __init__(self, about: str) -> None:
        super().__init__(f"Category of {about}", "A digit, or ↑↓ and Enter · Esc cancels")

    def content(self) -> ComposeResult:
        lines = (
            Content.assemble(f"{digit}  {category:13}", (MEANINGS[category], "dim"))
            for digit, category in zip(_DIGITS, CATEGORIES, strict=True)
        )
        yield OptionList(*lines, compact=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(CATEGORIES[event.option_index])
