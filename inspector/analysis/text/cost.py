"""What texts cost in tokens, and how much more than the first of them."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from inspector.analysis.result import Result
from inspector.analysis.text.guesses import guess_warnings
from inspector.core.arguments import check_vocabulary
from inspector.core.errors import InspectorError
from inspector.core.progress import Progress, Task, silent
from inspector.core.scripts import script_of
from inspector.core.textfile import read_blocks
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.counting import TokenCounter
from inspector.encoding.encoders import check_text, encoder_for
from inspector.encoding.languages import CAVEAT, LANGUAGES, parallel_text, parse_language
from inspector.encoding.words import UNSPACED

BASELINE = "bytes"

_ASCII = bytes(range(128))


class CostRow(TypedDict):
    vocab: str
    source: str
    language: str | None
    tokens: int
    premium: float | None
    attention: float | None
    chars: int
    bytes: int
    chars_per_token: float | None
    bytes_per_token: float | None
    tokens_per_word: float | None
    fragment_share: float | None
    unknown: int
    fits: bool | None
    room: int | None
    price: float | None


@dataclass
class _Measured:
    """One text. A word is what white space sets apart, so an unspaced script has none."""

    source: str
    language: str | None
    chars: int = 0
    size: int = 0
    words: int = 0
    unspaced: bool = False
    in_word: bool = False
    beyond_ascii: int = 0

    def add(self, block: str) -> None:
        data = block.encode()
        if not self.chars:
            letters = [char for char in block[:5000] if char.isalpha()]
            self.unspaced = 3 * sum(script_of(char) in UNSPACED for char in letters) > len(letters)
        self.words += len(block.split()) - (self.in_word and not block[0].isspace())
        self.in_word = not block[-1].isspace()
        self.chars += len(block)
        self.size += len(data)
        self.beyond_ascii += len(data.translate(None, _ASCII))


@dataclass(frozen=True)
class _Count:
    tokens: int
    fragments: int
    unknown: int = 0


def cost(
    vocabularies: Vocabulary | Sequence[Vocabulary],
    files: Iterable[str | os.PathLike[str]] = (),
    *,
    languages: Iterable[str] = (),
    texts: Mapping[str, str] | None = None,
    baseline: bool = True,
    context: int | None = None,
    reserve: int = 0,
    price: float | None = None,
    encoding: str | None = None,
    keep_line_ends: bool = False,
    progress: Progress = silent,
) -> list[CostRow]:
    """A row for each vocabulary and text, and then those of the raw-bytes baseline.

    The files come first, then the named `texts`, then the built-in sentences of `languages`; with
    none of them, those of every language. The first is the reference for `premium`. `price` is for
    a million tokens.
    """
    vocabularies = [vocabularies] if isinstance(vocabularies, Vocabulary) else list(vocabularies)
    for vocabulary in vocabularies:
        check_vocabulary(vocabulary)
    if texts is not None and not (
        isinstance(texts, Mapping) and all(isinstance(own, str) for own in texts.values())
    ):
        raise InspectorError("`texts` is no dict of strings. Give it as {'de': 'Guten Tag'}.")
    if reserve and (context is None or reserve > context):
        raise InspectorError(
            "The reserve is a part of the context. Give a --context that holds it."
        )
    asked = languages.split(",") if isinstance(languages, str) else languages
    codes = list(map(parse_language, asked))
    sources: list[tuple[_Measured, Iterable[str]]] = []
    for file in [files] if isinstance(files, str | os.PathLike) else files:
        blocks = read_blocks(Path(file), encoding, keep_line_ends=keep_line_ends)
        sources.append((_Measured(os.fspath(file), None), blocks))
    for name, own in (texts or {}).items():
        check_text(own)
        sources.append((_Measured(name, None), filter(None, [own])))
    for code in codes or (() if sources else LANGUAGES):
        sources.append((_Measured(code, LANGUAGES[code]), [parallel_text(code)]))
    counts = [_count(vocabularies, text, blocks, progress) for text, blocks in sources]
    room = None if context is None else context - reserve
    names = [vocabulary.name for vocabulary in vocabularies] + [BASELINE] * baseline
    return [
        _row(name, text, count[place], counts[0][place].tokens, room, price)
        for place, name in enumerate(names)
        for (text, _), count in zip(sources, counts, strict=True)
    ]


def _count(
    vocabularies: Sequence[Vocabulary], text: _Measured, blocks: Iterable[str], progress: Progress
) -> list[_Count]:
    counters = [TokenCounter(encoder_for(vocabulary).encode) for vocabulary in vocabularies]
    for block in blocks:
        text.add(block)
        for counter in counters:
            counter.add(block)
        progress(Task(f"Counting {text.source}", in_bytes=True), text.size, None)
    counts = [
        _Count(
            counter.counts.total(),
            sum(n for i, n in counter.counts.items() if vocabulary[i].kind == "fragment"),
            sum(n for i, n in counter.counts.items() if i == encoder_for(vocabulary).unknown),
        )
        for vocabulary, counter in zip(vocabularies, counters, strict=True)
    ]
    return [*counts, _Count(text.size, text.beyond_ascii)]


def _row(
    name: str, text: _Measured, count: _Count, reference: int, room: int | None, price: float | None
) -> CostRow:
    tokens = count.tokens
    premium = _ratio(tokens, reference)
    return {
        "vocab": name,
        "source": text.source,
        "language": text.language,
        "tokens": tokens,
        "premium": premium,
        "attention": None if premium is None else premium**2,
        "chars": text.chars,
        "bytes": text.size,
        "chars_per_token": _ratio(text.chars, tokens),
        "bytes_per_token": _ratio(text.size, tokens),
        "tokens_per_word": None if text.unspaced else _ratio(tokens, text.words),
        "fragment_share": _ratio(count.fragments, tokens),
        "unknown": count.unknown,
        "fits": None if room is None else tokens <= room,
        "room": None if room is None else room - tokens,
        "price": None if price is None else tokens * price / 1e6,
    }


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def result_of(vocabularies: Sequence[Vocabulary], rows: Sequence[CostRow]) -> Result[CostRow]:
    return Result(
        vocabularies=vocabularies,
        row_type=CostRow,
        rows=rows,
        view="cost",
        notes=[CAVEAT] if any(row["language"] for row in rows) else [],
        warnings=guess_warnings(vocabularies),
    )


def overview(vocabulary: Vocabulary, audit: object, progress: Progress) -> Result[CostRow]:
    return result_of([vocabulary], cost(vocabulary, baseline=False, progress=progress))
