"""Change verdicts, and undo changes. Each shows at once, and is saved in the background."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import NamedTuple

from inspector.core.wording import count
from inspector.review.audit import Audit
from inspector.review.file import Mark
from inspector.tui.writes import Writes

Marks = dict[int, Mark]


class _Change(NamedTuple):
    before: Marks
    after: Marks
    before_in_file: Marks
    """Filled in by the save. Someone else may have changed the file since we read it."""
    saving: Future[Marks]
    """Gives all the marks that the file then has."""


class Verdicts:
    def __init__(self, audit: Audit, writes: Writes, redraw: Callable[[], object]) -> None:
        self._audit, self._writes, self._redraw = audit, writes, redraw
        self._saved = audit.marks
        self._unsaved: deque[_Change] = deque()
        self._undoable: list[_Change] = []

    def change(self, ids: Sequence[int], edit: Callable[[Mark], Mark]) -> None:
        after = {token_id: edit(self._audit.mark(token_id)) for token_id in ids}
        self._undoable.append(self._start(after, lambda _, mark: edit(mark)))

    def undo(self) -> str:
        """Undo the last change, and return a sentence that says what happened."""
        if not self._undoable:
            return "There is nothing to undo."
        last = self._undoable.pop()
        self._start(last.before, last.before_in_file.get)
        return f"Restored {in_words(list(last.before))}."

    def _start(self, after: Marks, edit_in_file: Callable[[int, Mark], Mark]) -> _Change:
        file, vocabulary = self._audit.review_file, self._audit.vocabulary
        before = {token_id: self._audit.mark(token_id) for token_id in after}
        before_in_file: Marks = {}

        def save() -> Marks:
            before_in_file.update(file.change(vocabulary, after, edit_in_file))
            return file.marks(vocabulary)

        change = _Change(before, after, before_in_file, self._writes.save(save, self._show))
        self._unsaved.append(change)
        self._show()
        return change

    def _show(self) -> None:
        """Show what the file holds and what is still being saved. A change that failed is gone."""
        while self._unsaved and self._unsaved[0].saving.done():
            if (saving := self._unsaved.popleft().saving).exception() is None:
                self._saved = saving.result()
        marks = dict(self._saved)
        for change in self._unsaved:
            marks |= change.after
        marks = {token_id: mark for token_id, mark in marks.items() if mark != Mark()}
        if marks != self._audit.marks:
            self._audit.marks = marks
            self._redraw()


def in_words(ids: Sequence[int]) -> str:
    return f"token {ids[0]}" if len(ids) == 1 else count(len(ids), "token")
