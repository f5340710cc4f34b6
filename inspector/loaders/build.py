"""What the formats that spell tokens as text share: from entries and merges to a vocabulary."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from typing import Any

from inspector.core.columns import Model, Reserved
from inspector.core.display import display_text
from inspector.core.merges import ListedMerges, MergeIds
from inspector.core.rules import Rules
from inspector.core.spelling import Spelling
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import limits


def entries_by_id(id_of: Any) -> dict[int, str]:
    """Turn a JSON object of entries and ids around."""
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
    """A merge that does not join two of the tokens into one is refused."""
    ids = _look_up(pairs, id_of, spelling, first_line, strict=True)
    return ListedMerges(len(ids.results), lambda: ids, id_of, spelling)


def lenient_merges(lines: Sequence[str], id_of: dict[str, int], spelling: Spelling) -> ListedMerges:
    """A merge of unknown tokens is passed over, so nothing has to be looked up yet."""

    def look_up() -> MergeIds:
        return _look_up(split_merges(lines), id_of, spelling, None, strict=False)

    return ListedMerges(len(lines), look_up, id_of, spelling)


def _look_up(
    pairs: Iterable[Sequence[str]],
    id_of: dict[str, int],
    spelling: Spelling,
    first_line: int | None,
    *,
    strict: bool,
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
            if strict:
                number = len(results)
                place = f"line {number + first_line}" if first_line else f"merge {number}"
                shown = " ".join(display_text(part[:40]) for part in pair[:3])
                raise limits.damaged(f"{place} ({shown}) does not join two of its tokens into one")
            ab = -1
        lefts.append(a)
        rights.append(b)
        results.append(ab)
    return MergeIds(lefts, rights, results)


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
    """Decode entries, given by id or in a list. Reserved ones are raw text."""
    ids: Sequence[int] = range(len(entries))
    if isinstance(entries, Mapping):
        ids = sorted(entries)
        entries = list(map(entries.__getitem__, ids))
    try:
        data, continuations, byte_pieces = spelling.decode(entries)
        for index in (index for index, token_id in enumerate(ids) if token_id in reserved):
            added = reserved[ids[index]] == "added" and spelling.space
            data[index] = (
                entries[index].replace(spelling.space, " ") if added else entries[index]
            ).encode()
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
        continuations=frozenset(ids[index] for index in continuations).difference(reserved),
        byte_pieces=frozenset(ids[index] for index in byte_pieces).difference(reserved),
        **more,
    )
