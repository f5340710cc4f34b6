"""Texts for finding out whether two tokenizers act alike."""

from collections.abc import Iterable

from inspector.core.vocabulary import Vocabulary
from inspector.languages.parallel import LANGUAGES, parallel_text

HARD_TEXTS = (
    "1234567890 3.14159 1,000,000 ٣٤٥٦ Ⅻ ½ x²",
    "I'm sure they'LL say DON'T, and it's O'Brien’s.",
    "camelCaseName HTTPServer snake_case kebab-case a/b//c",
    "def f(x):\n\tif x:\n        return {'a': [1, 2]}  # why?\r\n\r\n",
    "  two spaces first, and three last   ",
    "one \n  two\t\n\n\n three\u00a0\u3000\u2028\x0b\x0c\x85 four \n",
    "e\u0301 \u00e9 \u212b ﬁ Ｆｕｌｌ ｶﾞ İ ß ǅ \u1100\u1161",
    "👩‍👩‍👧 🇯🇵 \ufffd \u200b\ufeff\u00ad \x00\x1b[0m \U00020000",
    "中文abc123かな、한글!!!???... ▁ Ġ ## <0x41>",
    *(f"a{' ' * length}b" for length in (2, 3, 5, 17, 40)),
)
"""They hold what patterns and normalizers disagree on: digits, case, spaces and marks."""

_TOKENS_PER_TEXT = 200


def sentences() -> list[str]:
    """Return the built-in text of each language, and then each of its sentences alone."""
    texts = [parallel_text(code) for code in LANGUAGES]
    return texts + [line for text in texts for line in text.splitlines()]


def characters() -> list[str]:
    """Return texts that hold every character up to U+FFFF, each between two letters."""
    codes = [*range(0xD800), *range(0xE000, 0x10000)]
    return ["a".join(map(chr, codes[n : n + 256])) for n in range(0, len(codes), 256)]


def token_texts(vocabulary: Vocabulary, indexes: Iterable[int]) -> list[str]:
    """Return texts that hold these tokens, both on lines of their own and run together."""
    words = list(filter(None, map(vocabulary.texts.__getitem__, indexes)))
    batches = [words[n : n + _TOKENS_PER_TEXT] for n in range(0, len(words), _TOKENS_PER_TEXT)]
    return [separator.join(batch) for batch in batches for separator in ("\n", "")]
