"""A text's pieces, their history, and how they fit its words."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from inspector.analysis.look.decode import whole_groups
from inspector.analysis.text.tokenize import Tokenized, TokenizeRow
from inspector.core.display import display, display_text
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count
from inspector.encoding.split import Split
from inspector.encoding.trace import Course, Move, trace
from inspector.encoding.words import fits
from inspector.output.lines import (
    Cell,
    Line,
    Span,
    bold,
    dim,
    flow,
    joined,
    line,
    prose,
    stacked,
    table,
)
from inspector.output.views.tokens import (
    coloured,
    piece,
    title,
)

_LONGEST_STATE = 48
_SHORT_TEXT = 400


def draw(result: Tokenized, width: int) -> Iterator[Line]:
    pairs = zip(result.splits, result.rows, strict=False)
    return stacked(tokenized(split, row, width) for split, row in pairs)


def tokenized(result: Split, row: TokenizeRow, width: int) -> Iterator[Line]:
    vocabulary = result.vocabulary
    yield title(
        vocabulary, f"{count(row['count'], 'token')}, {count(len(result.text), 'character')}"
    )
    if row["ids"]:
        yield from _pieces(vocabulary, row["ids"], width)
    for note in row["notes"]:
        yield from prose(note, width, "warn", first="  ")
    if "words" in row:
        yield from _words(result, row, width)
    if "variants" in row:
        yield []
        yield from table(
            ("  written", ">tokens", ">change", "pieces"),
            (
                (
                    f"  {v['variant']}",
                    v["count"],
                    f"{v['count'] - row['count']:+}" if v["count"] != row["count"] else "",
                    coloured(v["pieces"][:12]) + line(" …" * (v["count"] > 12)),
                )
                for v in row["variants"]
            ),
        )
    if "steps" in row and row["ids"]:
        yield []
        yield from _trace(result)


def _pieces(vocabulary: Vocabulary, ids: list[int], width: int) -> Iterator[Line]:
    """Ids follow as a list of their own: under the pieces they would drift in many scripts."""
    tokens = [vocabulary[token_id] for token_id in ids]
    shown, numbers, broken = [], [], {}
    for place, group in enumerate(whole_groups([token.data for token in tokens])):
        members = [tokens[n] for n in group]
        text, whole = members[0].display, b"".join(token.data for token in members)
        if len(members) > 1:
            text = display(whole) if not any(t.masked for t in members) else text
            broken[text] = members
        shown.append(
            line(piece(text, place, members[0].id), dim(f"×{len(members)}" * (len(members) > 1)))
        )
        numbers.append(
            joined((piece(str(token.id), place, token.id) for token in members), dim("+"))
        )
    yield from flow(shown, width, first=dim("  pieces  "))
    yield from flow(numbers, width, first=dim("  ids     "))
    if broken and len(ids) <= _SHORT_TEXT:
        made = (
            line(
                text, dim(" = "), joined((Span(t.display, "dim", t.id) for t in members), dim("+"))
            )
            for text, members in broken.items()
        )
        yield from flow(made, width, first=dim("  bytes   "), gap="   ")


def _words(result: Split, row: TokenizeRow, width: int) -> Iterator[Line]:
    marks = {"straddles": ("⟨{}⟩", "bad"), "glues": ("[{}]", "warn"), None: ("{}", "")}
    marked = zip(row["pieces"], map(marks.__getitem__, fits(result, row["words"])), strict=True)
    yield []
    yield from flow(map(display_text, row["words"]), width, first=dim("  words   "))
    yield from flow(
        (Span(form.format(p), role) for p, (form, role) in marked), width, first=dim("  tokens  ")
    )
    legend = (
        f"Words by {row['segmenter']}. Tokens that ⟨straddle⟩ a boundary and cut a word: "
        f"{len(row['straddles'])}. Tokens that [glue] whole words: {len(row['glues'])}."
    )
    yield from prose(legend, width, "dim", first="  ")


def _trace(result: Split) -> Iterator[Line]:
    vocabulary = result.vocabulary
    measure = {"BPE": "rank", "Unigram": "score"}.get(vocabulary.model, "")
    rows: list[Sequence[Cell]] = []
    for course in {course.data: course for course in trace(result)}.values():
        if vocabulary.masked.intersection(course.ids):
            continue
        rows.append(("", "", bold(display(course.data))))
        cuts = _first_cuts(vocabulary, course)
        for move in course.moves:
            figure = move.rank if move.score is None else f"{move.score:.2f}"
            rows.append(
                (
                    "" if figure is None else figure,
                    move.id,
                    line("  ", _move(vocabulary, course, move, cuts)),
                )
            )
        if len(scores := [m.score for m in course.moves if m.score is not None]) > 1:
            rows.append((f"{sum(scores):.2f}", "", dim("  in all: no other split scores higher")))
    return table((f">  {measure}", ">id", "how each pre-token becomes its tokens"), rows)


def _first_cuts(vocabulary: Vocabulary, course: Course) -> set[int]:
    starts = (n for n, byte in enumerate(course.data) if vocabulary.byte_level or byte >> 6 != 2)
    return {*starts, len(course.data)}


def _move(vocabulary: Vocabulary, course: Course, move: Move, cuts: set[int]) -> Line:
    """A merge shows the whole of a short pre-token, and takes its seam out of `cuts`."""
    data, made = course.data, Span(vocabulary[move.id].display, "accent", move.id)
    if move.seam is None:
        remarks = {
            "whole": "is a token as it stands, so merging is skipped",
            "added": "is an added token",
            "unknown": f"stands for {display(data[move.start : move.end])}",
            "longest-match": f"is the longest match for {display(data[move.start :])}",
        }
        return line(made, " ", dim(remarks.get(move.how, "")))
    cuts.discard(move.seam)
    left, right = display(data[move.start : move.seam]), display(data[move.seam : move.end])
    merge = line(Span(left, "accent", move.id), Span("+", "seam"), Span(right, "accent", move.id))
    if len(display(data)) > _LONGEST_STATE // 2 or not data.isascii():
        return line(merge, dim(" → "), made)
    return joined(
        merge if a == move.start else dim(display(data[a:b])) for a, b in pairwise(sorted(cuts))
    )
