"""Reading a merges.txt whose tokens hold spaces, line breaks or carriage returns.

tokenizers writes such tokens as they are, so the lines don't show where a token ends, and it can't
read the file back. The vocab.json does show it: a merge joins two of its tokens into a third.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from inspector.core import wording
from inspector.loaders.file import File
from inspector.loaders.merges_txt import PREFIXES, MergeList

_SEPARATORS = " \n\r"


class Recovered(NamedTuple):
    listed: MergeList
    ambiguous: int
    """How many of the merges could have been read in another way."""

    def warning(self, file: File) -> str:
        warning = (
            f"{file.path.name} has tokens with a space, a line break or a carriage return, so "
            "tokenizers can't read it back. Inspector told them apart by the vocabulary"
        )
        if self.ambiguous:
            warning += f", and had to guess at {wording.count(self.ambiguous, 'merge')}"
        return f"{warning}. Save the tokenizer as a tokenizer.json instead."


class _Merge(NamedTuple):
    left: str
    right: str
    result: int


def read(file: File, id_of: Mapping[str, int]) -> Recovered | None:
    """Return the merges, or None if none holds a separator or the file is not made of merges."""
    if not any(char in id_of for char in _SEPARATORS):
        return None
    text, first_line = file.text(), 1
    if text.startswith("#version"):
        header, _, text = text.partition("\n")
        first_line = 2
        if header.endswith("\r"):  # saved again on Windows
            text = text.replace("\r\n", "\n")
    for prefix in ("", *PREFIXES):
        pairs, ambiguous = _Reader(text, id_of, prefix).read()
        symbols = "".join(left + right for left, right in pairs)
        if any(char in symbols for char in _SEPARATORS):
            return Recovered(MergeList(pairs, first_line), ambiguous)
    return None


class _Reader:
    def __init__(self, text: str, id_of: Mapping[str, int], prefix: str) -> None:
        self._text, self._id_of, self._skip = text + "\n", id_of, len(prefix)
        self._entries = {token_id: entry for entry, token_id in id_of.items()}
        self._longest = max(map(len, id_of)) + len(prefix) + 1
        self._end = len(text.rstrip("\n"))
        self._at, self._last_id = 0, -1

    def read(self) -> tuple[list[list[str]], int]:
        """Return the merges and how many were ambiguous, or no merges if some text is none."""
        pairs, ambiguous = [], 0
        while self._at < self._end:
            readings = self._readings()
            if not readings:
                return [], 0
            left, right, result = readings[0]
            pairs.append([left, right])
            ambiguous += len(readings) > 1
            self._at += len(left) + len(right) + 2
            self._last_id = max(self._last_id, result)
        return pairs, ambiguous

    def _readings(self) -> list[_Merge]:
        """Return the likeliest readings of the next merge.

        A trainer gives each new token the next id, and builds it from tokens with lower ids.
        """
        expected = self._entries.get(self._last_id + 1, "")
        found = self._ending_at(self._at + len(expected) + self._skip + 1)
        found = [merge for merge in found if merge.result == self._last_id + 1]
        found = found or next(filter(None, map(self._ending_at, self._line_ends())), [])
        id_of = self._id_of
        return [m for m in found if max(id_of[m.left], id_of[m.right]) < m.result] or found

    def _line_ends(self) -> Iterator[int]:
        end = self._at
        while (end := self._text.find("\n", end + 1, self._at + self._longest + 1)) >= 0:
            yield end

    def _ending_at(self, end: int) -> list[_Merge]:
        """Return the merges that the text up to a line break at `end` could be."""
        if self._text[end : end + 1] != "\n":
            return []
        line, id_of = self._text[self._at : end], self._id_of
        halves = ((line[:n], line[n + 1 :]) for n, char in enumerate(line) if char == " ")
        return [
            _Merge(left, right, id_of[left + right[self._skip :]])
            for left, right in halves
            if left in id_of and right in id_of and left + right[self._skip :] in id_of
        ]
