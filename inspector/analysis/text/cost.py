"""What texts cost in tokens, and how much more than the first of them."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from inspector.analysis.result import Result, guess_warnings, rows_of
from inspector.analysis.steps import Step, step
from inspector.analysis.text.cheapest import Cost
from inspector.analysis.text.measure import Count, Text, count_tokens
from inspector.core import wording
from inspector.core.arguments import check_vocabulary
from inspector.core.errors import InspectorError
from inspector.core.files import AnyPath
from inspector.core.progress import Progress, silent
from inspector.core.vocabulary import Vocabulary
from inspector.corpus import reader
from inspector.corpus.files import CorpusPath, files_of, find_sources, text_size
from inspector.encoding.dropped import describe
from inspector.encoding.encoders import check_text
from inspector.languages.names import parse_language
from inspector.languages.parallel import CAVEAT, LANGUAGES, parallel_text

BASELINE = "bytes"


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
    dropped: int


@dataclass(frozen=True, kw_only=True)
class Costs(Result[CostRow]):
    by_text: Sequence[tuple[str, Sequence[Cost]]]
    """Each text's name, and its cost in each vocabulary."""


class Budget(NamedTuple):
    context: int | None = None
    reserve: int = 0
    price: float | None = None
    """Of a million tokens."""

    def check(self) -> None:
        if self.reserve and (self.context is None or self.reserve > self.context):
            raise InspectorError(
                "--reserve keeps part of --context free. Give a --context at least as large."
            )
        price = self.price
        if price is not None and not (isinstance(price, int | float) and 0 <= price < math.inf):
            raise InspectorError(
                f"{price!r} is not a price. Give --price a number of 0 or more, such as 2.5."
            )


def cost(
    vocabularies: Vocabulary | Sequence[Vocabulary],
    files: AnyPath | Iterable[AnyPath] = (),
    *,
    languages: Iterable[str] = (),
    texts: Mapping[str, str] | None = None,
    baseline: bool = True,
    context: int | None = None,
    reserve: int = 0,
    price: float | None = None,
    field: str | None = None,
    encoding: str | None = None,
    keep_line_ends: bool = False,
    progress: Progress = silent,
) -> list[CostRow]:
    """Return a row for each vocabulary and text, and then those of the raw-bytes baseline.

    The files come first, then the named `texts`, then the built-in sentences of `languages`; with
    none of them, those of every language. The first is the reference for `premium`. A folder or a
    glob is one text. `field` is the field or column that holds the text. `price` is for a
    million tokens.
    """
    vocabularies = [vocabularies] if isinstance(vocabularies, Vocabulary) else list(vocabularies)
    for vocabulary in vocabularies:
        check_vocabulary(vocabulary)
    if texts is not None and not (
        isinstance(texts, Mapping) and all(isinstance(own, str) for own in texts.values())
    ):
        raise InspectorError("`texts` must be a dict of strings, such as {'de': 'Guten Tag'}.")
    sources = find_sources(files, field=field, encoding=encoding)
    chosen = file_texts(sources, field, encoding, keep_line_ends)
    for name, own in (texts or {}).items():
        check_text(own)
        chosen.append(Text(name, [[own]], expected_size=len(own)))
    chosen += built_in_texts(languages.split(",") if isinstance(languages, str) else languages)
    budget = Budget(context, reserve, price)
    notices = reader.notices(files_of(sources), field)
    return rows_of(run(vocabularies, chosen, budget, progress, baseline=baseline, notices=notices))


def file_texts(
    sources: Iterable[CorpusPath], field: str | None, encoding: str | None, keep_line_ends: bool
) -> list[Text]:
    return [
        Text(
            source.name,
            reader.texts(source.files, field, encoding, keep_line_ends=keep_line_ends),
            expected_size=text_size(source.files),
        )
        for source in sources
    ]


def built_in_texts(languages: Iterable[str]) -> list[Text]:
    codes = [parse_language(name) for name in languages if name.strip()]
    return [Text(code, [[parallel_text(code)]], LANGUAGES[code]) for code in codes]


