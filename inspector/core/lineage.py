"""Find the children and the descendants of tokens."""

from collections import defaultdict

from inspector.core.cache import cached_value, code_key, key_of
from inspector.core.haystack import indexes_holding
from inspector.core.progress import Progress, silent
from inspector.core.vocabulary import Token, Vocabulary, per_vocabulary


def children(token: Token, progress: Progress = silent) -> list[Token]:
    """Return the tokens that have this one as a parent."""
    vocabulary, part = token.vocabulary, token.data
    if vocabulary.merges is None:
        return []
    found = []
    for index in indexes_holding(vocabulary, part):
        progress("Finding children", index, len(vocabulary))
        other = vocabulary.at(index)
        at_an_end = other.data.startswith(part) or other.data.endswith(part)
        if at_an_end and token.id in (other.parent_ids or ()):
            found.append(other)
    return found


@per_vocabulary
def built_from_fragments(vocabulary: Vocabulary) -> dict[int, list[int]]:
    """For each fragment's id, the ids of the text tokens that descend from it."""
    key = key_of(vocabulary.content_key, code_key("core"))
    return cached_value("fragments", key, lambda: _built_from_fragments(vocabulary))


def _built_from_fragments(vocabulary: Vocabulary) -> dict[int, list[int]]:
    merges, ids, data = vocabulary.merges, vocabulary.ids, vocabulary.data
    fragments = {ids[index] for index in vocabulary.fragment_indexes}
    if merges is None or not fragments:
        return {}
    within = {fragment: frozenset([fragment]) for fragment in fragments}  # itself and its ancestors
    builds: defaultdict[int, list[int]] = defaultdict(list)
    none: frozenset[int] = frozenset()
    indexes = [index for index in vocabulary.ordinary_indexes if not data[index].isascii()]
    for index in sorted(indexes, key=lambda index: len(data[index])):  # parents come first
        token_id = ids[index]
        left, right = merges.parents(token_id, data[index]) or (-1, -1)
        if left in within or right in within:
            found = within.get(left, none) | within.get(right, none)
            within[token_id] = found | {token_id} if token_id in fragments else found
            for fragment in found if token_id not in fragments else ():
                builds[fragment].append(token_id)
    return {fragment: sorted(ids) for fragment, ids in builds.items()}
