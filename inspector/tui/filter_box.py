"""The box that takes a query, and suggests its keys and values."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.suggester import Suggester
from textual.widgets import Input

from inspector.analysis.query import completion


class _Completions(Suggester):
    async def get_suggestion(self, value: str) -> str | None:
        return completion(value)


class FilterBox(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "To the list"),
        Binding("tab", "complete", "Complete"),
        Binding("down,escape", "submit", show=False),
        Binding("f1", "app.help", "Query help"),
    ]

    def __init__(self) -> None:
        super().__init__(
            placeholder="Filter, as in 彩票 or script:Han len>=6",
            suggester=_Completions(use_cache=False, case_sensitive=True),
            select_on_focus=False,
            compact=True,
        )

    async def action_complete(self) -> None:
        if completed := completion(self.value):
            self.value = completed
            self.action_end()
        else:
            await self.action_submit()
