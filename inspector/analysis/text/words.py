"""How well the tokens of a text follow its words, with punctuation left out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from inspector.analysis.result import Column, Result, guess_warnings, rows_of
from inspector.analysis.steps import again
from inspector.analysis.text.word_scores import Passage, WordScore, own_passages, passages
from inspector.core import wording
from inspector.core.arguments import check_vocabulary
from inspector.core.errors import InspectorError
from inspector.core.files import AnyPath
from inspector.core.progress import Progress, Task, silent
from inspector.core.textfile import read_blocks
from inspector.core.vocabulary import TokenRow, Vocabulary
from inspector.corpus import reader
from inspector.corpus.files import CorpusPath, files_of, find_sources
from inspector.encoding.dropped import describe


class WordsRow(TypedDict):
    vocab: str
    tokens: int
    words: int
    precision: float | None
    recall: float | None
    f1: float | None
    straddles: int
    glues: int
    split: int
    whole: int
    dropped: int
    segmenter: str


class StraddlerRow(TokenRow):
    vocab: str
    count: int
    example: str


class Passages(NamedTuple):
    passages: Iterator[Passage]
    notices: Sequence[str]
    """How their files are read."""


_COLUMNS = (
    Column("vocab", "vocabulary"),
    Column("tokens", "count"),
    Column("precision", "share"),
    Column("recall", "share"),
    Column("f1", "share", "F1"),
    *(Column(role, "count") for role in ("straddles", "glues", "split")),
)
_LEGEND = (
    "precision: the share of token boundaries that are word boundaries. recall: the share of word "
    "boundaries that are token boundaries. A token straddles if it crosses a boundary and cuts a "
    "word, glues if it joins whole words, and is split if it is part of one word."
)


def words(
    vocabularies: Vocabulary | Sequence[Vocabulary],
    paths: AnyPath | Iterable[AnyPath],
    *,
    tokens: bool = False,
    segmented: AnyPath | None = None,
    field: str = "text",
    encoding: str | None = None,
    progress: Progress = silent,
) -> list[WordsRow] | list[StraddlerRow]:
    """Return a row for each vocabulary, or with `tokens` one for each token that straddles words.

    `segmented` is a file with the same text, and spaces, `|` or `/` between its words.
    """
    vocabularies = [vocabularies] if isinstance(vocabularies, Vocabulary) else list(vocabularies)
    for vocabulary in vocabularies:
        check_vocabulary(vocabulary)
    sources = find_sources(paths, field=None if field == "text" else field, encoding=encoding)
    text = read(sources, field, encoding, Path(segmented) if segmented else None)
    return rows_of(run(vocabularies, text, tokens, progress))


def read(
    sources: Sequence[CorpusPath], field: str, encoding: str | None, segmented: Path | None
) -> Passages:
    files = files_of(sources)
    documents, notices = reader.texts(files, field, encoding), reader.notices(files, field)
    if segmented is None:
        return Passages(chain.from_iterable(map(passages, documents)), notices)
    return Passages(own_passages(documents, read_blocks(segmented, encoding)), notices)


def run(
    vocabularies: Sequence[Vocabulary], text: Passages, tokens: bool, progress: Progress
) -> Result[Any]:
    scores = _scores(vocabularies, text.passages, progress)
    result: Result[Any] = _straddlers(scores) if tokens else _summary(scores)
    return replace(result, warnings=[*text.notices, *result.warnings])


def _scores(
    vocabularies: Sequence[Vocabulary], text: Iterable[Passage], progress: Progress
) -> list[WordScore]:
    scores, size = list(map(WordScore, vocabularies)), 0
    for passage in text:
        for one in scores:
            one.add(passage)
        size += len(passage.text.encode())
        progress(Task("Comparing tokens with words", in_bytes=True), size, None)
    if not any(one.words or one.unaligned or one.dropped for one in scores):
        raise InspectorError("The text has no words. Check the path, and --field.")
    return scores


def _summary(scores: Sequence[WordScore]) -> Result[WordsRow]:
    rows = list(map(_row, scores))
    total = wording.count(max(row["words"] for row in rows), "word")
    straddlers = again("list the tokens that straddle most often", "--tokens")
    return Result(
        vocabularies=[one.vocabulary for one in scores],
        row_type=WordsRow,
        rows=rows,
        columns=_COLUMNS,
        summary=f"{total}, by {rows[0]['segmenter']}. Punctuation is left out.",
        legend=[_LEGEND],
        next_step=straddlers if any(row["straddles"] for row in rows) else None,
        warnings=_warnings(scores),
        noun="vocabularies",
    )


def _straddlers(scores: Sequence[WordScore]) -> Result[StraddlerRow]:
    rows: list[StraddlerRow] = [
        {
            **one.vocabulary[token_id].row(),
            "vocab": one.vocabulary.name,
            "count": count,
            "example": one.example(token_id),
        }
        for one in scores
        for token_id, count in sorted(one.straddlers.items())
    ]
    rows.sort(key=lambda row: -row["count"])
    which = [Column("vocab", "vocabulary")] if len(scores) > 1 else []
    found = wording.count(len(rows), "token straddles", "tokens straddle")
    return Result(
        vocabularies=[one.vocabulary for one in scores],
        row_type=StraddlerRow,
        rows=rows,
        rows_are="tokens" if len(scores) == 1 else None,
        columns=[
            *which,
            Column("count", "count"),
            Column("id", "number"),
            Column("id", "token", "token"),
            Column("example"),
        ],
        summary=f"{found} words, by {scores[0].segmenter}.",
        legend=["In an example, spaces set the words apart, and brackets mark the token."],
        warnings=_warnings(scores),
        noun="tokens",
    )


def _row(one: WordScore) -> WordsRow:
    return {
        "vocab": one.vocabulary.name,
        "tokens": one.roles.total(),
        "words": one.words,
        "precision": wording.ratio(one.shared_bounds, one.token_bounds),
        "recall": wording.ratio(one.shared_bounds, one.word_bounds),
        "f1": wording.ratio(2 * one.shared_bounds, one.token_bounds + one.word_bounds),
        "straddles": one.roles["straddles"],
        "glues": one.roles["glues"],
        "split": one.roles["split"],
        "whole": one.roles["whole"],
        "dropped": one.dropped.total(),
        "segmenter": one.segmenter,
    }


def _warnings(scores: Sequence[WordScore]) -> list[str]:
    warnings = guess_warnings(one.vocabulary for one in scores)
    for one in scores:
        name = one.vocabulary.name
        if one.dropped:
            causes = " ".join(describe(one.dropped))
            warnings.append(f"{name}: {causes} No token stands for the dropped text.")
        if one.unknown:
            unknown = wording.count(one.unknown, "unknown token")
            warnings.append(f"{name}: Writes {unknown}, which its score takes for real ones.")
        if one.unaligned:
            lines = wording.count(one.unaligned, "line")
            warnings.append(f"{name}: Left out {lines} whose words its normalizer changes.")
    return warnings
