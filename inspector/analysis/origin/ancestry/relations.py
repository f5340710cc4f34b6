"""How one vocabulary is related to another, and the relations within the catalogue."""

import json
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Literal

from inspector.analysis.origin.ancestry.matching import Match
from inspector.analysis.origin.ancestry.slots import added_or_unused, slot_ids
from inspector.core.vocabulary import Vocabulary

RELATIONS = Path(__file__).parents[1] / "data" / "relations.json"

Kinship = Literal["same", "ancestor", "descendant", "sibling", "related"]


@dataclass(frozen=True, kw_only=True)
class Relation:
    """What a relative is to a vocabulary.

    The counts are of ordinary tokens. One that the other side has as an added token is shared,
    and an unused slot that only one side has is not counted.
    """

    relative: str
    kinship: Kinship
    order: float
    shared: int
    only_theirs: int
    only_ours: int
    exact: bool = True
    shift: int | None = 0
    """How far our ids lie after the relative's, or None if they moved unevenly."""
    first_id: int = 0
    last_id: int = 0
    """For an ancestor, the block of our ids that holds its tokens."""
    through: str | None = None
    """For a sibling, the ancestor of both."""
    relabelled: bool = False
    """Whether they differ in unused slots, or a token is ordinary in one and added in the other."""

    @property
    def has_same_learned_tokens(self) -> bool:
        """Whether they differ in no other way, as Gemma 3 and Gemma 4 do."""
        return self.relabelled and self.shift == 0 and not (self.only_ours or self.only_theirs)

    def seen_from_relative(self, name: str) -> "Relation":
        """The same relation from the other side. `name` is this side's."""
        return replace(
            self,
            relative=name,
            kinship="descendant" if self.kinship == "ancestor" else self.kinship,
            only_theirs=self.only_ours,
            only_ours=self.only_theirs,
            shift=self.shift and -self.shift,
            first_id=0,
            last_id=0,
        )


def from_match(
    vocabulary: Vocabulary, match: Match, relative: str, tokens: int, kinship: Kinship
) -> Relation:
    """The relation that a fingerprint shows. `tokens` is the size of the relative."""
    return Relation(
        relative=relative,
        kinship=kinship,
        order=round(match.order, 4),
        shared=match.kept,
        only_theirs=tokens - match.kept,
        only_ours=len(vocabulary.ordinary_indexes) - match.kept + match.reserved,
        exact=match.exact,
        shift=match.shift,
        first_id=match.first_id,
        last_id=match.last_id,
        relabelled=match.reserved > 0,
    )


def counted(relation: Relation, vocabulary: Vocabulary, relative: Vocabulary) -> Relation:
    """The relation with exact counts and an exact block, from all the tokens of both."""
    ours, theirs = ordinary_keys(vocabulary), set(ordinary_keys(relative))
    is_shared = list(map(theirs.__contains__, ours))
    # The block is the stretch in which shared tokens outnumber the others most, three to one.
    totals = list(accumulate((1 if shared else -3 for shared in is_shared), initial=0))
    lows = list(accumulate(totals, min))
    end = max(range(1, len(totals)), key=lambda place: totals[place] - lows[place])
    start = min(totals.index(lows[end]), end - 1)
    added_there, our_slots, only_ours = _unshared(vocabulary, relative, theirs)
    added_here, their_slots, only_theirs = _unshared(relative, vocabulary, set(ours))
    return replace(
        relation,
        relabelled=any((added_there, added_here, our_slots, their_slots)),
        shared=sum(is_shared) + added_there + added_here,
        only_theirs=only_theirs,
        only_ours=only_ours,
        exact=True,
        first_id=vocabulary.ids[vocabulary.ordinary_indexes[start]],
        last_id=vocabulary.ids[vocabulary.ordinary_indexes[end - 1]],
    )


def _unshared(
    vocabulary: Vocabulary, other: Vocabulary, ordinary: set[bytes]
) -> tuple[int, int, int]:
    """Count the ordinary tokens that are not among the other's, which are `ordinary`.

    Return how many are added tokens there, how many are unused slots, and how many it truly lacks.
    """
    identities = vocabulary.identities
    reserved = {other[token_id].identity for token_id in added_or_unused(other)}
    rest = [index for index in vocabulary.ordinary_indexes if identities[index] not in ordinary]
    lacking = [vocabulary.ids[index] for index in rest if identities[index] not in reserved]
    slots = len(slot_ids(vocabulary).intersection(lacking))
    return len(rest) - len(lacking), slots, len(lacking) - slots


def ordinary_keys(vocabulary: Vocabulary) -> list[bytes]:
    return list(map(vocabulary.identities.__getitem__, vocabulary.ordinary_indexes))


def builds_on(match: Match, their_origin: Relation, our_origin: Relation) -> bool:
    """Whether this vocabulary descends from a relative, and not just from their common ancestor.

    It does if it has the changes that the relative made. `match` is what it holds of the relative.
    The two origins are each one's relation to the common ancestor.
    """
    if match.shift == 0 and our_origin.shift != 0:
        return True  # we have the relative's ids, not the ancestor's
    if their_origin.only_ours:
        inherited = range(their_origin.first_id, their_origin.last_id + 1)
        taken = [token_id for token_id in match.in_order if token_id not in inherited]
        if len(taken) < min(3, their_origin.only_ours):
            return False
        # Two extensions for the same languages share many tokens, but in another order.
        by_chance = sum(taken[0] < token_id < taken[-1] for token_id in match.elsewhere)
        return by_chance <= len(taken) / 5
    if their_origin.only_theirs:
        return our_origin.shared - match.kept < their_origin.only_theirs / 2
    return False


@cache
def known_relations() -> dict[str, list[Relation]]:
    """For each vocabulary of the catalogue, its relations to older ones. Both go oldest first."""
    stored = json.loads(RELATIONS.read_bytes())
    return {name: [Relation(**fields) for fields in found] for name, found in stored.items()}
