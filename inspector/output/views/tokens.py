"""Lists of tokens: the longest, a search's matches, fragments, and decoded ids."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

import regex

from inspector.core.display import display_text
from inspector.core.utf8 import SHAPES, loose, shape_of
from inspector.core.vocabulary import Token, Vocabulary
from inspector.core.wording import clipped, count
from inspector.output.lines import Cell, Line, Span, bold, dim, flow, line, prose, table

if TYPE_CHECKING:
    from inspector.analysis.look.decode import DecodeRow
    from inspector.analysis.look.fragments import FragmentFacts, FragmentRow

Row = Mapping[str, Any]


def title(vocabulary: Vocabulary, text: str) -> Line:
    return line(bold(vocabulary.name), dim(" · "), text)


def named(token: Token) -> Span:
    return Span(token.display, "", token.id)


def highlighted(token: Token, spans: Iterable[tuple[int, int]]) -> Line:
    """`spans` are offsets in the token's loose text. A mark stays with its base."""
    text, spans = loose(token.data), list(spans)
    if token.masked or not spans:
        return [named(token)]
    graphemes = groupby(
        regex.finditer(r"\X", text),
        lambda g: any(start < g.end() and g.start() < end for start, end in spans),
    )
    return line(
        "##" * token.continuation,
        *(Span(display_text("".join(g[0] for g in run)), "match" * hit) for hit, run in graphemes),
    )


def seam(token: Token) -> Line:
    """The token with its last merge marked. A seam inside a character follows the token."""
    if token.masked or (parents := token.parents) is None:
        return [named(token)]
    halves = line(named(parents[0]), Span("|", "seam"), named(parents[1]))
    if token.text is not None and (parents[0].text is None or any(p.masked for p in parents)):
        return line(named(token), "  ", dim("("), halves, dim(")"))
    return halves


def finding_label(row: Row) -> Span:
    """The category, with a question mark where it is only `possible`."""
    category = row["category"] or ""
    return Span(category + "?" * (row["level"] == "possible"), category)


def origin_note(vocabulary: Vocabulary) -> str:
    if vocabulary.merges is None:
        return f"This {vocabulary.model} vocabulary has no merges, so no ranks or parents."
    source = (
        "recovered from the ranks" if vocabulary.parents_origin == "recovered" else "as published"
    )
    return f"| marks each token's last merge, {source}."


def longest(vocabulary: Vocabulary, rows: Sequence[Row], per_script: bool) -> Iterator[Line]:
    columns: dict[str, list[Cell]] = {}
    if per_script:
        before = [None, *(row["script"] for row in rows)]
        columns["script"] = [
            bold("" if r["script"] == s else r["script"])
            for r, s in zip(rows, before, strict=False)
        ]
    columns[">length"] = [row["length"] for row in rows]
    columns[">id"] = [row["id"] for row in rows]
    if vocabulary.merges is not None:
        columns[">rank"] = [row["rank"] for row in rows]
    if rows and "category" in rows[0]:
        columns["finding"] = list(map(finding_label, rows))
    columns["token"] = [seam(vocabulary[row["id"]]) for row in rows]
    return table(list(columns), zip(*columns.values(), strict=True))


def listing(vocabulary: Vocabulary, rows: Sequence[Row]) -> Iterator[Line]:
    def cells(row: Row) -> Sequence[Cell]:
        scripts, token = "+".join(row["scripts"]), named(vocabulary[row["id"]])
        return row["id"], row["rank"], row["chars"], row["kind"], scripts, token

    return table(
        (">id", ">rank", ">chars", "kind", "scripts", "token"),
        map(cells, rows),
    )


def head_range(facts: "FragmentFacts") -> str:
    """Such as `U+0900–U+093F Devanagari`."""
    if facts["first"] is None or facts["last"] is None:
        return ""
    blocks, scripts = facts["blocks"], facts["range_scripts"]
    block = " or ".join(blocks) if len(blocks) <= 2 else count(len(blocks), "block")
    script = scripts[0] if len(scripts) == 1 else count(len(scripts), "script")
    stray = len(blocks) > 4 and len(scripts) == 1  # as the one kana among the emoji is
    where = block if not scripts or script == block or stray else f"{block}, {script}"
    return f"U+{facts['first']:04X}–U+{facts['last']:04X} {where or 'unassigned'}"


def fragments(
    vocabulary: Vocabulary, rows: Sequence["FragmentRow"], columns: int
) -> Iterator[Line]:
    shapes = Counter(shape_of(vocabulary.data[row]) for row in vocabulary.fragment_indexes)
    yield title(
        vocabulary, f"{count(shapes.total(), 'fragment')}: tokens that are not whole characters"
    )
    if not rows:
        return
    yield []
    yield from table(
        (">", "", ""), ((f"{n:,}", s, dim(SHAPES[s])) for s, n in shapes.most_common())
    )
    yield []
    cells = (
        (row["id"], row["shape"], f"{row['builds']:,}", _builder(vocabulary, row, columns - 32))
        for row in rows
    )
    heading, *body = table(
        (">id", "shape", ">builds", "token → whole tokens that it builds"), cells
    )
    indent = " " * (len(str(rows[-1]["id"])) + 2)
    yield heading
    for row, drawn in zip(rows, body, strict=True):
        yield drawn
        if start := head_range(row):
            yield from prose(f"can start {start}", columns, "dim", first=indent)


def _builder(vocabulary: Vocabulary, row: "FragmentRow", columns: int) -> Line:
    """The fragment, and as many of its examples as fit."""
    fragment, examples = named(vocabulary[row["id"]]), map(vocabulary.__getitem__, row["examples"])
    start = line(fragment, dim(" → " if row["examples"] else ""))
    return next(flow(map(named, examples), columns, first=start))


def decoded(vocabulary: Vocabulary, row: "DecodeRow") -> Iterator[Line]:
    yield title(
        vocabulary,
        f"{count(len(row['ids']), 'token')}, {count(len(row['characters']), 'character')}",
    )
    yield []
    yield line(bold(row["display"]))
    yield []
    runs: list[tuple[list[int], list[str], list[str]]] = []
    for char in row["characters"]:
        if not runs or runs[-1][0] != char["ids"] or len(char["ids"]) > 1:
            runs.append((char["ids"], [], []))
        runs[-1][1].append(char["hex"])
        runs[-1][2].append(char["display"])
    yield from table(
        ("made by", "bytes", "characters"),
        (
            (" + ".join(map(str, ids)), dim(clipped(" ".join(codes), 30)), "".join(shown))
            for ids, codes, shown in runs
        ),
    )
    if row["text"] is None:
        yield []
        yield line(
            dim(r"A \xNN is a byte that these tokens leave without the rest of its character.")
        )
