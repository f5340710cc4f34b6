"""The command palette: every action by its name, with the key that does the same."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual.app import SystemCommand

from inspector.tui.session import VIEWS

if TYPE_CHECKING:
    from inspector.tui.app import InspectorApp

COMMANDS = (
    *(
        (f"{view.title()} view", str(n), f"screen.view('{view}')")
        for n, view in enumerate(VIEWS, 1)
    ),
    ("Filter the list", "/", "screen.filter"),
    ("Sort by id, rank or length", "s", "screen.sort"),
    ("List findings by family or by token", "v", "screen.regroup"),
    ("Add or drop the possible findings", "p", "screen.level"),
    ("Go to the left parent", "[", "screen.parent(0)"),
    ("Go to the right parent", "]", "screen.parent(1)"),
    ("Go to the family", "f", "screen.family"),
    ("Go back", "b", "screen.back"),
    ("Confirm", "c", "judge('confirmed')"),
    ("Dismiss", "x", "judge('dismissed')"),
    ("Add a note", "n", "note"),
    ("Forget the verdict and the note", "Delete", "forget"),
    ("Undo the last verdict or note", "u", "undo"),
    ("Export this list", "e", "export"),
    ("Write the report", "r", "report"),
    ("Copy the token", "y", "copy('token')"),
    ("Copy the id", "i", "copy('id')"),
    ("Copy the hex", "Y", "copy('hex')"),
    ("Mask or unmask explicit tokens", "m", "mask"),
    ("Open another vocabulary", "o", "open"),
    ("Switch between the light and dark theme", "t", "switch_theme"),
    ("Help", "?", "help"),
    ("Quit", "q", "quit"),
)


def commands(app: "InspectorApp") -> Iterator[SystemCommand]:
    async def run(action: str) -> None:
        app.bench.stop_typing()
        await app.run_action(action)

    for title, key, action in COMMANDS:
        owner, _, name = action.partition("(")[0].rpartition(".")
        if (app.bench if owner else app).allows(name):
            yield SystemCommand(title, f"Key: {key}", partial(run, action))
