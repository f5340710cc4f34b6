"""Training a vocabulary: from a corpus to merges."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice

import regex

from inspector.core.errors import InspectorError, check_choice
from inspector.core.progress import Progress, Task, silent
from inspector.core.rules import PATTERNS
from inspector.encoding.learn import Learned, Ties, Word
from inspector.encoding.learn_fast import learn_fast
from inspector.loaders import tiktoken

# A saved .tiktoken holds no pattern, so training uses the one that its reader will guess.
PATTERN = PATTERNS[tiktoken.GUESSED_PATTERN]


@dataclass(frozen=True)
class Corpus:
    words: dict[Word, int]
    byte_level: bool

    @property
    def symbols(self) -> int:
        return sum(len(word) * count for word, count in self.words.items())


def corpus_of_texts(texts: Iterable[Iterable[str]]) -> Corpus:
    """Count the pre-tokens of texts that come in blocks. Each byte is a symbol."""
    counts: Counter[str] = Counter()
    cut = regex.compile(PATTERN).findall
    for blocks in texts:
        open_end: list[str] = []
        for block in blocks:
            words = cut("".join(open_end) + block)
            open_end = words[-3:]  # the next block may lengthen or rejoin these
            counts.update(words[:-3])
        counts.update(open_end)
    single = [bytes([byte]) for byte in range(256)]
    words_of_bytes = {tuple(map(single.__getitem__, w.encode())): n for w, n in counts.items()}
    return Corpus(words_of_bytes, byte_level=True)


def corpus_of_counts(counts: Mapping[str, int]) -> Corpus:
    return Corpus({tuple(map(str.encode, w)): n for w, n in counts.items() if n > 0}, False)


def parse_counts(text: str) -> dict[str, int]:
    """ "low:5,lower:2" gives {"low": 5, "lower": 2}."""
    counts: Counter[str] = Counter()
    for item in filter(None, map(str.strip, text.split(","))):
        if not (match := regex.fullmatch(r"([^\s\p{Cs}]+)\s*:\s*([1-9][0-9]{0,14})", item)):
            raise InspectorError(
                f"'{item}' is not a word and its count. Write them as low:5,lower:2."
            )
        counts[match[1]] += int(match[2])
    return counts


def learn(corpus: Corpus, merges: int, ties: Ties, progress: Progress = silent) -> list[Learned]:
    check_choice("tie rule", ties, ("smallest", "first"))
    learned = []
    for merge in islice(learn_fast(corpus.words, ties), max(merges, 0)):
        learned.append(merge)
        progress(Task("Learning merges", announce=True), len(learned), merges)
    return learned
