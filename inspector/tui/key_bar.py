"""The bottom line: the main keys that work now. A click presses one."""

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.style import Style
from textual.widget import Widget

_WIDE = 110
"""From this many cells on, there is room for wider gaps and for the palette's key."""


class KeyBar(Widget):
    """Shows the active keys. Textual's `Footer` is slow: it rebuilds at each change of focus."""

    ALLOW_SELECT = False

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Content:
        wide = self.size.width >= _WIDE
        shown: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show or (wide and active.binding.action == "command_palette"):
                shown.setdefault(active.binding.action, active.binding)
        return Content("  " if wide else " ").join(map(self._entry, shown.values()))

    def _entry(self, binding: Binding) -> Content:
        name = (self.app.get_key_display(binding), "bold $accent")
        entry = Content.assemble(name, f" {binding.description or 'Palette'}")
        return entry.stylize(Style.from_meta({"key": binding.key}))

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)
