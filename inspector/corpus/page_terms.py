"""Finds the lexicon's terms in a document.

Terms are compared with the folded text: one case, one width, Simplified characters. Folding is
slow, so a quick search of the bytes first rules out the lines that can't match.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, starmap
from typing import NamedTuple

import regex
import unicodedata2
from ahocorasick_rs import AhoCorasick, BytesAhoCorasick, Implementation

from inspector.contamination.phrases import has_phrase
from inspector.contamination.terms import Term, match_key
from inspector.corpus.snippets import Context, context_at
from inspector.languages.identify import PHRASE_LANGUAGES, fold, language_of

_INSIDE_A_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]{2}")
_REPLACED = regex.compile(r"\p{NFKC_QC=No}")
"""A character that folding writes as others, such as a full-width letter."""
_LOOSE_MARKS = "\u0307\u0e4d"
"""They are what remains of İ in lower case, and of the Thai vowel ำ written in two parts."""
_LAST_FOLDED = 0x323AF
"""Folding changes no character after the last Han one."""
_MOST_IN_A_TABLE = 400_000
"""The fastest search takes up to a kilobyte for each byte that it seeks, so it has this limit."""
_MOST_SPELLINGS = 32
"""The quick search takes only the start of a term that has more Traditional spellings."""


class Match(NamedTuple):
    term: Term
    line: str
    start: int
    end: int
    """Where it is in the line, once that is folded."""


class TermFinder:
    def __init__(
        self, terms: Sequence[Term], harmless: Iterable[str] = (), also: Iterable[str] = ()
    ) -> None:
        """Prepare to find `terms`, except where they stand inside one of the `harmless` texts.

        `lines_to_read` also returns the lines that hold a text in `also`, which saves the caller a
        search of its own.
        """
        self._terms = {fold(term.text): term for term in terms}
        self._harmless = {fold(match_key(text)) for text in harmless}
        self._keys = sorted(self._terms.keys() | self._harmless)
        self._search = AhoCorasick(self._keys)
        spellings = [text.encode() for text in _spellings(self._terms).union(map(_lowered, also))]
        kind = Implementation.DFA if sum(map(len, spellings)) <= _MOST_IN_A_TABLE else None
        self._quick_search = BytesAhoCorasick(spellings, implementation=kind)

    def lines_to_read(self, text: str) -> list[str]:
        """Return the lines that may hold a term, by a quick search. No other line holds one."""
        data = _lowered(text).encode()
        starts = [start for _, start, _ in self._quick_search.find_matches_as_indexes(data)]
        if not starts:
            return []
        lines = text.split("\n")
        breaks = (data.count(b"\n", *between) for between in pairwise([0, *starts]))
        return [lines[number] for number in dict.fromkeys(accumulate(breaks))]

    def find(self, lines: Iterable[str]) -> list[Match]:
        """Return the matches in order. Of those that overlap, the first and longest counts."""
        matches: list[Match] = []
        meant: set[Term] = set()  # a term that was a real word once counts everywhere after that
        for line in lines:
            written, taken = match_key(line), 0
            for term, start, end in self._candidates(written):
                if start >= taken and (
                    term in meant or not _is_accident(term, written, start, end)
                ):
                    matches.append(Match(term, line, start, end))
                    meant.add(term)
                    taken = end
        return matches

    def _candidates(self, text: str) -> Iterator[tuple[Term, int, int]]:
        """Yield the terms that cut no spaced word, and are not inside a harmless text."""
        folded = fold(text) if has_phrase(text) else text
        found = self._search.find_matches_as_indexes(folded, overlapping=True)
        harmless_end = 0
        for number, start, end in sorted(found, key=lambda match: (match[1], -match[2])):
            if end <= harmless_end or _cuts_spaced_word(text, start, end):
                continue
            if (key := self._keys[number]) in self._harmless:
                harmless_end = end
            else:
                yield self._terms[key], start, end


def context_of(match: Match) -> Context:
    """Return what surrounds a match, as it is written."""
    text = match.line

    def place(folded_place: int) -> int:
        # Folding joins at most three characters into one.
        places = range(min(len(text), 3 * folded_place))
        characters = bisect_left(places, folded_place, key=lambda n: len(match_key(text[:n])))
        return len(text[:characters].encode())

    return context_at(text.encode(), place(match.start), place(match.end))


def _cut_pairs(text: str, start: int, end: int) -> list[str]:
    """Return the two characters at each edge of a match that has letters on both sides."""
    pairs = (text[edge - 1 : edge + 1] for edge in (start, end) if edge)
    return list(filter(_INSIDE_A_WORD.match, pairs))


def _cuts_spaced_word(text: str, start: int, end: int) -> bool:
    return not all(map(has_phrase, _cut_pairs(text, start, end)))


def _is_accident(term: Term, text: str, start: int, end: int) -> bool:
    """Whether a term of an unspaced script is only a part of other words.

    A short one may span two words, as 威尼斯人 (a casino) does in 威尼斯人口 ("Venice's
    population").
    """
    if not has_phrase(term.text):
        return False
    if term.whole_word:
        return bool(_cut_pairs(text, start, end))
    own = PHRASE_LANGUAGES.get(term.language or "")
    if own is None or end - start > own.shortest_phrase + 1:
        return False
    first = max(start - own.shortest_phrase, 0)
    around = text[first : end + own.shortest_phrase]
    language = PHRASE_LANGUAGES.get(language_of(around) or "", own)
    around, edges = language.fold(around), (start - first, end - first)

    def is_cut_word(left: int, right: int) -> bool:
        return any(left < edge < right for edge in edges) and language.is_word(around[left:right])

    bounds = accumulate(map(len, language.split(around).words), initial=0)
    return any(starmap(is_cut_word, pairwise(bounds)))


def _lowered(text: str) -> str:
    """Do the part of folding that is quick."""
    return text.lower().replace("\xa0", " ").replace("\u3000", " ").replace("ς", "σ")


def _spellings(keys: Collection[str]) -> set[str]:
    """Return the strings that the quick search must look for, so as to miss no key.

    They are each key in Simplified and Traditional characters, and the rarer characters that
    folding could turn into a part of one.
    """
    every = "".join(map(chr, range(_LAST_FOLDED + 1)))
    letters = set("".join(keys))
    spellings = set(_LOOSE_MARKS)
    for letter in letters:  # it may be written as a letter and a loose accent
        spellings.update(unicodedata2.normalize("NFD", letter)[1:])
    for char in _REPLACED.findall(every):
        folded = fold(match_key(char))
        is_punctuation = len(folded) > 1 and not any(map(str.isalnum, folded))  # … is common
        if folded != _lowered(char) and not is_punctuation and not letters.isdisjoint(folded):
            spellings.add(_lowered(char))
    forms: defaultdict[str, list[str]] = defaultdict(list)
    for char, folded in zip(every, fold(every), strict=True):
        if folded in letters:
            forms[folded].append(char)
    for key in keys:
        starts = [""]
        for char in key:
            if len(starts) > _MOST_SPELLINGS:
                break
            starts = [start + form for start in starts for form in forms.get(char, [char])]
        spellings.update(starts)
    return spellings
