"""Look for a fingerprint in a vocabulary, and measure how much of it is there in order.

Shared tokens prove nothing, as any two English vocabularies have " the". Their order decides.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from inspector.analysis.origin.ancestry.fingerprints import Fingerprint, hashes_of, is_short
from inspector.analysis.origin.ancestry.slots import added_or_unused
from inspector.core.sequences import longest_rising
from inspector.core.spelling import UNUSED_SLOT
from inspector.core.vocabulary import Vocabulary, per_vocabulary

_LEAST_FOUND = 40
_LEAST_ORDER = 0.9
_LEAST_RUN = 100
"""A run of this many sampled tokens with nothing inserted is enough, whatever follows it."""


@dataclass(frozen=True)
class Match:
    """What a vocabulary holds of another one."""

    order: float
    """The share of the sampled tokens found that stand in the other's order."""
    kept: int
    exact: bool
    """Whether `kept` was counted. Otherwise it is an estimate."""
    first_id: int
    last_id: int
    """The block of the vocabulary's own ids that holds the other's tokens."""
    shift: int | None
    """How far the ids have moved, or None if they moved unevenly."""
    in_order: list[int]
    """The other's ids of the sampled tokens that stand in order in the block."""
    elsewhere: list[int]
    """The other's ids of the other sampled tokens that were found."""
    reserved: int = 0
    """How many of the `kept` tokens are added tokens or reserved slots here."""


class _Hit(NamedTuple):
    sample: int
    """Its number in the fingerprint."""
    place: int
    """Its place in the vocabulary that is searched."""


class _Lineup:
    """A vocabulary's ordinary tokens in one order, to be looked up by hash."""

    def __init__(self, vocabulary: Vocabulary, indexes: Sequence[int]) -> None:
        self.vocabulary = vocabulary
        self.indexes = indexes
        self.hashes = hashes_of(vocabulary, indexes)
        self._place_of = dict(zip(self.hashes[::-1], range(len(indexes))[::-1], strict=True))

    def hits(self, other: Fingerprint) -> list[_Hit]:
        places = enumerate(map(self._place_of.get, other.hashes))
        return [_Hit(sample, place) for sample, place in places if place is not None]

    def long_ones(self, hits: list[_Hit]) -> list[_Hit]:
        return [hit for hit in hits if not is_short(self.data_at(hit.place))]

    def data_at(self, place: int) -> bytes:
        return self.vocabulary.data[self.indexes[place]]

    def id_at(self, place: int) -> int:
        return self.vocabulary.ids[self.indexes[place]]


@per_vocabulary
def _by_id(vocabulary: Vocabulary) -> _Lineup:
    return _Lineup(vocabulary, vocabulary.ordinary_indexes)


@per_vocabulary
def _by_merge(vocabulary: Vocabulary) -> _Lineup:
    if vocabulary.learning_order is vocabulary.ordinary_indexes:
        return _by_id(vocabulary)
    return _Lineup(vocabulary, vocabulary.learning_order)


@per_vocabulary
def _with_added(vocabulary: Vocabulary) -> _Lineup:
    left_out = vocabulary.reserved.keys() - added_or_unused(vocabulary)
    return _Lineup(vocabulary, [n for n, i in enumerate(vocabulary.ids) if i not in left_out])


def find_match(vocabulary: Vocabulary, other: Fingerprint) -> Match | None:
    """Return what the vocabulary holds of the other, or None if the two are unrelated."""
    lineup = _by_id(vocabulary)
    if match := _match_in_order(lineup, other):
        return _counting_added(vocabulary, other, match)
    hits, size = lineup.hits(other), len(lineup.indexes)
    # Ids may be shuffled while the merges or scores keep their order, as RoBERTa did to GPT-2.
    mostly_shared = _estimate(hits, other) > 0.8 * min(size, other.tokens)
    if mostly_shared and (match := _match_in_order(_by_merge(vocabulary), other)):
        return match
    if hits and size == other.tokens and sum(lineup.hashes) == other.checksum:
        order = len(_longest_rising(hits)) / len(hits)
        return _measure(lineup, other, hits, order, range(size))
    return None


