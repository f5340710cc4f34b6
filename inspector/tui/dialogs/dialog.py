"""What all dialogs share: a titled box that Esc closes."""

from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen

from inspector.core.display import printable
from inspector.tui.typeahead import key

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    BINDINGS: ClassVar[list[BindingType]] = [key("escape", "dismiss")]

    def __init__(self, title: str, keys: str) -> None:
        super().__init__()
        self._title, self._keys = title, keys

    def content(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        box = Vertical(*self.content(), classes="box")
        box.border_title, box.border_subtitle = Content(printable(self._title)), self._keys
        yield box

    def on_mount(self) -> None:
        """Set the focus before the screen is shown, so that keys typed ahead find it."""
        self.set_focus(next(iter(self.query("Input, Page, OptionList")), None))
