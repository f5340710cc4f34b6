"""The one list of the app's keys. The bindings, the help and the palette are made from it."""

from typing import Literal, NamedTuple

from textual.binding import BindingType

from inspector.tui.session import VIEWS
from inspector.tui.typeahead import key

Owner = Literal["app", "screen", "list", "page"]


class Key(NamedTuple):
    shown: str
    """As the help and the manual write it."""
    purpose: str
    owner: Owner
    names: str
    """As Textual names the keys."""
    action: str
    footer: str = ""
    """Its label in the footer, if it has one there."""


SECTIONS: dict[str, tuple[Key, ...]] = {
    "Views": tuple(
        Key(str(number), f"{view.title()} view", "screen", str(number), f"view('{view}')")
        for number, view in enumerate(VIEWS, 1)
    ),
    "Arrange": (
        Key("/", "Filter the list; Tab completes a term", "screen", "slash", "filter", "Filter"),
        Key("s", "Sort in another order", "screen", "s", "sort", "Sort"),
        Key("v", "List findings by family or by token", "screen", "v", "regroup", "Group"),
        Key("p", "Add or drop the possible findings", "screen", "p", "level"),
        Key("d", "Grow or shrink the detail pane", "screen", "d", "grow"),
        Key("m", "Mask or unmask explicit tokens", "app", "m", "mask"),
        Key("t", "Switch between the light and dark theme", "app", "t", "switch_theme"),
    ),
    "Review a token or a family": (
        Key("c", "Confirm, and move on", "app", "c", "judge('confirmed')", "Confirm"),
        Key("x", "Dismiss, and move on", "app", "x", "judge('dismissed')", "Dismiss"),
        Key("a", "Assign another category", "app", "a", "categorize"),
        Key("n", "Add a note", "app", "n", "note"),
        Key("Delete", "Forget the verdict and the note", "app", "delete", "forget"),
        Key("u", "Undo the last change of a verdict", "app", "u", "undo"),
    ),
    "Move": (
        Key("Enter", "Open a group, or go to the links", "list", "enter", "screen.enter", "Open"),
        Key("→ l", "The same", "list", "right,l", "screen.enter"),
        Key("↑ k", "Up a row", "list", "up,k", "move(-1)"),
        Key("↓ j", "Down a row", "list", "down,j", "move(1)"),
        Key("PgUp", "Up a page", "list", "pageup,ctrl+b", "turn(-1)"),
        Key("PgDn", "Down a page", "list", "pagedown,ctrl+f,space", "turn(1)"),
        Key("Ctrl+U", "Up half a page", "list", "ctrl+u", "turn(-0.5)"),
        Key("Ctrl+D", "Down half a page", "list", "ctrl+d", "turn(0.5)"),
        Key("Home g", "To the first row", "list", "home,g", "move(-1e10)"),
        Key("End G", "To the last row", "list", "end,G", "move(1e10)"),
        Key("[", "Go to the left parent", "screen", "left_square_bracket", "parent(0)"),
        Key("]", "Go to the right parent", "screen", "right_square_bracket", "parent(1)"),
        Key("f", "Go to the family", "screen", "f", "family"),
        Key("b", "Go back", "screen", "b,backspace", "back", "Back"),
        Key("Esc", "Leave the pane, go back, or clear the filter", "screen", "escape", "retreat"),
    ),
    "In the detail pane, or on a page": (
        Key("Enter", "Follow the link", "page", "enter", "follow", "Follow"),
        Key("→ l", "To the next link", "page", "right,l", "step(1)", "Next link"),
        Key("← h", "To the link before", "page", "left,h", "step(-1)"),
        Key("↓ j", "Down", "page", "down,j", "climb(1)"),
        Key("↑ k", "Up", "page", "up,k", "climb(-1)"),
        Key("g", "To the top", "page", "g", "scroll_home"),
        Key("G", "To the end", "page", "G", "scroll_end"),
    ),
    "Take away": (
        Key("e", "Export, ban or prune this list", "app", "e", "export", "Export"),
        Key("r", "Write the report", "app", "r", "report"),
        Key("y", "Copy the token", "app", "y", "copy('token')"),
        Key("i", "Copy the id", "app", "i", "copy('id')"),
        Key("Y", "Copy the hex", "app", "Y", "copy('hex')"),
    ),
    "The app": (
        Key("o", "Open another vocabulary", "app", "o", "open"),
        Key("Ctrl+P", "Find any command or analysis", "app", "ctrl+p", "command_palette"),
        Key("?", "Help", "app", "question_mark", "help", "Help"),
        Key("q", "Quit", "app", "q", "leave", "Quit"),
        Key("Ctrl+C", "Quit, also while typing", "app", "ctrl+c", "quit"),
    ),
}
KEYS = [entry for section in SECTIONS.values() for entry in section]


def _names(*actions: str) -> frozenset[str]:
    """Return the names of the keys that have these actions."""
    chosen = (entry for entry in KEYS if entry.action.partition("(")[0] in actions)
    return frozenset(name for entry in chosen for name in entry.names.split(","))


MOVING = _names("move", "turn")
FOR_A_ROW = MOVING | _names(
    "screen.enter", "parent", "family", "judge", "categorize", "note", "forget", "copy", "export"
)
"""The keys that have to wait while a list is being made."""
LEAVING = _names("view", "filter", "retreat", "back", "open", "help", "command_palette", "leave")
"""The keys by which a user turns away from the list."""


def bindings(owner: Owner) -> list[BindingType]:
    return [key(entry.names, entry.action, entry.footer) for entry in KEYS if entry.owner == owner]
