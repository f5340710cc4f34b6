"""Pressing the app's keys, and reading its screen."""

from textual.strip import Strip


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

    async def choose(self, name, help_text):
        """Run a command of the palette."""
        await self.press("ctrl+p")
        await self.type(name)
        await self.until(help_text)
        await self.pilot.pause(0.3)  # the palette fills its list in batches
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
    def selected(self):
        return self.app.bench.token.id
