"""The merges that an encoder really applies, in one form for every format.

However a token comes about inside a text, its own symbols merge in the same order as they do
alone. So one merge for each token, the last of those, describes a BPE model exactly.
"""

from typing import NamedTuple

from inspector.core.bpe import MergeStep, replay
from inspector.core.merges import Parents, RankedMerges
from inspector.core.progress import Progress, silent, tracked
from inspector.core.vocabulary import Token, Vocabulary


class Merge(NamedTuple):
    priority: float
    """The lowest goes first. Only SentencePiece has ties."""
    left: int
    right: int
    result: int


def merge_list(vocabulary: Vocabulary, progress: Progress = silent) -> list[Merge]:
    """Return the last merge of each token that has one, in the order of priority."""
    tokens = map(vocabulary.at, tracked(vocabulary.ordinary_indexes, "Listing merges", progress))
    merges = filter(None, map(last_merge, tokens))
    # SentencePiece breaks a tie from the left, so a run of spaces grows before a new one starts.
    return sorted(merges, key=lambda merge: (merge.priority, -len(vocabulary[merge.result].data)))


def last_merge(token: Token) -> Merge | None:
    """Return the merge that makes a token.

    Unlike `Token.parents`, it may join tokens of a higher rank, as it does for 90 of Llama 3's.
    """
    vocabulary, priority = token.vocabulary, token.rank
    if priority is None:
        return None
    merges = vocabulary.merges
    if isinstance(merges, RankedMerges) and vocabulary.scores is not None:
        parents = _replay_parents(token, merges)
        score = vocabulary.scores[vocabulary.index_of(token.id)]
        return parents and Merge(-score, *parents, token.id)
    parents = token.parent_ids
    if parents is None and isinstance(merges, RankedMerges):
        parents = _replay_parents(token, merges)
    return parents and Merge(priority, *parents, token.id)


def replay_ranked(
    vocabulary: Vocabulary, merges: RankedMerges, data: bytes
) -> tuple[list[bytes], list[MergeStep[bytes]]]:
    """Merge the symbols of a text by rank, or by score, where equal scores are a tie."""
    scores = vocabulary.scores

    def join_by_score(left: bytes, right: bytes) -> tuple[float, bytes] | None:
        place = merges.place_of.get(left + right)
        if place is None or not scores:
            return None
        return -scores[vocabulary.index_of(merges.order[place])], left + right

    return replay(merges.symbols(data), join_by_score if scores else merges.join)


def _replay_parents(token: Token, merges: RankedMerges) -> Parents | None:
    symbols, steps = replay_ranked(token.vocabulary, merges, token.data)
    if len(symbols) > 1 or not steps:
        return None
    left, right = (merges.place_of.get(part) for part in (steps[-1].left, steps[-1].right))
    return None if left is None or right is None else (merges.order[left], merges.order[right])
