"""The merges of `learn_bpe`, found by recounting only the words that each merge changes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from heapq import heapify, heappop, heappush
from itertools import pairwise

from inspector.encoding.learn import RUNNERS_UP, Learned, Pair, Ties, Word, merge_word

Standing = tuple[int, tuple[int, int], Pair]
"""The lowest wins: minus the count, where the pair is first seen if that matters, the pair."""


class _Corpus:
    def __init__(self, words: Mapping[Word, int], ties: Ties) -> None:
        self.words, self.weights, self.ties = list(words), list(words.values()), ties
        self.symbols = sum(len(word) * weight for word, weight in words.items())
        self.counts: defaultdict[Pair, int] = defaultdict(int)
        self.homes: defaultdict[Pair, set[int]] = defaultdict(set)
        """The words that hold each pair, or once did."""
        for number, (word, weight) in enumerate(words.items()):
            for pair in pairwise(word):
                self.counts[pair] += weight
                self.homes[pair].add(number)
        self.queue = [self.standing(pair) for pair in self.counts]
        heapify(self.queue)

    def standing(self, pair: Pair) -> Standing:
        for number in sorted(self.homes[pair]) if self.ties == "first" else ():
            offset = 0
            for neighbours in pairwise(self.words[number]):
                if neighbours == pair:
                    return -self.counts[pair], (number, offset), pair
                offset += len(neighbours[0])
        return -self.counts[pair], (0, 0), pair

    def podium(self) -> list[tuple[Pair, int]]:
        """A queued standing may be too good, never too bad, so each is checked as it comes up."""
        best: list[Standing] = []
        while self.queue and len(best) <= RUNNERS_UP:
            queued = heappop(self.queue)
            if not self.counts[queued[2]] or queued in best:
                continue
            if (actual := self.standing(queued[2])) == queued:
                best.append(queued)
            else:
                heappush(self.queue, actual)
        for standing in best[1:]:
            heappush(self.queue, standing)
        return [(pair, -count) for count, _, pair in best]

    def merge(self, winner: Pair) -> None:
        counts, symbol, new_pairs = self.counts, winner[0] + winner[1], set()
        for number in self.homes.pop(winner):
            before, weight = self.words[number], self.weights[number]
            after = self.words[number] = merge_word(before, winner)
            if len(after) == len(before):
                continue
            self.symbols -= (len(before) - len(after)) * weight
            for pair in pairwise(before):
                counts[pair] -= weight
            for pair in pairwise(after):
                counts[pair] += weight
                if symbol in pair:
                    self.homes[pair].add(number)
                    new_pairs.add(pair)
        for pair in new_pairs:
            heappush(self.queue, self.standing(pair))


def learn_fast(words: Mapping[Word, int], ties: Ties = "smallest") -> Iterator[Learned]:
    corpus = _Corpus(words, ties)
    while podium := corpus.podium():
        (winner, occurrences), *runners_up = podium
        corpus.merge(winner)
        yield Learned(winner, occurrences, runners_up, corpus.symbols)
