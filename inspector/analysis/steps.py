"""The next step that a result suggests: what it is for, and what to type."""

import shlex
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from inspector.core.vocabulary import Vocabulary

EXPORT = "FILE.csv"
"""Stands for the result's export. The CLI fills in the name after `-o`, or else asks for one."""


class Step(NamedTuple):
    purpose: str
    """A lead-in such as "Next, find the spam:"."""
    arguments: tuple[str, ...]
    """A word in capitals, such as URL, is for the user to fill in."""
    is_whole: bool = True
    """Whether the arguments are a command of their own, and not options for the same one."""

    @property
    def command(self) -> str:
        return shlex.join(["inspector", *self.arguments] if self.is_whole else self.arguments)


def step(purpose: str, *words: str | int | Path | Vocabulary) -> Step:
    """Suggest another command. A vocabulary among the words becomes `-v NAME`.

    `step("see one", "show", 40, gpt2)` is drawn as "Next, see one: inspector show 40 -v gpt2".
    """
    arguments: list[str] = []
    for word in words:
        if isinstance(word, Vocabulary):
            arguments += ["-v", word.name]
        elif isinstance(word, Path) and str(word).startswith("-"):  # it would pass for an option
            arguments.append(f"./{word}")
        else:
            arguments.append(str(word))
    return Step(f"Next, {purpose}:", tuple(arguments))


def again(purpose: str, *options: str) -> Step:
    """Suggest more options for the same command, whose text or files would be long to repeat.

    `again("see each merge", "--trace")` is drawn as "Next, to see each merge, add --trace".
    """
    return Step(f"Next, to {purpose}, add", options, is_whole=False)


def show_first(vocabulary: Vocabulary, ids: Iterable[int]) -> Step | None:
    """Suggest `show` for the first of some tokens, if there is one."""
    first = next(iter(ids), None)
    return None if first is None else step("see one in full", "show", first, vocabulary)
