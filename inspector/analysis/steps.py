"""The next step that a result suggests: what it is for, and a command line to copy."""

import shlex
from pathlib import Path
from typing import NamedTuple

from inspector.core.vocabulary import Vocabulary


class Step(NamedTuple):
    purpose: str
    """A lead-in such as "Next, find the spam:"."""
    arguments: tuple[str, ...]
    """What follows `inspector`. A word in capitals, such as URL, is for the user to fill in."""

    @property
    def command(self) -> str:
        return shlex.join(["inspector", *self.arguments])


def step(purpose: str, *words: str | int | Path | Vocabulary) -> Step:
    """Build a step. A vocabulary among the words becomes `-v NAME`.

    `step("see one", "show", 40, gpt2)` is drawn as "Next, see one: inspector show 40 -v gpt2".
    """
    arguments: list[str] = []
    for word in words:
        arguments += ["-v", word.name] if isinstance(word, Vocabulary) else [str(word)]
    return Step(f"Next, {purpose}:", tuple(arguments))
