"""Reading a corpus of any size into a bounded sample to learn from, and text to measure on."""

import math
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from inspector.core.progress import Progress, Task

_PASSAGE = re.compile(r".{1,100}[^ \n]{0,100}", re.DOTALL)
"""About a line, which ends before a space or a line end if there is one."""
_WORD = re.compile(r" ?[^ \n]+")
_HOLD_BACK_ONE_IN = 10
_MOST_HELD_BACK = 2048
"""Passages. Past that, half of them are given back, and half as many are taken."""
_SLACK = 8
"""How far the words may outgrow their room before they are thinned."""
_READING = Task("Reading the text", in_bytes=True, announce=True)


class Sample:
    """Counted words, each with the space before it, and passages that were held back."""

    def __init__(self, room: int) -> None:
        """`room` is the most bytes that the different words may have together."""
        self.words: Counter[str] = Counter()
        self.held_back: list[str] = []
        self.unit = 1
        """The count that a rare word is given if it is drawn. It is 1 if no word was dropped."""
        self._room, self._chance = room, random.Random(0)

    def read(self, texts: Iterable[Iterable[str]], size: int | None, progress: Progress) -> None:
        """Read documents that come in blocks, and have about `size` bytes in all."""
        stride, done, next_look = _HOLD_BACK_ONE_IN, 0, self._room * _SLACK
        for number, passage in enumerate(_passages(texts), 1):
            if number % stride:
                self.words.update(_WORD.findall(passage))
            else:
                self.held_back.append(passage)
            if len(self.held_back) == _MOST_HELD_BACK:
                self.words.update(_WORD.findall("\n".join(self.held_back[::2])))
                self.held_back, stride = self.held_back[1::2], 2 * stride
            done += len(passage.encode())
            if number % 4096 == 0:
                progress(_READING, done, size and max(size, done))
            if done >= next_look:
                self._thin(self._room * _SLACK)
                next_look = done + self._room * _SLACK
        self._thin(self._room)

    def _thin(self, room: int) -> None:
        """Drop rare words at random until the rest fit.

        With a unit of 10, a word that occurs 3 times stays with a chance of 3 in 10, and then
        counts as 10. So each pair keeps its expected count.
        """
        bytes_by_count: Counter[int] = Counter()
        for word, count in self.words.items():
            bytes_by_count[count] += len(word.encode())
        if bytes_by_count.total() <= room:
            return
        while sum(size * min(n / self.unit, 1) for n, size in bytes_by_count.items()) > room:
            self.unit = math.ceil(self.unit * 1.2)
        unit, draw = self.unit, self._chance.random
        drawn = {w: max(n, unit) for w, n in self.words.items() if n >= unit or draw() * unit < n}
        self.words = Counter(drawn)


def _passages(texts: Iterable[Iterable[str]]) -> Iterator[str]:
    for blocks in texts:
        open_end = ""
        for block in filter(None, blocks):
            *whole, open_end = _PASSAGE.findall(open_end + block)
            yield from whole
        if open_end:
            yield open_end
