"""Pressing the app's keys, and reading its screen."""

from rich.console import Console
from rich.segment import Segment


class Driver:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def settle(self):
        """Until no job is running, and none has started another."""
        await self.pilot.pause()
        while any(
            not worker.is_finished and worker.node is self.app for worker in self.app.workers
        ):
            await self.pilot.pause(0.02)
        await self.pilot.pause()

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
            await self.pilot.press(key)
            await self.settle()

    async def type(self, text):
        """A user who does not."""
        await self.pilot.press(*text)
        await self.settle()

    def strips(self):
        """The screen's lines, dialogs and toasts included."""
        size = self.app.size
        console = Console(width=size.width, height=size.height)
        update = self.app.screen._compositor.render_update(
            full=True, screen_stack=self.app._background_screens
        )
        return list(Segment.split_lines(s for s in console.render(update) if not s.control))

    @property
    def lines(self):
        return ["".join(segment.text for segment in strip) for strip in self.strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def selected(self):
        return self.app.bench.token.id
