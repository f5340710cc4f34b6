"""Key bindings that act at once.

Textual lets a key bubble up to its binding, and meanwhile hands the next key to the old focus. Keys
typed ahead of a `/` would then sort the list, or dismiss a token.
"""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Input


def key(keys: str, action: str, label: str = "", shown_as: str | None = None) -> Binding:
    """Make a binding that acts at once. One with a label is shown in the footer."""
    return Binding(keys, action, label, show=bool(label), key_display=shown_as, priority=True)


def at_once(bindings: Iterable[BindingType]) -> list[BindingType]:
    """Make a widget's own bindings act at once."""
    return [replace(binding, priority=True) for binding in Binding.make_bindings(bindings)]


async def catch_up(widget: Widget) -> None:
    """Wait until the widget has handled all the characters typed so far."""
    reached = asyncio.Event()
    widget.call_later(reached.set)
    while widget.is_running and not reached.is_set():
        with suppress(TimeoutError):  # to see whether it has closed
            await asyncio.wait_for(reached.wait(), 1)


class Field(Input):
    """A text input that handles Backspace in order with the letters around it."""

    BINDINGS = at_once(Input.BINDINGS)

    def __init__(self, value: str = "", placeholder: str = "", *, select: bool = False) -> None:
        super().__init__(value, placeholder, select_on_focus=select, compact=True)
