"""What a vocabulary makes of a text: its pieces, their history, and how they fit the words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NotRequired, TypedDict

import unicodedata2

from inspector.analysis.result import Result, guess_warnings, rows_of, warn
from inspector.analysis.steps import again
from inspector.core.display import MASK, display
from inspector.core.errors import InspectorError
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.encoders import check_text, encoder_for
from inspector.encoding.notes import notes
from inspector.encoding.split import Split, split
from inspector.encoding.trace import History, How, trace
from inspector.encoding.words import Segmentation, fits, own_segmentation, segment

MAX_BYTES = 32 * 2**20


class TraceStep(TypedDict):
    pretoken: int
    how: How
    id: int
    piece: str
    left: str | None
    right: str | None
    rank: int | None
    score: float | None


class Variant(TypedDict):
    variant: str
    count: int
    pieces: list[str]


class TokenizeRow(TypedDict):
    vocab: str
    ids: list[int]
    pieces: list[str]
    count: int
    notes: list[str]
    steps: NotRequired[list[TraceStep]]
    trace_ids: NotRequired[list[int]]
    segmenter: NotRequired[str]
    words: NotRequired[list[str]]
    straddles: NotRequired[list[str]]
    glues: NotRequired[list[str]]
    variants: NotRequired[list[Variant]]


@dataclass(frozen=True, kw_only=True)
class Tokenized(Result[TokenizeRow]):
    splits: Sequence[Split]
    traces: Sequence[list[History] | None]
    words: Sequence[str]

    @property
    def fields(self) -> list[str]:
        """Only those that the options asked for."""
        return [name for name in super().fields if name in self.rows[0]]


def tokenize(
    vocabulary: Vocabulary,
    text: str,
    *,
    trace: bool = False,
    words: bool = False,
    segmented: str | None = None,
    variants: bool = False,
) -> TokenizeRow:
    """Return a text's ids, with no BOS or EOS. `segmented` is the text with its words set apart."""
    segments = segmentation(text, words, segmented)
    warn(guess_warnings([vocabulary]))  # the other front ends show these among the row's notes
    return rows_of(run([vocabulary], text, traced=trace, words=segments, variants=variants))[0]


def run(
    vocabularies: Sequence[Vocabulary],
    text: str,
    *,
    traced: bool = False,
    words: Segmentation | None = None,
    variants: bool = False,
) -> Tokenized:
    _check_text(text)
    splits = [split(vocabulary, text) for vocabulary in vocabularies]
    traces = [trace(result) if traced else None for result in splits]
    pairs = zip(splits, traces, strict=True)
    rows = [_row(result, histories, words, variants) for result, histories in pairs]
    return Tokenized(
        vocabularies=vocabularies,
        row_type=TokenizeRow,
        rows=rows,
        rows_are="texts" if len(rows) == 1 else None,
        limit=0,
        asides=[f"{row['vocab']}: {note}" for row in rows for note in row["notes"]],
        view="tokenize",
        next_step=None if traced else again("see why it splits so", "--trace"),
        splits=splits,
        traces=traces,
        words=words.words if words else (),
    )


def segmentation(text: str, words: bool, segmented: str | None) -> Segmentation | None:
    if not words and segmented is None:
        return None
    _check_text(text)
    return segment(text) if segmented is None else own_segmentation(text, segmented)


def check_size(size: int) -> None:
    """Refuse a text of more than `MAX_BYTES` in UTF-8."""
    if size > MAX_BYTES:
        raise InspectorError(
            f"The text is over the limit of {MAX_BYTES >> 20} MB for tokenize, which lists every "
            "token. `inspector cost` counts the tokens of a text of any size."
        )


def _check_text(text: str) -> None:
    check_size(len(text))
    check_text(text)
    check_size(len(text.encode()))


def _row(
    result: Split, histories: list[History] | None, words: Segmentation | None, variants: bool
) -> TokenizeRow:
    vocabulary = result.vocabulary
    row: TokenizeRow = {
        "vocab": vocabulary.name,
        "ids": result.ids,
        "pieces": result.shown,
        "count": len(result.ids),
        "notes": notes(result),
    }
    if histories is not None:
        numbered = enumerate(histories)
        row["steps"] = [step for n, history in numbered for step in _steps(vocabulary, n, history)]
        row["trace_ids"] = [token_id for history in histories for token_id in history.ids]
        if row["trace_ids"] != result.ids:
            library = encoder_for(vocabulary).library
            row["notes"].append(f"The trace ends in other ids than {library}'s, which are right.")
    if words:
        marked = list(zip(row["pieces"], fits(result, words.words), strict=True))
        row["segmenter"], row["words"] = words.segmenter, words.words
        row["straddles"] = [piece for piece, fit in marked if fit == "straddles"]
        row["glues"] = [piece for piece, fit in marked if fit == "glues"]
    if variants:
        row["variants"] = _variants(vocabulary, result.text)
    return row


def _steps(vocabulary: Vocabulary, number: int, history: History) -> list[TraceStep]:
    steps: list[TraceStep] = []
    masked = not vocabulary.masked.isdisjoint(history.ids)
    for move in history.moves:
        sides = move.joint is not None and not masked
        steps.append(
            {
                "pretoken": number,
                "how": move.how,
                "id": move.id,
                "piece": MASK if masked else vocabulary[move.id].display,
                "left": display(history.data[move.start : move.joint]) if sides else None,
                "right": display(history.data[move.joint : move.end]) if sides else None,
                "rank": move.rank,
                "score": move.score,
            }
        )
    return steps


def _variants(vocabulary: Vocabulary, text: str) -> list[Variant]:
    """Tokenize the text as typed, and each way of writing it that differs from that."""
    spaced = text.startswith(" ")
    forms = {
        "as typed": text,
        "no leading space" if spaced else "leading space": text[1:] if spaced else " " + text,
        "lower case": text.lower(),
        "upper case": text.upper(),
        "title case": text.title(),
        **{form: unicodedata2.normalize(form, text) for form in ("NFC", "NFD", "NFKC", "NFKD")},
    }
    names = {written: name for name, written in reversed(forms.items())}
    distinct = (name for name, written in forms.items() if names[written] == name)
    shown = {name: split(vocabulary, forms[name]).shown for name in distinct}
    return [{"variant": name, "count": len(own), "pieces": own} for name, own in shown.items()]
