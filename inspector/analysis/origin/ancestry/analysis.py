"""Which vocabularies this one extends, trims or equals, and which blocks were appended to it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypedDict

from inspector.analysis.origin.ancestry import relatives, story
from inspector.analysis.origin.ancestry.blocks import BlockRow, find_blocks
from inspector.analysis.origin.ancestry.id_map import IdMap
from inspector.analysis.origin.ancestry.relations import Kinship, Relation, known_relations
from inspector.analysis.result import Column, Result, rows_of
from inspector.analysis.steps import step
from inspector.core.arguments import check_vocabulary
from inspector.core.progress import Progress
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import listed

if TYPE_CHECKING:
    from inspector.review.audit import Audit

Against = Vocabulary | Iterable[Vocabulary]

_ORDER: tuple[Kinship, ...] = ("same", "ancestor", "related", "sibling", "descendant")


class AncestryRow(TypedDict):
    vocab: str
    relative: str
    relation: Kinship
    order: float
    shared: int
    only_relative: int
    only_vocab: int
    exact: bool


def ancestry(vocabulary: Vocabulary, against: Against = ()) -> list[AncestryRow]:
    """A row for each related vocabulary: of the catalogue, or else of those in `against`."""
    return rows_of(run(vocabulary, against))


def blocks(vocabulary: Vocabulary, against: Against = ()) -> list[BlockRow]:
    """A row for each block of ids: the trained one, an alphabet, and those that were appended."""
    return rows_of(run_blocks(vocabulary, against))


def run(vocabulary: Vocabulary, against: Against = ()) -> Result[AncestryRow]:
    others = _as_list(against)
    relations = _relations(vocabulary, others)
    if not others:
        relations = [relation for relation in relations if relation.relative != vocabulary.name]
    rows = [_row(vocabulary, relation) for relation in relations]
    return Result(
        vocabularies=[vocabulary],
        row_type=AncestryRow,
        rows=sorted(rows, key=lambda row: _ORDER.index(row["relation"])),
        columns=[
            Column("relative"),
            Column("relation"),
            Column("order", "decimal"),
            Column("shared", "count"),
            Column("only_relative", "count", "only there"),
            Column("only_vocab", "count", "only here"),
        ],
        summary=_summary(vocabulary, relations, others),
        notes=_notes(vocabulary, relations),
        legend=["order: how far shared tokens stand in the same order."] if rows else [],
        next_step=step("see which ids came from where", "ancestry", "--blocks", vocabulary),
        noun="relatives",
    )


@dataclass(frozen=True, kw_only=True)
class Blocks(Result[BlockRow]):
    map: IdMap


def run_blocks(
    vocabulary: Vocabulary, against: Against = (), audit: "Audit | None" = None
) -> Blocks:
    """With an `audit`, the map marks its likely findings."""
    relations = _relations(vocabulary, [])
    if others := _as_list(against):
        relations += _relations(vocabulary, others)
    rows = find_blocks(vocabulary, relations)
    findings = [f.id for f in audit.findings() if f.level == "likely"] if audit else []
    return Blocks(
        vocabularies=[vocabulary],
        row_type=BlockRow,
        rows=rows,
        columns=[
            Column("first_id", "number"),
            Column("last_id", "number"),
            Column("tokens", "count"),
            Column("kind"),
            Column("inherited_from", heading="from"),
            Column("about", heading="holds"),
        ],
        view="blocks",
        summary=story.tell_blocks(vocabulary.name, rows),
        next_step=step("list the tokens of a block", "search", "id:FIRST..LAST", vocabulary),
        noun="blocks",
        map=IdMap(vocabulary, [row["first_id"] for row in rows[1:]], findings),
    )


def overview(vocabulary: Vocabulary, audit: "Audit", progress: Progress) -> Result[AncestryRow]:
    return run(vocabulary)


def _as_list(against: Against) -> list[Vocabulary]:
    if isinstance(against, Vocabulary | str) or not isinstance(against, Iterable):
        against = [against]
    others = list(against)
    for other in others:
        check_vocabulary(other)
    return others


def _relations(vocabulary: Vocabulary, others: Sequence[Vocabulary]) -> list[Relation]:
    if not others:
        return relatives.in_catalogue(vocabulary)
    found = (relatives.relate(vocabulary, other) for other in others)
    # Of two ancestors, the nearer one leaves fewer tokens to be the vocabulary's own.
    return sorted(dict.fromkeys(filter(None, found)), key=lambda relation: -relation.only_ours)


def _row(vocabulary: Vocabulary, relation: Relation) -> AncestryRow:
    return {
        "vocab": vocabulary.name,
        "relative": relation.relative,
        "relation": relation.kinship,
        "order": relation.order,
        "shared": relation.shared,
        "only_relative": relation.only_theirs,
        "only_vocab": relation.only_ours,
        "exact": relation.exact,
    }


def _summary(
    vocabulary: Vocabulary, relations: Sequence[Relation], others: Sequence[Vocabulary]
) -> str:
    name = vocabulary.name
    text = story.tell(name, relations)
    subject = "It" if text else name
    if others:
        related = {relation.relative for relation in relations}
        labels = [relatives.label_of(other) for other in others]
        unrelated = [label for label in dict.fromkeys(labels) if label not in related]
        verdict = unrelated and f"{subject} is not related to {listed(unrelated, 'or')}."
    elif not any(relation.kinship == "ancestor" for relation in relations):
        verdict = (
            f"{subject} has no ancestor among the {len(known_relations())} known vocabularies."
        )
    else:
        verdict = ""
    return " ".join(part for part in (text, verdict) if part)


def _notes(vocabulary: Vocabulary, relations: Sequence[Relation]) -> list[str]:
    notes = []
    if not relations and len(vocabulary.ordinary_indexes) < relatives.FEWEST_TOKENS:
        notes.append(
            f"A vocabulary of under {relatives.FEWEST_TOKENS:,} tokens may be too small to trace."
        )
    if rough := [r.relative for r in relations if r.kinship == "ancestor" and not r.exact]:
        notes.append(f"The counts come from a fingerprint. --against {rough[-1]} makes them exact.")
    return notes