def _counting_added(vocabulary: Vocabulary, other: Fingerprint, match: Match) -> Match:
    """Improve a match if tokens that seem to be dropped are there as added tokens."""
    if match.kept == other.tokens or not added_or_unused(vocabulary):
        return match
    wider = _match_in_order(_with_added(vocabulary), other)
    if wider is None or len(wider.in_order) <= len(match.in_order):
        return match
    reserved = max(wider.kept - match.kept, 0)
    return replace(match, kept=match.kept + reserved, exact=wider.exact, reserved=reserved)


def _match_in_order(lineup: _Lineup, other: Fingerprint) -> Match | None:
    hits = lineup.hits(other)
    long_ones = lineup.long_ones(hits)
    if len(long_ones) < _LEAST_FOUND:
        return None
    order = len(_longest_rising(long_ones)) / len(long_ones)
    chain = _longest_rising(hits)
    run = _unbroken_start(chain, other)
    if order < _LEAST_ORDER and not _is_copied(lineup, run, long_ones):
        return None
    if order >= _LEAST_ORDER and len(run) < len(chain) / 2:
        run = chain  # new tokens stand among the old ones, and not in a block after them
    return _measure(lineup, other, run, order, _block_of(run, other, len(lineup.indexes)))


def _is_copied(lineup: _Lineup, run: list[_Hit], long_ones: list[_Hit]) -> bool:
    """Whether the run is long, and has nearly all the samples found from that part of the other."""
    expected = sum(hit.sample <= run[-1].sample for hit in long_ones)
    return len(lineup.long_ones(run)) >= max(_LEAST_RUN, 0.97 * expected)


def _longest_rising(hits: list[_Hit]) -> list[_Hit]:
    return [hits[n] for n in longest_rising([hit.place for hit in hits], strictly=True)]


def _unbroken_start(chain: list[_Hit], other: Fingerprint) -> list[_Hit]:
    """Return the start of the chain, up to where new tokens begin to be inserted."""
    steps = (1 if _only_drops(a, b, other) else -3 for a, b in pairwise(chain))
    totals = list(accumulate(steps, initial=0))
    return chain[: totals.index(max(totals)) + 1]


def _only_drops(before: _Hit, after: _Hit, other: Fingerprint) -> bool:
    """Whether dropping tokens explains both the distance and the samples that are missing."""
    distance = other.places[after.sample] - other.places[before.sample]
    dropped = 1 - (after.place - before.place) / distance
    missing = after.sample - before.sample - 1
    return dropped >= 0 and dropped**missing > 0.001


def _block_of(run: list[_Hit], other: Fingerprint, size: int) -> range:
    """The places of the run, and of the tokens at its ends that lie between two samples."""
    first, last = run[0], run[-1]
    start = max(first.place - other.places[first.sample], 0)
    following = [*other.places[last.sample + 1 : last.sample + 4], other.tokens]
    was_pruned = len(run) < 0.9 * (last.sample + 1)
    room = following[min(2, len(following) - 1) if was_pruned else 0] - other.places[last.sample]
    return range(start, size if size - last.place <= room else last.place + 1)


def _measure(
    lineup: _Lineup, other: Fingerprint, run: list[_Hit], order: float, block: range
) -> Match:
    exact = sum(lineup.hashes[block.start : block.stop]) == other.checksum
    estimate = _estimate(run, other)
    holds_others = len(block) >= other.tokens or len(block) > 1.25 * estimate
    ids = list(map(lineup.id_at, block))
    learned = [hit for hit in run if not UNUSED_SLOT.fullmatch(lineup.data_at(hit.place))]
    shifts = {lineup.id_at(hit.place) - other.ids[hit.sample] for hit in learned}
    return Match(
        order=order,
        kept=min(estimate, len(block)) if holds_others and not exact else len(block),
        exact=exact,
        first_id=min(ids),
        last_id=max(ids),
        shift=shifts.pop() if len(shifts) == 1 else None,
        in_order=[other.ids[hit.sample] for hit in run],
        elsewhere=[other.ids[hit.sample] for hit in set(lineup.hits(other)).difference(run)],
    )


def _estimate(hits: list[_Hit], other: Fingerprint) -> int:
    """Estimate the tokens behind these samples. Each stands for all since the previous sample."""
    places = [-1, *other.places]
    return sum(places[hit.sample + 1] - places[hit.sample] for hit in hits)
