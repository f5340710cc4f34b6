"""Chinese: Traditional characters fold to Simplified ones, and CC-CEDICT says what is a word."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property

from inspector.core.scripts import script_of
from inspector.languages.base import DATA, PhraseLanguage

_GRAMMAR = (
    "的 了 是 在 到 和 有 不 吗 么 呢 吧 啊 些 "
    "什么 多少 多久 哪里 哪个 怎么 怎么样 如何 为什么 "
    "能 不能 可以 无法 要 请 很"
)


class Chinese(PhraseLanguage):
    code = "zh"
    noun_suffixes = "版店区师码员者器机卡费率型式性化表单证书站端页商部馆室处量值群"
    grammar = frozenset(_GRAMMAR.split())

    def fold(self, text: str) -> str:
        """Return the text in Simplified characters. Each character keeps its place."""
        return text.translate(self._simplified)

    def is_word(self, text: str) -> bool:
        return self._place(text) is not None

    def is_whole_word(self, text: str) -> bool:
        """The word list lacks many newer words that the dictionary has, such as 靠谱."""
        return len(text) > 1 and (super().is_whole_word(text) or self.is_word(text))

    def is_compound_noun(self, words: Sequence[str]) -> bool:
        return not any(map(self.is_particle, words))

    def loose_particles(self, words: Sequence[str]) -> int:
        particles = list(map(self.is_particle, words))
        return sum(particles) if particles[0] or particles[-1] else 0

    def shares_script_with(self, code: str) -> bool:
        return code in ("zh", "ja")

    def glosses(self, text: str) -> list[tuple[str, str]]:
        """Return the dictionary's longest words, left to right: [("彩票", "lottery ticket")]."""
        words, start = [], 0
        for word in self._longest_words(self.fold(text)):
            written = text[start : start + len(word)]
            if self.is_word(word) and "Han" in map(script_of, written):
                words.append((written, self._meaning(word)))
            start += len(word)
        return words

    def readings(self, phrase: str) -> Iterator[list[str]]:
        yield from super().readings(phrase)
        yield list(self._longest_words(phrase))

    def _longest_words(self, text: str) -> Iterator[str]:
        """Divide the text into the dictionary's longest words, and characters that start none."""
        start = 0
        while start < len(text):
            ends = range(min(len(text), start + self.longest_word), start + 1, -1)
            end = next((end for end in ends if self.is_word(text[start:end])), start + 1)
            yield text[start:end]
            start = end

    def all_words(self) -> str:
        return "\n".join(self._dictionary[0])

    def _meaning(self, word: str) -> str:
        place = self._place(word)
        return "" if place is None else self._dictionary[1][place].decode()

    def _place(self, word: str) -> int | None:
        words = self._dictionary[0]
        place = bisect_left(words, word)
        return place if place < len(words) and words[place] == word else None

    @cached_property
    def _dictionary(self) -> tuple[list[str], list[bytes]]:
        """The sorted words in Simplified characters, and a sense of each. A dict loads slower."""
        content = (DATA / "zh-meanings.txt").read_bytes()
        _credit, words, meanings = content.split(b"\n", 2)
        return words.decode().split("\t"), meanings.split(b"\t")

    @cached_property
    def _simplified(self) -> dict[int, int]:
        _credit, old, new = (DATA / "zh-simplified.txt").read_text(encoding="utf-8").splitlines()
        return str.maketrans(old, new)


CHINESE = Chinese()
