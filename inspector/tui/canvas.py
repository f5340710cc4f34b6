"""A scrolling view of styled lines, which draws only those in sight."""

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from inspector.core.display import printable
from inspector.output.lines import Line
from inspector.tui.themes import role_style

GUTTER = 2


class Canvas(ScrollView, can_focus=True):
    """The base of lists and pages.

    The scroll bar is on the left, where a token of uncertain width can't shift it.
    """

    def segments(self, number: int) -> Strip:
        """Draw one line. Its number is below the line count."""
        raise NotImplementedError

    def set_line_count(self, lines: int) -> None:
        self.set_reactive(ScrollView.virtual_size, Size(1, lines))  # with no new layout
        self.scroll_to(y=min(self.scroll_y, self.max_scroll_y), animate=False, immediate=True)
        self.refresh()

    @property
    def columns(self) -> int:
        return max(self.size.width - GUTTER - 1, 40)

    def style_of(self, role: str) -> Style:
        return role_style(role, self.app.current_theme.dark)

    def strip(self, spans: Line, base: Style) -> Strip:
        cut = 4 * self.size.width  # a token may have 64 KB
        segments = [Segment(printable(s.text[:cut]), base + self.style_of(s.role)) for s in spans]
        return Strip(segments)

    def render_line(self, y: int) -> Strip:
        number, room = self.scroll_offset.y + y, self.size.width - GUTTER
        base = self.rich_style
        text = self.segments(number) if number < self.virtual_size.height else Strip([])
        if text.cell_length > room > 1:
            ellipsis = Segment("…", list(text)[-1].style)
            text = Strip([*text.adjust_cell_length(room - 1, base), ellipsis])
        thumb = Segment("▎ " if y in self._thumb() else "  ", base + self.style_of("thumb"))
        return Strip([thumb, *text.adjust_cell_length(max(room, 0), base)]).simplify()

    def _thumb(self) -> range:
        height, lines = self.size.height, self.virtual_size.height
        if lines <= height:
            return range(0)
        size = max(height * height // lines, 1)
        start = round((height - size) * self.scroll_offset.y / (lines - height))
        return range(start, start + size)

    def reveal(self, number: int) -> None:
        """Scroll just far enough to show this line."""
        top, height = self.scroll_offset.y, self.size.height
        wanted = min(max(top, number - height + 1), number)
        self.scroll_to(y=wanted, animate=False, immediate=True, force=True)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if (at := event.get_content_offset(self)) and at.x < GUTTER:
            self.capture_mouse()
            self._drag(at.y)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self._drag(event.get_content_offset_capture(self).y)

    def on_mouse_up(self) -> None:
        self.release_mouse()

    def _drag(self, y: int) -> None:
        self.scroll_to(y=self.max_scroll_y * y / max(self.size.height - 1, 1), animate=False)
