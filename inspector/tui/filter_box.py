"""The box that takes a query, and suggests its keys and values."""

from typing import ClassVar

from textual.binding import BindingType
from textual.suggester import Suggester

from inspector.analysis.query.grammar import completion
from inspector.tui.typeahead import Field, key


class _Completions(Suggester):
    async def get_suggestion(self, value: str) -> str | None:
        return completion(value)


class FilterBox(Field):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "screen.leave_filter", "To the list"),
        key("tab", "complete", "Complete"),
        key("down,escape", "screen.leave_filter"),
        key("f1", "app.help", "Query help"),
    ]

    def __init__(self) -> None:
        super().__init__(placeholder="Filter, as in script:Han")
        self.suggester = _Completions(use_cache=False, case_sensitive=True)

    async def action_complete(self) -> None:
        if completed := completion(self.value):
            self.value = completed
            self.action_end()
        else:
            await self.run_action("screen.leave_filter")
