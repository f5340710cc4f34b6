"""Building a vocabulary from entries (tokens as a file spells them) and a merge list."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import repeat
from typing import Any

from inspector.core import wording
from inspector.core.columns import Model, Reserved
from inspector.core.display import display_text
from inspector.core.merges import ListedMerges, MergeIds
from inspector.core.rules import Rules
from inspector.core.spelling import Spelling
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import limits
from inspector.loaders.limits import FormatError

MARKER = re.compile(r"<.+>|\[.+\]")
"""The usual look of a special token, as in `<s>` and `[UNK]`."""
_MOST_NAMED = 8


def entries_by_id(id_of: Any) -> dict[int, str]:
    """Invert a JSON object that maps entries to ids."""
    if not isinstance(id_of, dict) or not set(map(type, id_of.values())) <= {int}:
        raise limits.damaged("its vocabulary does not give each token a whole number as its id")
    limits.check_count(len(id_of))
    entries = dict(zip(id_of.values(), id_of, strict=True))
    if len(entries) < len(id_of):
        twice = next(token_id for entry, token_id in id_of.items() if entries[token_id] != entry)
        raise limits.damaged(f"two tokens have the id {twice}")
    return entries


def list_merges(
    pairs: Iterable[Sequence[str]],
    id_of: dict[str, int],
    spelling: Spelling,
    *,
    first_line: int | None = None,
) -> ListedMerges:
    """Look up the tokens of each merge, and refuse the list if any merge has none."""
    faults = _Faults()
    ids = _look_up(pairs, id_of, spelling, faults)
    if faults.count:
        raise faults.error(first_line, len(ids.results))
    return ListedMerges(len(ids.results), ids, id_of, spelling)


def lenient_merges(lines: Sequence[str], id_of: dict[str, int], spelling: Spelling) -> ListedMerges:
    """Take a merge list unchecked. When it is first used, merges of unknown tokens are skipped."""
    return ListedMerges(
        len(lines), partial(_look_up_lines, lines, id_of, spelling), id_of, spelling
    )


def _look_up_lines(lines: Sequence[str], id_of: dict[str, int], spelling: Spelling) -> MergeIds:
    return _look_up(split_merges(lines), id_of, spelling, _Faults())


@dataclass
class _Faults:
    """The merges that don't join two tokens into a third."""

    count: int = 0
    first: int = 0
    missing: dict[str, None] = field(default_factory=dict)
    """The tokens that those merges need and the vocabulary lacks, in order."""
    malformed: tuple[int, Sequence[str]] | None = None
    """The first merge that is not a pair of symbols at all, with its rank."""

    def add(self, rank: int, pair: Sequence[str], missing: list[str]) -> None:
        if not self.count:
            self.first = rank
        self.count += 1
        self.missing.update(dict.fromkeys(missing))
        if not (self.malformed or (missing and all(missing))):
            self.malformed = rank, pair

    def error(self, first_line: int | None, total: int) -> FormatError:
        def place(rank: int) -> str:
            return f"line {rank + first_line}" if first_line else f"merge {rank}"

        if self.malformed:
            rank, pair = self.malformed
            shown = " ".join(display_text(part[:40]) for part in pair[:3])
            fault = f"{place(rank)} ({shown}) does not join two tokens into one"
            if len(pair) != 2 or not all(pair):
                fault += ", as when a token holds a space, a line break or a carriage return"
            return limits.damaged(fault)
        return FormatError(
            f"lacks {wording.count(len(self.missing), 'token')} ({name_some(list(self.missing))}) "
            f"needed by {self.count:,} of its {wording.count(total, 'merge')}, the first at "
            f"{place(self.first)}",
            "Put the tokens back, or remove those merges too; "
            "`inspector prune` removes tokens from an intact vocabulary safely.",
        )


