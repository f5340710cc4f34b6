"""Save changes to the user's verdicts, and undo them."""

from collections.abc import Callable, Sequence

from inspector.core.wording import count
from inspector.review.audit import Audit
from inspector.review.file import Mark


class Verdicts:
    def __init__(self, audit: Audit) -> None:
        self._audit = audit
        self._before: list[dict[int, Mark]] = []

    def change(self, ids: Sequence[int], edit: Callable[[Mark], Mark]) -> str:
        """Edit and save the tokens' marks. Return a phrase such as "3 tokens"."""
        self._before.append(self._audit.change_marks(ids, lambda _, mark: edit(mark)))
        return in_words(ids)

    def undo(self) -> str:
        """Undo the last change, and return a sentence that says what happened."""
        if not self._before:
            return "There is nothing to undo."
        marks = self._before[-1]
        self._audit.change_marks(marks, lambda token_id, _: marks[token_id])
        return f"Restored {in_words(list(self._before.pop()))}."


def in_words(ids: Sequence[int]) -> str:
    return f"token {ids[0]}" if len(ids) == 1 else count(len(ids), "token")
