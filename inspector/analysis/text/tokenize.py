"""What a vocabulary makes of a text: its pieces, their history, and how they fit the words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NotRequired, TypedDict

import unicodedata2

from inspector.analysis.result import Result
from inspector.core.display import display
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.encoders import encoder_for
from inspector.encoding.split import Split, split
from inspector.encoding.trace import Course, How, agrees, trace
from inspector.encoding.words import Segmentation, fits, own_segmentation, segment


class Step(TypedDict):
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
    steps: NotRequired[list[Step]]
    trace_ids: NotRequired[list[int]]
    segmenter: NotRequired[str]
    words: NotRequired[list[str]]
    straddles: NotRequired[list[str]]
    glues: NotRequired[list[str]]
    variants: NotRequired[list[Variant]]


def tokenize(
    vocabulary: Vocabulary,
    text: str,
    *,
    trace: bool = False,
    words: bool = False,
    segmented: str | None = None,
    variants: bool = False,
) -> TokenizeRow:
    """The ids of a text, with no BOS or EOS. `segmented` is the text with its words set apart."""
    return tokenize_row(
        split(vocabulary, text), trace, segmentation(text, words, segmented), variants
    )


def segmentation(text: str, words: bool, segmented: str | None) -> Segmentation | None:
    if segmented is not None:
        return own_segmentation(text, segmented)
    return segment(text) if words else None


def tokenize_row(
    result: Split, traced: bool, words: Segmentation | None, variants: bool
) -> TokenizeRow:
    vocabulary = result.vocabulary
    row: TokenizeRow = {
        "vocab": vocabulary.name,
        "ids": result.ids,
        "pieces": _pieces(vocabulary, result.ids),
        "count": len(result.ids),
        "notes": result.notes(),
    }
    if traced:
        courses = trace(result)
        row["steps"] = [
            step for n, course in enumerate(courses) for step in _steps(vocabulary, n, course)
        ]
        row["trace_ids"] = [token_id for course in courses for token_id in course.ids]
        if not agrees(result, courses):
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


def _pieces(vocabulary: Vocabulary, ids: list[int]) -> list[str]:
    shown = {token_id: vocabulary[token_id].display for token_id in set(ids)}
    return [shown[token_id] for token_id in ids]


def _steps(vocabulary: Vocabulary, number: int, course: Course) -> list[Step]:
    steps: list[Step] = []
    for move in course.moves:
        token = vocabulary[move.id]
        sides = move.seam is not None and not vocabulary.masked.intersection(course.ids)
        steps.append(
            {
                "pretoken": number,
                "how": move.how,
                "id": move.id,
                "piece": token.display,
                "left": display(course.data[move.start : move.seam]) if sides else None,
                "right": display(course.data[move.seam : move.end]) if sides else None,
                "rank": move.rank,
                "score": move.score,
            }
        )
    return steps


def _variants(vocabulary: Vocabulary, text: str) -> list[Variant]:
    """The text as typed, and each way of writing it that differs from that."""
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
    encode = encoder_for(vocabulary).encode
    encoded = {name: encode(written) for name, written in forms.items() if names[written] == name}
    return [
        {"variant": name, "count": len(ids), "pieces": _pieces(vocabulary, ids)}
        for name, ids in encoded.items()
    ]


@dataclass(frozen=True, kw_only=True)
class Tokenized(Result[TokenizeRow]):
    splits: Sequence[Split]

    @property
    def fields(self) -> list[str]:
        """Only those that the options asked for."""
        return [name for name in super().fields if name in self.rows[0]]


def run(
    vocabularies: Sequence[Vocabulary],
    text: str,
    *,
    traced: bool = False,
    words: Segmentation | None = None,
    variants: bool = False,
) -> Tokenized:
    splits = [split(vocabulary, text) for vocabulary in vocabularies]
    return Tokenized(
        vocabularies=vocabularies,
        row_type=TokenizeRow,
        rows=[tokenize_row(result, traced, words, variants) for result in splits],
        view="tokenize",
        splits=splits,
    )
