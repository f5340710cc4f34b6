"""Unused slots such as `<unused0>`, which one file of a model calls ordinary and another added."""

from inspector.core.spelling import UNUSED_SLOT
from inspector.core.vocabulary import Vocabulary, per_vocabulary


@per_vocabulary
def slot_ids(vocabulary: Vocabulary) -> frozenset[int]:
    """The ids of the unused slots, of whatever kind."""
    tokens = zip(vocabulary.ids, vocabulary.data, strict=True)
    return frozenset(token_id for token_id, data in tokens if UNUSED_SLOT.fullmatch(data))


def added_or_unused(vocabulary: Vocabulary) -> set[int]:
    """The ids of the reserved tokens that another file of the same model may call ordinary."""
    slots = slot_ids(vocabulary)
    return {i for i, kind in vocabulary.reserved.items() if kind == "added" or i in slots}
