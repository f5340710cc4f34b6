"""A text's pieces, their history, and how they fit its words."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, pairwise

from inspector.analysis.text.tokenize import Tokenized, TokenizeRow
from inspector.core.display import MASK, display, display_text
from inspector.core.utf8 import is_continuation_byte
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count
from inspector.encoding.split import Split
from inspector.encoding.trace import History
from inspector.encoding.words import fits
from inspector.output.lines import (
    Cell,
    Line,
    Span,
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
from inspector.output.views.trace import trace_table

_SHORT_TEXT = 400


def draw(result: Tokenized, width: int) -> Iterator[Line]:
    parts = zip(result.splits, result.rows, result.traces, strict=False)
    return stacked(_tokenized(*part, result.words, width) for part in parts)


def _tokenized(
    result: Split,
    row: TokenizeRow,
    histories: list[History] | None,
    words: Sequence[str],
    width: int,
) -> Iterator[Line]:
    vocabulary = result.vocabulary
    yield title(
        vocabulary, f"{count(row['count'], 'token')}, {count(len(result.text), 'character')}"
    )
    if row["ids"]:
        yield from _pieces(result, width)
    for note in row["notes"]:
        yield from prose(note, width, "warn", first="  ")
    if "words" in row:
        yield from _words(result, row, words, width)
    if "variants" in row:
        yield []
        yield from table(
            ("  written", ">tokens", ">change", "pieces"),
            (
                (
                    f"  {v['variant']}",
                    v["count"],
                    f"{v['count'] - row['count']:+}" if v["count"] != row["count"] else "",
                    coloured(v["pieces"][:12]) + line(" …" if v["count"] > 12 else ""),
                )
                for v in row["variants"]
            ),
        )
    if histories and row["ids"]:
        yield []
        yield from trace_table(vocabulary, histories)


def _pieces(result: Split, width: int) -> Iterator[Line]:
    """Draw the pieces, and then their ids: under the pieces those would drift in many scripts."""
    vocabulary, ids, shown = result.vocabulary, result.ids, result.shown
    data = {token_id: vocabulary[token_id].data for token_id in set(ids)}

    @cache
    def together(members: tuple[int, ...]) -> str:
        if not vocabulary.masked.isdisjoint(members):
            return MASK
        return display(b"".join(map(data.__getitem__, members)))

    def groups() -> Iterator[tuple[int, tuple[int, ...]]]:
        """Yield each run of ids that makes whole characters, and where it starts."""
        inner = {i for i in data if data[i] and is_continuation_byte(data[i][0])}
        starts = (n for n, token_id in enumerate(ids) if n == 0 or token_id not in inner)
        for start, end in pairwise(chain(starts, [len(ids)])):
            yield start, tuple(ids[start:end])

    def texts() -> Iterator[Cell]:
        for place, (start, members) in enumerate(groups()):
            if len(members) == 1:
                yield piece(shown[start], place, members[0])
            else:
                yield line(piece(together(members), place, members[0]), dim(f"×{len(members)}"))

    def numbers() -> Iterator[Cell]:
        for place, (_, members) in enumerate(groups()):
            spans = [piece(str(token_id), place, token_id) for token_id in members]
            yield spans[0] if len(spans) == 1 else joined(spans, dim("+"))

    yield from flow(texts(), width, first=dim("  pieces  "))
    yield from flow(numbers(), width, first=dim("  ids     "))
    if len(ids) <= _SHORT_TEXT:
        broken = {together(members): members for _, members in groups() if len(members) > 1}
        yield from _fragments(vocabulary, broken, width)


def _fragments(
    vocabulary: Vocabulary, broken: dict[str, tuple[int, ...]], width: int
) -> Iterator[Line]:
    """Draw the tokens that each broken character is made of."""
    made = []
    for text, members in broken.items():
        parts = (Span(vocabulary[token_id].display, "dim", token_id) for token_id in members)
        made.append(line(text, dim(" = "), joined(parts, dim("+"))))
    if made:
        yield from flow(made, width, first=dim("  bytes   "), gap="   ")


def _words(result: Split, row: TokenizeRow, words: Sequence[str], width: int) -> Iterator[Line]:
    marks = {"straddles": ("⟨{}⟩", "bad"), "glues": ("[{}]", "warn"), None: ("{}", "")}
    marked = zip(row["pieces"], map(marks.__getitem__, fits(result, list(words))), strict=True)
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
