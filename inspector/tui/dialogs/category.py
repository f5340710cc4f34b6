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
        *(key(n, f"dismiss('{name}')") for n, name in zip(_DIGITS, CATEGORIES, strict=True)),
        key("down", "pick(1)"),
        key("up", "pick(-1)"),
        key("enter", "submit"),
    ]

    def __init__(self, about: str) -> None:
        super().__init__(f"Category of {about}", "A digit, or ↑↓ and Enter · Esc cancels")

    def content(self) -> ComposeResult:
        lines = (
            Content.assemble(f"{digit}  {category:13}", (MEANINGS[category], "dim"))
            for digit, category in zip(_DIGITS, CATEGORIES, strict=True)
        )
        yield OptionList(*lines, compact=True)

    def action_pick(self, by: int) -> None:
        options = self.query_one(OptionList)
        options.highlighted = ((options.highlighted or 0) + by) % len(CATEGORIES)

    def action_submit(self) -> None:
        self.dismiss(CATEGORIES[self.query_one(OptionList).highlighted or 0])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(CATEGORIES[event.option_index])
