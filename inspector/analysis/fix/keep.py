"""Which of the chosen tokens can't be pruned without harm to other text."""

from collections.abc import Iterable, Mapping, Set

from inspector.core.merge_list import last_merge
from inspector.core.progress import Progress, tracked
from inspector.core.utf8 import loose
from inspector.core.vocabulary import Token, Vocabulary, per_vocabulary

IS_PARENT = "is built from it"


def reasons_to_keep(
    vocabulary: Vocabulary, chosen: Set[int], others: Iterable[int], used: Mapping[int, str]
) -> dict[int, str]:
    """Map each chosen id that must stay to the reason, which quotes no token.

    `others` are the `neighbours` of the chosen, and `used` names a text that uses an id.
    """
    kept = {}
    for token_id in sorted(chosen):
        reason = _needed_for_spelling(vocabulary[token_id])
        if reason is None and token_id in used:
            reason = f"used by {used[token_id]}"
        if reason is not None:
            kept[token_id] = reason

    # A token that stays needs its parents, and a parent that is kept for it needs its own.
    staying = [*others, *kept]
    for child in staying:
        merge = last_merge(vocabulary[child])
        for parent in (merge.left, merge.right) if merge else ():
            if parent in chosen and parent not in kept:
                kept[parent] = f"token {child} {IS_PARENT}"
                staying.append(parent)
    return kept


def prunable(
    vocabulary: Vocabulary, chosen: Set[int], used: Mapping[int, str], progress: Progress
) -> set[int]:
    """Return the chosen ids that have no reason to stay."""
    others = neighbours(vocabulary, chosen, progress) if chosen else ()
    return set(chosen) - reasons_to_keep(vocabulary, chosen, others, used).keys()


def neighbours(vocabulary: Vocabulary, chosen: Set[int], progress: Progress) -> list[int]:
    """Return the other tokens that start or end with a chosen one, as its children do."""
    parts = {vocabulary[token_id].data for token_id in chosen}
    lengths = sorted(set(map(len, parts)))
    found = []
    for index in tracked(vocabulary.ordinary_indexes, "Finding what other tokens need", progress):
        data = vocabulary.data[index]
        for length in lengths:
            if length >= len(data):
                break
            if data[:length] in parts or data[-length:] in parts:
                found.append(vocabulary.ids[index])
                break
    return [token_id for token_id in found if token_id not in chosen]


def descendants(vocabulary: Vocabulary, chosen: Set[int], progress: Progress) -> dict[int, int]:
    """Map each other token that is built from a chosen one, however indirectly, to a parent."""
    parent_of: dict[int, int] = {}
    generation = chosen
    while generation:
        children = {}
        for child in neighbours(vocabulary, generation, progress):
            merge = last_merge(vocabulary[child])
            parents = [p for p in (merge.left, merge.right) if p in generation] if merge else []
            if parents and child not in chosen and child not in parent_of:
                children[child] = parents[0]
        parent_of |= children
        generation = children.keys()
    return parent_of


def _needed_for_spelling(token: Token) -> str | None:
    """Return why some text would be dropped or unknown without the token, if it would."""
    vocabulary = token.vocabulary
    if token.id in vocabulary.reserved:
        return "a special token" if token.kind == "special" else "an added token"
    data = token.data
    if vocabulary.spelling.suffix and len(data) > 1:
        data = data.removesuffix(b" ")  # the mark for the end of a word
    if token.id in vocabulary.byte_pieces or (vocabulary.byte_level and len(data) <= 1):
        return "a single byte"
    if vocabulary.byte_level:
        return None
    if len(text := loose(data)) <= 1:
        return "a single character"
    if vocabulary.model == "WordLevel":
        return "its word would be unknown"
    if vocabulary.byte_pieces or vocabulary.model == "BPE":
        return None
    inner = vocabulary.model == "WordPiece"
    characters = {(text[0], token.continuation), *((char, inner) for char in text[1:])}
    if not characters <= _single_characters(vocabulary):
        return "one of its characters has no token of its own"
    return None


@per_vocabulary
def _single_characters(vocabulary: Vocabulary) -> set[tuple[str, bool]]:
    """Return each character that is a token, and whether that token continues a word."""
    tokens = zip(vocabulary.texts, vocabulary.ids, strict=True)
    return {(text, i in vocabulary.continuations) for text, i in tokens if text and len(text) == 1}
