"""Byte fragments: their shape, the characters that they can start, and what they build."""

from functools import cache
from typing import TypedDict

from inspector.analysis.result import Result, rows_of, token_rows
from inspector.analysis.steps import step
from inspector.core import utf8
from inspector.core.lineage import built_from_fragments
from inspector.core.progress import Progress
from inspector.core.scripts import blocks_between, script_of, scripts_between, scripts_of
from inspector.core.vocabulary import Token, TokenRow, Vocabulary
from inspector.core.wording import count

_EXAMPLES = 5


class FragmentFacts(TypedDict):
    shape: utf8.Shape | None
    first: int | None
    last: int | None
    blocks: list[str]
    range_scripts: list[str]
    builds: int
    examples: list[int]


class FragmentRow(TokenRow, FragmentFacts):
    pass


def fragments(vocabulary: Vocabulary) -> list[FragmentRow]:
    """Every token that is not whole characters, in id order."""
    return rows_of(run(vocabulary))


def fragment_row(token: Token) -> FragmentRow:
    return {**token.row(), **fragment_facts(token)}


def fragment_facts(token: Token) -> FragmentFacts:
    """Describe a fragment. `builds` counts the whole tokens that descend from it."""
    is_fragment = token.kind == "fragment"
    parts = utf8.split(token.data) if is_fragment and not token.masked else None
    first, last = utf8.head_range(parts.head) if parts and parts.head else (None, None)
    blocks, scripts = _in_range(parts.head) if parts and parts.head else ((), ())
    builds = built_from_fragments(token.vocabulary).get(token.id, []) if is_fragment else []
    return {
        "shape": utf8.shape_of(token.data) if is_fragment else None,
        "first": first,
        "last": last,
        "blocks": list(blocks),
        "range_scripts": list(scripts),
        "builds": len(builds),
        "examples": builds[:_EXAMPLES],
    }


def scripts_of_fragment(data: bytes) -> tuple[str, ...]:
    """Return the scripts of a fragment's whole characters, or of those that it can start."""
    parts = utf8.split(data)
    if parts is None:
        return ()
    if not parts.head or scripts_of(parts.text):
        return scripts_of(parts.text)
    first, last = utf8.head_range(parts.head)
    possible = _in_range(parts.head)[1]
    probes = "".join(map(chr, range(first, last, max((last - first) // 16, 1))))
    mostly = 2 * sum(script_of(char) in possible for char in probes) >= len(probes)
    return possible if len(possible) == 1 and mostly else ()


@cache
def _in_range(head: bytes) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The blocks and scripts that a head can start."""
    first, last = utf8.head_range(head)
    return blocks_between(first, last), scripts_between(first, last)


def run(vocabulary: Vocabulary) -> Result[FragmentRow]:
    indexes = vocabulary.fragment_indexes
    cost = step("see which languages are spelled in fragments", "cost", vocabulary)
    return Result(
        vocabularies=[vocabulary],
        row_type=FragmentRow,
        rows=token_rows(vocabulary, indexes, fragment_row),
        rows_are="tokens",
        view="fragments",
        summary=f"{count(len(indexes), 'fragment')}: tokens that are not whole characters",
        next_step=cost if indexes else None,
        noun="fragments",
    )


def overview(vocabulary: Vocabulary, audit: object, progress: Progress) -> Result[FragmentRow]:
    return run(vocabulary)
