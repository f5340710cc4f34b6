"""The list: a cursor over a listing of any length."""

from textwrap import wrap

from rich.style import Style
from textual import events
from textual.message import Message
from textual.strip import Strip

from inspector.output.lines import dim, line
from inspector.tui.canvas import GUTTER, Canvas
from inspector.tui.jobs import Jobs
from inspector.tui.keys import bindings
from inspector.tui.listings.base import Listing


class RowList(Canvas):
    BINDINGS = bindings("list")

    class Moved(Message):
        """Sent when the cursor moves to another item."""

    listing: Listing | None = None
    cursor = 0
    _blank = ""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs

    def show(self, listing: Listing | None, cursor: int = 0, *, blank: str = "") -> None:
        """Show a listing, or the message `blank` if it is empty."""
        moved = listing is None or self.listing is None or cursor != self.cursor
        self.listing, self._blank = listing, blank
        self.cursor = max(min(cursor, len(listing or ()) - 1), 0)
        self._count_lines()
        if moved:
            middle = max(self.cursor - self.size.height // 2, 0)
            self.scroll_to(y=middle, animate=False, immediate=True, force=True)
        self.reveal(self.cursor)
        self.post_message(self.Moved())

    def _count_lines(self) -> None:
        self.set_line_count(len(self.listing or self._blank_lines))

    @property
    def _blank_lines(self) -> list[str]:
        return wrap(self._blank, self.columns) or [""]

    def segments(self, number: int) -> Strip:
        if not self.listing:
            return self.strip(
                line(*map(dim, self._blank_lines[number : number + 1])), self.rich_style
            )
        base = self.rich_style
        if self._jobs.list_is_coming and self.has_focus:  # no key will act on these rows
            base += Style(dim=True)
        elif number == self.cursor:
            base += self.style_of("focused cursor" if self.has_focus else "cursor")
        text = self.strip(self.listing.line(number), base)
        return text.extend_cell_length(self.size.width - GUTTER, base)

    def action_move(self, by: float) -> None:
        cursor = int(max(min(self.cursor + by, len(self.listing or ()) - 1), 0))
        if cursor != self.cursor:
            self.cursor = cursor
            self.reveal(cursor)
            self.refresh()
            self.post_message(self.Moved())

    def action_turn(self, pages: float) -> None:
        self.action_move(round(pages * self.size.height))

    async def on_click(self, event: events.Click) -> None:
        at = None if self._jobs.list_is_coming else event.get_content_offset(self)
        if at and at.x >= GUTTER and self.scroll_offset.y + at.y < len(self.listing or ()):
            self.action_move(self.scroll_offset.y + at.y - self.cursor)
            if event.chain == 2:
                await self.run_action("screen.enter")

    def on_resize(self) -> None:
        self._count_lines()
        self.reveal(self.cursor)
