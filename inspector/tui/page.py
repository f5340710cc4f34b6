"""A page of lines with links, followed by key or by mouse."""

from collections.abc import Iterable

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message
from textual.strip import Strip

from inspector.output.lines import Line
from inspector.tui.canvas import Canvas
from inspector.tui.keys import bindings


class Page(Canvas):
    """Shows lines with links. Following a link calls `action_follow` of the page's screen."""

    FOCUS_ON_CLICK = False  # the focus enlarges it, and would move a link from under the pointer
    BINDINGS = bindings("page")

    class Rewrap(Message):
        """Sent when the page's width changes."""

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.lines: list[Line] = []
        self._links: list[tuple[int, int]] = []
        """The line of each link, and its place in that line."""
        self._chosen = 0
        self._wrapped_at = 0

    def show(self, lines: Iterable[Line], *, keep_place: bool = False) -> None:
        self.lines = list(lines)
        self._links = [
            (number, place)
            for number, spans in enumerate(self.lines)
            for place, span in enumerate(spans)
            if span.link is not None
        ]
        self._chosen = max(min(self._chosen, len(self._links) - 1), 0) if keep_place else 0
        self.set_line_count(len(self.lines))
        if not keep_place:
            self.reveal(0)

    def segments(self, number: int) -> Strip:
        spans = self.lines[number]
        chosen = self._links[self._chosen] if self._links and self.has_focus else None
        segments = []
        for place, (text, style, _) in enumerate(self.strip(spans, self.rich_style)):
            if (link := spans[place].link) is not None:
                style = (style or Style()) + Style(meta={"link": link})
                style += Style() if spans[place].role.startswith("piece") else self.style_of("link")
                style += Style(reverse=True, bold=True) if (number, place) == chosen else Style()
            segments.append(Segment(text, style))
        return Strip(segments)

    def action_step(self, by: int) -> None:
        if self._links:
            self._chosen = (self._chosen + by) % len(self._links)
            self.reveal(self._links[self._chosen][0])
            self.refresh()

    def action_climb(self, by: int) -> None:
        """Move to the next line with a link if that is nearly in sight. Else scroll a line."""
        here = self._links[self._chosen][0] if self._links else 0
        beyond = [number for number, _ in self._links if (number - here) * by > 0]
        top = self.scroll_offset.y
        if beyond and top - 1 <= (number := beyond[0 if by > 0 else -1]) <= top + self.size.height:
            self.action_step([n for n, _ in self._links].index(number) - self._chosen)
        else:
            self.scroll_relative(y=by, animate=False)

    async def action_follow(self) -> None:
        if self._links:
            number, place = self._links[self._chosen]
            await self._follow(self.lines[number][place].link)

    async def on_click(self, event: events.Click) -> None:
        if "link" not in event.style.meta:
            self.focus()
        await self._follow(event.style.meta.get("link"))

    async def _follow(self, link: int | str | None) -> None:
        if link is not None:
            await self.app.run_action(("screen", "follow", (link,)))

    def on_resize(self) -> None:
        if self.columns != self._wrapped_at:
            self._wrapped_at = self.columns
            self.post_message(self.Rewrap())
