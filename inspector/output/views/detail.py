"""One token in full, for `show` and for the TUI's detail pane."""

from collections.abc import Iterable, Iterator

from inspector.analysis.look.longest import merges_note
from inspector.analysis.look.show import Shown, TokenFacts, romanised
from inspector.analysis.query.grammar import family_query
from inspector.contamination.findings import MEANINGS
from inspector.core.display import MASK, display_text
from inspector.core.utf8 import SHAPES
from inspector.core.vocabulary import Token
from inspector.core.wording import clipped, count
from inspector.languages.names import language_name
from inspector.output.lines import Cell, Line, Span, bold, dim, flow, line, prose, table
from inspector.output.views.tokens import head_range, named
from inspector.review.audit import Audit

_LABEL = 10
_MOST_LISTED = 24
_MOST_LINES = 200


def draw(result: Shown, width: int) -> Iterator[Line]:
    row = result.rows[0]
    return in_full(result.vocabulary[row["id"]], row, result.audit, width)


def in_full(
    token: Token, facts: TokenFacts, audit: Audit, columns: int, *, wait: bool = True
) -> Iterator[Line]:
    """Draw all that is known of a token. Without `wait`, don't wait for the detector."""
    yield from heading(token)
    yield from _origin(token, facts, columns)
    yield from _meaning(token, facts, columns)
    yield from _finding(token, audit, columns, wait)
    yield from _children(token, facts, columns)
    yield from _anatomy(token, facts, columns)


def heading(token: Token) -> Iterator[Line]:
    sizes = f"{count(token.chars, 'char')}, {count(len(token.data), 'byte')}"
    rank = None if token.rank is None else f"rank {token.rank}"
    facts = (f"id {token.id}", rank, token.kind, "+".join(token.scripts), sizes)
    yield line(bold(token.display))
    yield line(dim(" · ".join(filter(None, facts))))


def _finding(token: Token, audit: Audit, columns: int, wait: bool) -> Iterator[Line]:
    known = wait or audit.ready
    found, mark = audit.finding(token.id) if known else None, audit.mark(token.id)
    if found:
        label = Span(f"{found.level} {found.category}", found.category)
        yield line(_label("finding"), label, dim(f": {MEANINGS[found.category]}"))
        about = f"score {found.score:.2f}, in {language_name(found.language)}"
        gloss = found.gloss(mask=token.masked)
        yield from prose(f"{about}: {gloss}" if gloss else about, columns, first=_label(""))
        for sentence in found.sentences(mask=token.vocabulary.mask is not None):
            yield from prose(sentence, columns, first=_label(""))
        levels = [other.level for other in audit.findings() if other.kin == found.kin]
        if len(levels) > 1:
            size = count(len(levels), "token")
            if "possible" in levels:
                size += f", {levels.count('likely'):,} of them likely"
            name = MASK if token.masked else display_text(found.family)
            family = Span(name, "", family_query(found, mask=token.masked))
            yield line(_label("family"), family, dim(f" ({size})"))
    else:
        yield line(_label("finding"), dim("none" if known else "still looking…"))
    if mark.verdict or mark.note:
        said = ": ".join(filter(None, (mark.verdict, mark.note)))
        yield from prose(said, columns, first=_label("review"))


def _meaning(token: Token, facts: TokenFacts, columns: int) -> Iterator[Line]:
    words = [
        line(entry["word"], " ", dim(clipped(entry["meaning"], columns - 30)))
        for entry in facts["gloss"]
    ]
    if not words and (reading := romanised(token)):
        return prose(clipped(reading, 4 * columns), columns, first=_label("romanised"))
    return _section("gloss", words, columns)


def _origin(token: Token, facts: TokenFacts, columns: int) -> Iterator[Line]:
    vocabulary = token.vocabulary
    if facts["shape"]:
        yield line(_label("fragment"), facts["shape"], dim(f": {SHAPES[facts['shape']]}"))
        if start := head_range(facts):
            yield from prose(f"can start {start}", columns, first=_label(""))
        yield from linked(
            "builds", map(vocabulary.__getitem__, facts["examples"]), facts["builds"], columns
        )
    if not token.masked:
        yield from linked("parents", token.parents or (), 2, columns)


def _children(token: Token, facts: TokenFacts, columns: int) -> Iterator[Line]:
    first = map(token.vocabulary.__getitem__, facts["children"][:_MOST_LISTED])
    return linked("children", first, len(facts["children"]), columns)


def _anatomy(token: Token, facts: TokenFacts, columns: int) -> Iterator[Line]:
    if token.masked:
        yield line(_label(""), dim("The mask hides its bytes, code points and merge tree."))
        return
    yield from _section("bytes", token.data.hex(" ").split()[: 8 * _MOST_LINES], columns, " ")
    if facts["spelling"] not in (None, token.text):
        yield line(_label("spelled"), display_text(facts["spelling"] or ""))
    if facts["score"] is not None:
        yield line(_label("score"), f"{facts['score']:g}", dim(": higher for a commoner piece"))
    points = {point["code"]: point for point in facts["code_points"]}.values()
    if points:
        yield []
        cells = ((f"U+{p['code']:04X}", p["script"], p["name"], p["display"]) for p in points)
        yield from _limited(table(("code", "script", "name", "char"), cells))
    yield []
    if token.parents is None:
        merged = token.vocabulary.merges is not None
        yield line(dim("No merge builds this token." if merged else merges_note(token.vocabulary)))
    else:
        source = "recovered from the ranks" if facts["parents"] == "recovered" else "as published"
        yield from _limited(table((">id", ">rank", f"merge tree, {source}"), _tree(token)))


def _tree(root: Token) -> Iterator[tuple[Cell, Cell, Cell]]:
    """Yield the rows of a token's merge tree. A repeated subtree is drawn only once."""
    stack = [(root, "", "")]
    drawn: set[int] = set()
    while stack and len(drawn) <= _MOST_LINES:
        token, branch, trunk = stack.pop()
        parents = None if token.masked else token.parents
        again = parents and token.id in drawn
        rank = token.rank if token.parents else ""
        yield token.id, rank, line(dim(branch), named(token), dim(" (as above)" if again else ""))
        drawn.add(token.id)
        if parents and not again:
            stack += [
                (parents[1], trunk + "└ ", trunk + "  "),
                (parents[0], trunk + "├ ", trunk + "│ "),
            ]


def _limited(lines: Iterable[Line]) -> Iterator[Line]:
    for number, drawn in enumerate(lines):
        if number > _MOST_LINES:
            yield line(dim("… and more"))
            return
        yield drawn


def _label(text: str) -> Span:
    return dim(text.ljust(_LABEL))


def _section(label: str, items: Iterable[Cell], columns: int, gap: str = "  ") -> Iterator[Line]:
    if listed := list(items):
        yield from flow(listed, columns, first=_label(label), gap=gap)


def linked(label: str, tokens: Iterable[Token], total: int, columns: int) -> Iterator[Line]:
    items = [line(dim(f"{token.id} "), named(token)) for token in tokens]
    if items and total > len(items):
        items.append(line(dim(f"and {total - len(items):,} more")))
    return _section(label, items, columns)
