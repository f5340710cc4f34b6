"""Finds the merges of `learn_bpe` by visiting only the places that each merge changes."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from heapq import heapify, heappop, heappush
from itertools import pairwise

from inspector.encoding.learn import RUNNERS_UP, Learned, Pair, Ties, Word

Standing = tuple[int, int, Pair]
"""The lowest wins: minus the count, where the pair is first seen if that matters, the pair."""
Allowed = Callable[[Pair], bool]
"""Whether a pair may merge. One that is refused must stay refused."""


class _Corpus:
    """All words as one linked list of symbols. An empty symbol ends a word, or was merged away."""

    def __init__(self, words: Mapping[Word, int], ties: Ties, allowed: Allowed | None) -> None:
        self.ties, self.allowed = ties, allowed
        self.size = sum(len(word) * weight for word, weight in words.items())
        self.symbols: list[bytes] = []
        self.weights: list[int] = []
        self.counts: defaultdict[Pair, int] = defaultdict(int)
        self.places: defaultdict[Pair, list[int]] = defaultdict(list)
        """For each pair, a heap of the places where it starts, or once did."""
        for word, weight in words.items():
            for place, pair in enumerate(pairwise(word), len(self.symbols)):
                self.counts[pair] += weight
                self.places[pair].append(place)
            self.symbols += [*word, b""]
            self.weights += [weight] * (len(word) + 1)
        self.after = array("i", range(1, len(self.symbols) + 1))
        self.before = array("i", range(-1, len(self.symbols)))
        self.queue = [self.standing(pair) for pair in self.counts]
        heapify(self.queue)

    def standing(self, pair: Pair) -> Standing:
        if self.ties != "first":
            return -self.counts[pair], 0, pair
        places = self.places[pair]
        while (self.symbols[places[0]], self.symbols[self.after[places[0]]]) != pair:
            heappop(places)
        return -self.counts[pair], places[0], pair

    def best_pairs(self) -> list[tuple[Pair, int]]:
        """Return the winner and its runners-up.

        An entry in the queue may be out of date, but only by ranking its pair too high. So each is
        checked when it comes up.
        """
        best: list[Standing] = []
        while self.queue and len(best) <= RUNNERS_UP:
            queued = heappop(self.queue)
            if not self.counts[queued[2]] or queued in best:
                continue
            if self.allowed and not self.allowed(queued[2]):
                continue
            if (actual := self.standing(queued[2])) == queued:
                best.append(queued)
            else:
                heappush(self.queue, actual)
        for standing in best[1:]:
            heappush(self.queue, standing)
        return [(pair, -count) for count, _, pair in best]

    def merge(self, winner: Pair) -> None:
        symbols, counts, after, before = self.symbols, self.counts, self.after, self.before
        left, right = winner
        merged, new_pairs = left + right, set()

        def change(old: Pair, new: Pair, place: int, weight: int) -> None:
            counts[old] -= weight
            counts[new] += weight
            heappush(self.places[new], place)
            new_pairs.add(new)

        for place in sorted(self.places.pop(winner)):
            second, weight = after[place], self.weights[place]
            if symbols[place] != left or symbols[second] != right:
                continue
            previous, following = before[place], after[second]
            symbols[place], symbols[second] = merged, b""
            after[place], before[following] = following, place
            counts[winner] -= weight
            self.size -= weight
            if symbol := symbols[previous]:
                change((symbol, left), (symbol, merged), previous, weight)
            if symbol := symbols[following]:
                change((right, symbol), (merged, symbol), place, weight)
        for pair in filter(counts.get, new_pairs):
            heappush(self.queue, self.standing(pair))


def learn_fast(
    words: Mapping[Word, int], ties: Ties = "smallest", allowed: Allowed | None = None
) -> Iterator[Learned]:
    corpus = _Corpus(words, ties, allowed)
    while best := corpus.best_pairs():
        (winner, occurrences), *runners_up = best
        corpus.merge(winner)
        yield Learned(winner, occurrences, runners_up, corpus.size)