def name_some(entries: Sequence[str]) -> str:
    """List the first few entries for a message: "'he', 'the' and 3 more"."""
    shown = [f"'{display_text(entry[:40])}'" for entry in entries[:_MOST_NAMED]]
    return wording.some([*shown, *entries[_MOST_NAMED:]], _MOST_NAMED)


def _look_up(
    pairs: Iterable[Sequence[str]], id_of: dict[str, int], spelling: Spelling, faults: _Faults
) -> MergeIds:
    lefts: list[int] = []
    rights: list[int] = []
    results: list[int] = []
    find, skip = id_of.get, len(spelling.prefix)
    for pair in pairs:
        a = b = ab = -1
        if len(pair) == 2:
            left, right = pair
            a, b, ab = find(left, -1), find(right, -1), find(left + right[skip:], -1)
        if a < 0 or b < 0 or ab < 0 or ab in (a, b):
            needed = (left, right, left + right[skip:]) if len(pair) == 2 else ()
            faults.add(len(results), pair, [entry for entry in needed if entry not in id_of])
            ab = -1
        lefts.append(a)
        rights.append(b)
        results.append(ab)
    return MergeIds(lefts, rights, results)


def free_ordinary_tokens(
    reserved: Reserved, entries: Mapping[int, str], merged: Collection[int] = ()
) -> Reserved:
    """Return the kind "added" for each special token that plain text needs as well.

    Stable Diffusion 2 pads with `!`. Text never gives a special token, so `!` would be lost.
    As an added token it is matched first, which is what the tokenizers library does.
    """
    special = (token_id for token_id, kind in reserved.items() if kind == "special")
    unmarked = {token_id for token_id in special if not MARKER.fullmatch(entries[token_id])}
    needed = {token_id for token_id in unmarked if len(entries[token_id]) == 1}
    if needed != unmarked:
        needed |= unmarked.intersection(merged)
    return dict.fromkeys(needed, "added")


def split_merges(lines: Iterable[str]) -> Iterable[list[str]]:
    return map(str.split, lines, repeat(" "))


def from_entries(
    file_format: str,
    model: Model,
    entries: Mapping[int, str] | Sequence[str],
    spelling: Spelling,
    rules: Rules,
    reserved: Reserved,
    **more: Any,
) -> Vocabulary:
    """Build a vocabulary from entries, given by id or in a list. Reserved ones are raw text."""
    ids: Sequence[int] = range(len(entries))
    if isinstance(entries, Mapping):
        ids = sorted(entries)
        entries = list(map(entries.__getitem__, ids))
    try:
        data, continuations, byte_pieces = spelling.decode(entries)
        for token_id, kind in reserved.items():
            index = bisect_left(ids, token_id)
            text = entries[index]
            if kind == "added" and spelling.space:
                text = text.replace(spelling.space, " ")
            data[index] = text.encode()
    except UnicodeEncodeError as error:
        raise limits.damaged("a token holds half of a surrogate pair") from error
    return Vocabulary(
        format=file_format,
        model=model,
        ids=ids,
        data=data,
        entries=entries,
        spelling=spelling,
        rules=rules,
        reserved=reserved,
        continuations=frozenset(map(ids.__getitem__, continuations)).difference(reserved),
        byte_pieces=frozenset(map(ids.__getitem__, byte_pieces)).difference(reserved),
        **more,
    )


def with_notice(vocabulary: Vocabulary, notice: str) -> Vocabulary:
    """Return the vocabulary with one more thing to tell the user about how it was read."""
    return vocabulary.with_source(notices=(*vocabulary.source.notices, notice))


def with_warning(vocabulary: Vocabulary, warning: str) -> Vocabulary:
    """Return the vocabulary with a notice that its ids may not be those that its model gets."""
    warnings = (*vocabulary.source.warnings, warning)
    return with_notice(vocabulary, warning).with_source(warnings=warnings)


def encoded(text: str) -> bytes:
    """Return the bytes of a token that a JSON file holds as raw text."""
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        raise limits.damaged("a token holds half of a surrogate pair") from error
