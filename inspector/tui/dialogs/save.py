"""Asking where to write a file, in which format, and whether to overwrite."""

import os
from itertools import groupby
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Label

from inspector.core.display import printable
from inspector.core.errors import InspectorError
from inspector.core.outputs import check_output
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.saving import FileKind
from inspector.tui.typeahead import Field, key


class OverwriteDialog(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("y", "dismiss(True)"),
        key("n", "dismiss(False)"),
    ]

    def __init__(self, path: Path) -> None:
        super().__init__("Overwrite?", "y overwrites · n keeps it")
        self._path = path

    def content(self) -> ComposeResult:
        yield Label(printable(f"{self._path} exists."), markup=False)


class SaveDialog(Dialog[tuple[Path, FileKind]]):
    """Asks for a file's name, whose extension chooses the format."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("tab,down", "turn(1)"),
        key("shift+tab,up", "turn(-1)"),
        key("enter", "submit"),
    ]

    def __init__(self, title: str, stem: str, kinds: list[FileKind], inputs: list[Path]) -> None:
        hint = "Tab or ↑↓ picks another kind · " if len(kinds) > 1 else ""
        super().__init__(title, f"{hint}Enter writes · Esc cancels")
        self._kinds, self._inputs = kinds, inputs
        self._file = Field(stem + kinds[0].suffix, select=True)
        self._choices = Label(id="formats")
        self._problem = Label(classes="wrong", markup=False)

    def content(self) -> ComposeResult:
        yield from (self._file, self._choices, self._problem)

    @property
    def _kind(self) -> FileKind | None:
        name = self._file.value.strip().lower()
        fitting = (kind for kind in self._kinds if name.endswith(kind.suffix))
        return max(fitting, key=lambda kind: len(kind.suffix), default=None)

    def action_turn(self, by: int) -> None:
        place = self._kinds.index(self._kind) if self._kind else -by
        self.action_choose((place + by) % len(self._kinds))

    def action_choose(self, place: int) -> None:
        typed = self._file.value.strip()
        stem = typed[: -len(self._kind.suffix)] if self._kind else typed
        self._file.value = stem + self._kinds[place].suffix
        self._file.action_end()

    def on_input_changed(self) -> None:
        lines = (
            Content.assemble((f"{group:8}", "dim"), *map(self._choice, kinds))
            for group, kinds in groupby(self._kinds, lambda kind: kind.group)
        )
        self._choices.update(Content("\n").join(lines))
        self._problem.update("")

    def _choice(self, kind: FileKind) -> Content:
        markup = f"[@click=screen.choose({self._kinds.index(kind)})] {kind.name} [/]"
        return Content.from_markup(markup).stylize("bold reverse" if kind is self._kind else "")

    def action_submit(self) -> None:
        path = Path(os.path.expanduser(self._file.value.strip()))  # noqa: PTH111
        if (kind := self._kind) is None:
            suffixes = ", ".join(kind.suffix for kind in self._kinds)
            self._problem.update(f"End the name in {suffixes}.")
        elif problem := self._problem_with(path):
            self._problem.update(problem)
        elif os.path.lexists(path):
            self.app.push_screen(
                OverwriteDialog(path), lambda sure: self._finish(path, kind) if sure else None
            )
        else:
            self._finish(path, kind)

    def _problem_with(self, path: Path) -> str | None:
        if not os.path.isdir(path.parent):  # noqa: PTH112
            return "There is no such folder. Check the path."
        try:
            check_output(path, self._inputs)
        except InspectorError as error:
            return str(error)
        return None

    def _finish(self, path: Path, kind: FileKind) -> None:
        self.dismiss((path, kind))
