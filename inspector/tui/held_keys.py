"""Holds back keys that are pressed while a list is still being made.

They are replayed in order once it is ready. So a run of keys does the same on a slow machine as on
a fast one, and never acts on a row of the old list.
"""

from collections import deque
from collections.abc import Callable

from textual.events import Key, Paste

from inspector.core.wording import count
from inspector.tui.keys import FOR_A_ROW, LEAVING, MOVING


class HeldKeys:
    def __init__(self, is_waiting: Callable[[], bool], say: Callable[[str], object]) -> None:
        self._is_waiting, self._say = is_waiting, say
        self._held: deque[Key | Paste] = deque()

    def __len__(self) -> int:
        return len(self._held)

    def hold(self, event: Key | Paste) -> bool:
        """Keep the event if it must wait, and return whether it must."""
        name = _name(event)
        if name == "ctrl+c":
            return False
        if self._held and self._is_waiting():
            if name in LEAVING and all(_name(held) in MOVING for held in self._held):
                self._held.clear()  # they would move in a list that the user has given up on
            elif name == _name(self._held[-1]) == "escape":
                self._held.pop()
                self.drop()
        if not (self._held or self._must_wait(event)):
            return False
        self._held.append(event)
        if name not in MOVING and self._is_waiting():
            self._say("Keys wait for the list. Esc twice drops them.")
        return True

    def hold_first(self, event: Key) -> None:
        self._held.appendleft(event)

    def release(self) -> Key | Paste | None:
        """Give up the oldest event, if its wait is over."""
        return self._held.popleft() if self._held and not self._must_wait(self._held[0]) else None

    def drop(self) -> None:
        if self._held:
            self._say(f"Dropped {count(len(self._held), 'key')} typed ahead.")
            self._held.clear()

    def _must_wait(self, event: Key | Paste) -> bool:
        return _name(event) in FOR_A_ROW and self._is_waiting()


def _name(event: Key | Paste) -> str:
    return event.key if isinstance(event, Key) else "paste"
