"""Editing the entries and the merge list that tokenizer.json and vocab.json both have."""

from collections.abc import Sequence
from typing import TypeVar

from inspector.core.spelling import to_table
from inspector.core.vocabulary import Vocabulary
from inspector.writers.draft import assign_placeholders
from inspector.writers.edit import Edit

ListedMerge = TypeVar("ListedMerge", bound=str | Sequence[str])
"""Two entries, as a pair or with a space between them."""


def entry_for(vocabulary: Vocabulary, data: bytes) -> str:
    """Spell a new token as the vocabulary's files do."""
    if vocabulary.byte_level:
        return to_table(data)
    return data.decode().replace(" ", vocabulary.spelling.space or " ")


def edited_entries(vocabulary: Vocabulary, id_of: dict[str, int], edit: Edit) -> dict[str, int]:
    """Return each entry's id after the edit. An entry that is replaced keeps its place."""
    names = assign_placeholders(edit.emptied, "pruned", taken=map(str.encode, id_of))
    changes = {token_id: name.decode() for token_id, name in names.items()}
    changes |= {token.id: entry_for(vocabulary, token.data) for token in edit.new}
    entries = dict(zip(id_of.values(), id_of, strict=True))
    for token in edit.added:
        if token.content not in id_of:
            entries.setdefault(token.id, token.content)
    return {entry: token_id for token_id, entry in (entries | changes).items()}


def merges_that_stay(
    merges: Sequence[ListedMerge], id_of: dict[str, int], edit: Edit, prefix: str
) -> list[ListedMerge]:
    """Leave out each merge that uses or makes a pruned token."""
    gone = {entry for entry, token_id in id_of.items() if token_id in edit.pruned}

    def stays(merge: ListedMerge) -> bool:
        left, right = merge.split(" ") if isinstance(merge, str) else merge
        return gone.isdisjoint((left, right, left + right[len(prefix) :]))

    return list(filter(stays, merges)) if gone else list(merges)


def new_merges(vocabulary: Vocabulary, edit: Edit) -> list[tuple[str, str]]:
    pairs = (token.parents for token in edit.new if token.parents)
    return [(entry_for(vocabulary, left), entry_for(vocabulary, right)) for left, right in pairs]
