"""Make the word lists in inspector/languages/data, from wordfreq and PyThaiNLP.

Inspector ships these tables because they load ten times as fast as the libraries do. The README
beside them has the credits and licences.
"""

import math
from collections.abc import Iterator, Sequence

import wordfreq
from pythainlp.corpus import provinces, thai_words, tnc

from inspector.languages.base import DATA
from inspector.languages.hashed import write_table
from inspector.languages.spaced import LANGUAGE_BITS

WORDFREQ = "From wordfreq by Robyn Speer, CC BY-SA 4.0. README.md credits its sources."
PHRASE_LISTS = ("zh", "ja", "ko")
ONE_IN_A_MILLION = 600
RAREST = 700
"""In centibels. Rarer words are two thirds of a list, and change next to no finding."""
ISO_CODES = {"fil": "tl", "sh": "hr"}


def write_list(code: str, credit: str, by_centibel: Sequence[Sequence[str]]) -> None:
    lines = ["\t".join(word for word in words if word.isprintable()) for words in by_centibel]
    text = "\n".join([credit, *lines])
    (DATA / f"{code}.txt").write_bytes(text.encode())


def thai_list() -> list[list[str]]:
    counts = {word: n for word, n in tnc.word_freqs() if n > 1 and not word.isascii()}
    total = sum(counts.values())
    by_centibel: list[list[str]] = [[] for _ in range(800)]
    for word, n in sorted(counts.items()):
        by_centibel[round(-100 * math.log10(n / total))].append(word)
    # The corpus is small and cuts compounds, so a dictionary word counts as one in a million.
    listed = {word for words in by_centibel[: ONE_IN_A_MILLION + 1] for word in words}
    dictionary_words = {word for word in (*thai_words(), *provinces()) if " " not in word} - listed
    rarer = by_centibel[ONE_IN_A_MILLION + 1 :]
    return [
        *by_centibel[:ONE_IN_A_MILLION],
        [*by_centibel[ONE_IN_A_MILLION], *sorted(dictionary_words)],
        *([word for word in words if word not in dictionary_words] for words in rarer),
    ]


def spaced_words(codes: Sequence[str]) -> Iterator[tuple[bytes, int]]:
    for number, code in enumerate(codes):
        for centibels, words in enumerate(wordfreq.get_frequency_list(code, "small")):
            yield from ((word.encode(), centibels << LANGUAGE_BITS | number) for word in words)


def main() -> None:
    for code in PHRASE_LISTS:
        write_list(code, WORDFREQ, wordfreq.get_frequency_list(code)[:RAREST])
    write_list("th", "From PyThaiNLP's word lists, CC0 1.0.", thai_list())

    codes = sorted(wordfreq.available_languages("small").keys() - set(PHRASE_LISTS))
    heading = f"{WORDFREQ} Languages: {' '.join(ISO_CODES.get(code, code) for code in codes)}"
    write_table(DATA / "spaced.bin", heading, spaced_words(codes))


if __name__ == "__main__":
    main()
