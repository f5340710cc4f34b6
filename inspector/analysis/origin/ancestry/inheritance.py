"""Which ancestor each token came from."""

from collections.abc import Container, Iterable

from inspector.analysis.origin.ancestry.blocks import end_of
from inspector.analysis.origin.ancestry.relations import Relation, ordinary_keys
from inspector.analysis.origin.ancestry.relatives import ancestors, at_hand
from inspector.core.vocabulary import Vocabulary, per_vocabulary


def inherited_from(vocabulary: Vocabulary, token_id: int) -> str | None:
    """The name of the oldest known ancestor that has this token, or None for its own token.

    It is exact where the ancestor's file is at hand. Otherwise every token in the ancestor's
    block of ids counts as inherited. Nothing is downloaded.
    """
    if token_id in vocabulary.reserved:
        return None
    return next((name for name, ids in _inherited_ids(vocabulary) if token_id in ids), None)


def inherited_among(vocabulary: Vocabulary, ids: Iterable[int]) -> dict[int, str]:
    """The ancestor of each of these tokens that has one."""
    origins = ((token_id, inherited_from(vocabulary, token_id)) for token_id in ids)
    return {token_id: name for token_id, name in origins if name}


@per_vocabulary
def _inherited_ids(vocabulary: Vocabulary) -> list[tuple[str, Container[int]]]:
    return [(found.relative, _ids_from(vocabulary, found)) for found in ancestors(vocabulary)]


def _ids_from(vocabulary: Vocabulary, ancestor: Relation) -> Container[int]:
    if _fills_its_block(vocabulary, ancestor) or not (file := at_hand(ancestor.relative)):
        last = vocabulary.ordinary_indexes[end_of(vocabulary, ancestor) - 1]
        return range(ancestor.first_id, vocabulary.ids[last] + 1)
    theirs, keys = set(ordinary_keys(file)), vocabulary.identities
    return {vocabulary.ids[index] for index in vocabulary.ordinary_indexes if keys[index] in theirs}


def _fills_its_block(vocabulary: Vocabulary, ancestor: Relation) -> bool:
    """Whether the block is known to hold the inherited tokens and no others."""
    first, last = ancestor.first_id, ancestor.last_id
    reserved = sum(first <= token_id <= last for token_id in vocabulary.reserved)
    size = vocabulary.index_of(last) - vocabulary.index_of(first) + 1 - reserved
    return ancestor.exact and ancestor.shared == size
