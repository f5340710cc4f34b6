"""Pressing the app's keys, and reading its screen."""

import asyncio

from textual import events
from textual.command import CommandList
from textual.strip import Strip

_NAMES = {
    " ": "space",
    "/": "slash",
    "?": "question_mark",
    "[": "left_square_bracket",
    "]": "right_square_bracket",
}


class Driver:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def settle(self):
        """Until no job is running, and none has started another."""
        await self._deliver_messages()
        while self._busy:
            while self._busy:
                await asyncio.sleep(0.01)
            await self._deliver_messages()

    @property
    def _busy(self):
        workers = (worker for worker in self.app.workers if worker.node is self.app)
        return self.app.held_keys or not all(worker.is_finished for worker in workers)

    async def _deliver_messages(self):
        """Until every queue is empty. `pilot.pause()` alone guesses that from the CPU's load."""
        while True:
            await self.pilot.pause(0)
            nodes = (self.app, *self.app.screen.walk_children(with_self=True))
            if not any(node.message_queue_size for node in nodes):
                return

    def hurry(self, *keys):
        """A user who types ahead of the screen. A key is a character, or has Textual's name."""
        for key in keys:
            character = key if len(key) == 1 else None
            self.app.post_message(events.Key(_NAMES.get(key, key), character))

    async def until(self, text):
        """For what comes from outside the app's own jobs."""
        for _ in range(3000):
            if text in self.text:
                return
            await self.pilot.pause(0.01)
        raise AssertionError(f"The screen never showed {text!r}:\n{self.text}")

    async def press(self, *keys):
        """A user who waits for each result."""
        await self.settle()
        for key in keys:
            self.hurry(key)
            await self.settle()

    async def type(self, text):
        """A user who does not."""
        self.hurry(*text)
        await self.settle()

    async def choose(self, name, help_text):
        """Run a command of the palette."""
        await self.press("ctrl+p")
        await self.type(name)
        await self.until(help_text)
        choices = self.app.screen.query_one(CommandList)
        while self.app.workers or choices.highlighted is None:  # it is filled in batches
            await self.pilot.pause(0.01)
        await self.press("enter")

    def strips(self):
        """The screen's lines, dialogs and toasts included."""
        screen, (width, height) = self.app.screen, self.app.size
        lines = [Strip.blank(width)] * height
        shown = [widget for widget in screen.walk_children(with_self=True) if widget.is_on_screen]
        for widget in sorted(shown, key=lambda widget: screen.find_widget(widget).order):
            geometry = screen.find_widget(widget)
            area = geometry.visible_region
            if not (widget.visible and area.area):
                continue
            drawn = widget.render_lines(area.translate(-geometry.region.offset))
            for y, strip in enumerate(drawn, area.y):
                old = lines[y]
                lines[y] = Strip.join([old.crop(0, area.x), strip, old.crop(area.right, width)])
        return list(map(list, lines))

    @property
    def lines(self):
        return ["".join(segment.text for segment in strip) for strip in self.strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def highlighted(self):
        """The text of the row that has the cursor's colour, if any has."""
        rows = self.app.bench.browser.rows
        colour = rows.style_of("focused cursor").bgcolor
        lines = (rows.render_line(y) for y in range(rows.size.height))
        return next((ln.text for ln in lines if any(s.style.bgcolor == colour for s in ln)), None)

    @property
    def selected(self):
        return self.app.bench.token.id