def run(
    vocabularies: Sequence[Vocabulary],
    texts: Sequence[Text],
    budget: Budget,
    progress: Progress,
    *,
    baseline: bool = True,
    notices: Sequence[str] = (),
) -> Costs:
    """With no texts, count the built-in sentences of every language.

    `notices` say how the texts' files are read.
    """
    budget.check()
    texts = texts or built_in_texts(LANGUAGES)
    size = sum(text.expected_size for text in texts)
    by_text = [count_tokens(vocabularies, text, size, progress) for text in texts]
    names = [vocabulary.name for vocabulary in vocabularies] + ([BASELINE] if baseline else [])
    rows, warnings = [], [*notices, *guess_warnings(vocabularies)]
    for name, counts in zip(names, zip(*by_text, strict=True), strict=False):
        pairs = list(zip(texts, counts, strict=True))
        rows += [_row(name, text, count, counts[0].tokens, budget) for text, count in pairs]
        if cheaper := [text.language or text.source for text, count in pairs if count.dropped]:
            causes = " ".join(describe(sum((count.dropped for count in counts), Counter())))
            warnings.append(
                f"{name}: {causes} The dropped text costs nothing, "
                f"so these look too cheap: {wording.some(cheaper)}."
            )
    notes = [CAVEAT] if any(text.language for text in texts) else []
    notes += dict.fromkeys(note for counts in by_text for count in counts for note in count.notes)
    return Costs(
        vocabularies=vocabularies,
        row_type=CostRow,
        rows=rows,
        limit=0,
        view="cost",
        notes=notes,
        next_step=_next_step(vocabularies, texts, rows),
        warnings=warnings,
        by_text=[
            (text.language or text.source, [count.cost for count in counts[: len(vocabularies)]])
            for text, counts in zip(texts, by_text, strict=True)
        ],
    )


def _next_step(
    vocabularies: Sequence[Vocabulary], texts: Sequence[Text], rows: Sequence[CostRow]
) -> Step:
    codes = [text.source for text in texts if text.language]
    if len(vocabularies) != 1:
        chosen = ",".join(codes) if 0 < len(codes) < len(LANGUAGES) else "LANGUAGES"
        if len(codes) < len(texts):  # `compare` leads here, so don't lead back to it
            options = ["--language", chosen, "-o", "choice.html"]
            return step("put cost and spam on one page", "report", *options, *vocabularies)
        return step("weigh cost against spam", "compare", "--language", chosen, *vocabularies)
    (vocabulary,) = vocabularies
    can_extend = vocabulary.model == "BPE" and not vocabulary.source.by_name
    if can_extend and _has_costly_language(rows[: len(texts)]):
        options = ["--tokens", "500", "--save", "DIR/"]
        return step("make a language cheaper", "extend", "TEXT", *options, vocabulary)
    if codes:
        return step("measure your own text", "cost", "FILE", vocabulary)
    return step("compare it with another", "cost", "FILE", vocabulary, "-v", "OTHER")


def _has_costly_language(rows: Sequence[CostRow]) -> bool:
    """Whether one of the built-in texts costs twice as much as the English one."""
    tokens = {row["language"]: row["tokens"] for row in rows if row["language"]}
    english = tokens.get(LANGUAGES["en"])
    return english is not None and max(tokens.values()) >= 2 * english


def overview(vocabulary: Vocabulary, audit: object, progress: Progress) -> Costs:
    return run([vocabulary], [], Budget(), progress, baseline=False)


def _row(name: str, text: Text, count: Count, reference: int, budget: Budget) -> CostRow:
    tokens = count.tokens
    premium = wording.ratio(tokens, reference)
    room = None if budget.context is None else budget.context - budget.reserve - tokens
    return {
        "vocab": name,
        "source": text.source,
        "language": text.language,
        "tokens": tokens,
        "premium": premium,
        "attention": None if premium is None else premium**2,
        "chars": text.chars,
        "bytes": text.size,
        "chars_per_token": wording.ratio(text.chars, tokens),
        "bytes_per_token": wording.ratio(text.size, tokens),
        "tokens_per_word": None if text.unspaced else wording.ratio(tokens, text.words),
        "fragment_share": wording.ratio(count.fragments, tokens),
        "unknown": count.unknown,
        "fits": None if room is None else room >= 0,
        "room": room,
        "price": None if budget.price is None else tokens * budget.price / 1e6,
        "dropped": count.dropped.total(),
    }
