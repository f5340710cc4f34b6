"""Find the children and the descendants of tokens."""

from collections import defaultdict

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
    if vocabulary.merges is None:
        return {}
    fragments = {vocabulary.ids[index] for index in vocabulary.fragment_indexes}
    beneath: dict[int, frozenset[int]] = {}
    builds: defaultdict[int, list[int]] = defaultdict(list)
    indexes = (
        index for index in vocabulary.ordinary_indexes if not vocabulary.data[index].isascii()
    )
    for index in sorted(
        indexes, key=lambda index: len(vocabulary.data[index])
    ):  # parents come first
        token = vocabulary.at(index)
        parents = token.parent_ids or ()
        found = frozenset(fragments.intersection(parents)).union(
            *(beneath.get(p, ()) for p in parents)
        )
        beneath[token.id] = found
        for fragment in found if token.id not in fragments else ():
            builds[fragment].append(token.id)
    return {fragment: sorted(ids) for fragment, ids in builds.items()}
