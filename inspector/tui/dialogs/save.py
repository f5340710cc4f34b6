"""Asking where to write a file, in which format, and whether to overwrite."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Label

from inspector.core.display import printable
from inspector.core.outputs import is_among
from inspector.output.export import EXTENSIONS
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.keys import Field, key

_FORMATS = {**EXTENSIONS, ".html": "html", ".htm": "html"}
_SUFFIXES = {name: suffix for suffix, name in reversed(_FORMATS.items())}


class OverwriteDialog(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "dismiss(True)"),
        Binding("n", "dismiss(False)"),
    ]

    def __init__(self, path: Path) -> None:
        super().__init__("Overwrite?", "y overwrites · n keeps it")
        self._path = path

    def content(self) -> ComposeResult:
        yield Label(printable(f"{self._path} exists."), markup=False)


class SaveDialog(Dialog[tuple[Path, str]]):
    """The name's extension is the format."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("tab,down", "turn(1)"),
        key("shift+tab,up", "turn(-1)"),
    ]

    def __init__(self, title: str, stem: str, formats: Sequence[str], inputs: list[Path]) -> None:
        hint = "Tab changes the format · " if len(formats) > 1 else ""
        super().__init__(title, f"{hint}Enter writes · Esc cancels")
        self._formats, self._inputs = formats, inputs
        self._file = Field(stem + _SUFFIXES[formats[0]], select=True)
        self._choices = Label(id="formats")
        self._problem = Label(classes="wrong", markup=False)

    def content(self) -> ComposeResult:
        yield from (self._file, self._choices, self._problem)

    @property
    def _format(self) -> str | None:
        name = _FORMATS.get(Path(self._file.value.strip()).suffix.lower())
        return name if name in self._formats else None

    def action_turn(self, by: int) -> None:
        at = self._formats.index(self._format) if self._format else -by
        self.action_choose(self._formats[(at + by) % len(self._formats)])

    def action_choose(self, name: str) -> None:
        typed = self._file.value.strip()
        stem = typed.rpartition(".")[0] if self._format else typed
        self._file.value = stem + _SUFFIXES[name]
        self._file.action_end()

    def on_input_changed(self) -> None:
        choices = (
            Content.from_markup(f"[@click=screen.choose('{name}')] {name} [/]").stylize(
                "bold reverse" if name == self._format else ""
            )
            for name in self._formats
        )
        self._choices.update(Content("").join(choices))
        self._problem.update("")

    def on_input_submitted(self) -> None:
        path = Path(os.path.expanduser(self._file.value.strip()))  # noqa: PTH111
        if (name := self._format) is None:
            suffixes = ", ".join(_SUFFIXES[name] for name in self._formats)
            self._problem.update(f"End the name in {suffixes}.")
        elif is_among(path, self._inputs):
            self._problem.update("Inspector is reading that file. Choose another name.")
        elif not os.path.isdir(path.parent):  # noqa: PTH112
            self._problem.update("There is no such folder. Check the path.")
        elif os.path.lexists(path):
            self.app.push_screen(
                OverwriteDialog(path), lambda sure: self._finish(path, name) if sure else None
            )
        else:
            self._finish(path, name)

    def _finish(self, path: Path, name: str) -> None:
        self.dismiss((path, name))
