"""Make inspector/languages/data/word-starts.bin from wordfreq."""

import math
from collections import defaultdict
from collections.abc import Iterator

import wordfreq

from inspector.languages.base import DATA
from inspector.languages.hashed import write_table
from inspector.languages.word_starts import ALPHABETS, SHORTEST_START, Alphabet

CREDIT = "From wordfreq by Robyn Speer, CC BY-SA 4.0. README.md credits its sources."
SERBIAN_PAIRS = {"lj": "љ", "nj": "њ", "dž": "џ"}
SERBIAN_LETTERS = str.maketrans("abvgdđežzijklmnoprstćufhcčš", "абвгдђежзијклмнопрстћуфхцчш")


def words_of(code: str) -> Iterator[tuple[str, float]]:
    """Only Arabic takes its long list: tokenizers that are made for it reach that far."""
    if code != "sr":
        yield from wordfreq.get_frequency_dict(code, "large" if code == "ar" else "small").items()
        return
    # wordfreq keeps Serbian in Latin letters, each of which has one Cyrillic twin.
    for word, share in wordfreq.get_frequency_dict("sh", "small").items():
        spelled = word
        for pair, letter in SERBIAN_PAIRS.items():
            spelled = spelled.replace(pair, letter)
        yield spelled.translate(SERBIAN_LETTERS), share


def entries(alphabet: Alphabet) -> Iterator[tuple[bytes, int]]:
    """Yield each start with its centibels in the language that uses it most."""
    largest: dict[str, float] = {}
    for code in alphabet.codes:
        shares: defaultdict[str, float] = defaultdict(float)
        for word, share in words_of(code):
            if match := alphabet.word.match(f" {word}"):
                for size in range(SHORTEST_START, len(match[0])):
                    shares[word[:size]] += share
        for start, share in shares.items():
            largest[start] = max(share, largest.get(start, 0))
    for start, share in largest.items():
        if share >= alphabet.rarest:
            yield start.encode(), round(-100 * math.log10(share))


if __name__ == "__main__":
    write_table(DATA / "word-starts.bin", CREDIT, (e for a in ALPHABETS for e in entries(a)))
