"""Make a corpus that never repeats itself: python -m benchmarks.web_text FILE MEGABYTES

Each document is in one language, and its words are drawn at random by their real frequency, from
wordfreq's whole lists. So words recur as they do in real text, and sentences don't. Half of the
documents are English, as on the web, and one in 200 carries the sample corpus's spam.
"""

import json
import random
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from wordfreq import get_frequency_dict

SHARES = {
    "en": 50,
    "zh": 10,
    "ru": 8,
    "de": 7,
    "ja": 6,
    "es": 6,
    "fr": 5,
    "ar": 3,
    "hi": 3,
    "ko": 2,
}
UNSPACED = ("zh", "ja")
SPAM = Path(__file__).parents[1] / "samples" / "corpus" / "spam.txt"


def _drawn(frequencies: dict[str, float], chance: np.random.Generator) -> Iterator[str]:
    words, limits = np.array(list(frequencies), object), np.cumsum(list(frequencies.values()))
    while True:
        yield from words[np.searchsorted(limits, chance.random(100_000) * limits[-1])]


class Writer:
    """Writes random sentences in one language."""

    def __init__(self, language: str, chance: random.Random) -> None:
        frequencies = get_frequency_dict(language)
        self._words = _drawn(frequencies, np.random.default_rng(chance.getrandbits(32)))
        self._chance, self._unspaced = chance, language in UNSPACED

    def sentence(self) -> str:
        clauses = [self._clause() for _ in range(self._chance.randint(1, 3))]
        if self._unspaced:
            return "，".join(clauses) + "。"
        return ", ".join(clauses).capitalize() + ". "

    def _clause(self) -> str:
        words = list(islice(self._words, self._chance.randint(4, 12)))
        if self._chance.random() < 0.1:
            words.append(str(self._chance.randrange(10_000)))
        return ("" if self._unspaced else " ").join(words)


def documents() -> Iterator[dict[str, str]]:
    chance = random.Random(0)
    writers = [Writer(language, chance) for language in SHARES]
    spam = SPAM.read_text(encoding="utf-8").splitlines()
    while True:
        [writer] = chance.choices(writers, list(SHARES.values()))
        paragraphs = [
            "".join(writer.sentence() for _ in range(chance.randint(1, 7))).strip()
            for _ in range(chance.randint(2, 14))
        ]
        if chance.random() < 1 / 200:
            paragraphs += chance.sample(spam, 3)
        url = f"https://site-{chance.randrange(5000)}.example/{chance.randrange(10**9)}"
        yield {"url": url, "text": "\n".join(paragraphs)}


def write(path: Path, size: int) -> None:
    with path.open("wb") as stream:
        for document in documents():
            stream.write(json.dumps(document, ensure_ascii=False).encode() + b"\n")
            if stream.tell() >= size:
                return


if __name__ == "__main__":
    write(Path(sys.argv[1]), int(sys.argv[2]) * 10**6)
