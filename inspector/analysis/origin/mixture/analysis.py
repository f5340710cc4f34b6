"""What text a tokenizer was trained on: the shares of languages and of code, with ranges."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypedDict

from inspector.analysis.origin.ancestry.blocks import BlockRow, find_blocks
from inspector.analysis.origin.ancestry.relatives import ancestors
from inspector.analysis.origin.mixture import references
from inspector.analysis.origin.mixture.estimate import (
    Estimate,
    NoUsableOrderError,
    check_usable,
    estimate,
)
from inspector.analysis.origin.mixture.references import CODE
from inspector.analysis.origin.mixture.samples import GOOD_SIZE, Counted, Sample, read_sample
from inspector.analysis.origin.writing import commonest, writings
from inspector.analysis.result import Column, Result, rows_of
from inspector.analysis.steps import Step, step
from inspector.core.errors import InspectorError
from inspector.core.progress import Progress, silent
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import listed, size
from inspector.languages.names import language_name

NOTABLE = 0.01
"""A smaller share is within the noise."""

# A range reaches so many points, plus such a part of the estimate, to either side.
_MARGINS = {"BPE": (0.015, 0.25), "Unigram": (0.03, 0.4)}
_MORE_ABOVE = 0.1
"""Upwards the part is larger by this, since text that is unlike its reference is undercounted."""
_CODE_POINTS = 0.03
"""Code gets this on top, since a little of any prose looks like it."""
_MOST_UNEXPLAINED = {"BPE": 0.1, "Unigram": 0.14}


class MixtureRow(TypedDict):
    vocab: str
    category: str
    share: float
    low: float
    high: float
    name: str
    unexplained: float
    inherited_from: str | None
    """The ancestor whose training text this really is. Both are the same in every row."""


@dataclass(frozen=True, kw_only=True)
class Mixture(Result[MixtureRow]):
    samples: Sequence[str] = ()

    @property
    def notable(self) -> list[MixtureRow]:
        """The rows that are worth drawing: those above the noise, and the user's samples."""
        return [r for r in self.rows if r["share"] >= NOTABLE or r["category"] in self.samples]


def mixture(
    vocabulary: Vocabulary,
    samples: Mapping[str, Sample] | None = None,
    *,
    field: str | None = None,
    encoding: str | None = None,
) -> list[MixtureRow]:
    """A row for each language, for code and for each sample, largest share first.

    `samples` adds categories by name. Each is text as a str, or a corpus as a Path. `field` is
    the field or column that holds its text.
    """
    if not isinstance(samples, Mapping | None):
        raise InspectorError('`samples` must be a dict, such as {"yo": Path("yoruba.txt")}.')
    counted = [
        (name, read_sample(name, sample, field, encoding))
        for name, sample in (samples or {}).items()
    ]
    return rows_of(run(vocabulary, counted))


def run(
    vocabulary: Vocabulary, samples: Sequence[tuple[str, Counted]] = (), progress: Progress = silent
) -> Mixture:
    check_usable(vocabulary)
    progress("Estimating the mixture", 0, None)
    samples = [(_category(name), counted) for name, counted in samples]
    blocks = find_blocks(vocabulary, ancestors(vocabulary))
    trained = next((block for block in blocks if block["kind"] == "trained"), None)
    if trained is None:
        raise NoUsableOrderError(vocabulary, "it has next to nothing but single characters")
    found = estimate(vocabulary, range(trained["first_id"], trained["last_id"] + 1), samples)
    largest_first = sorted(found.shares, key=found.shares.__getitem__, reverse=True)
    ancestor = trained["inherited_from"]
    rows = [_row(vocabulary, found, category, ancestor) for category in largest_first]
    return Mixture(
        vocabularies=[vocabulary],
        row_type=MixtureRow,
        rows=rows,
        limit=0,
        columns=[
            Column("name", heading="category"),
            Column("share", "share"),
            Column("low", "share"),
            Column("high", "share"),
            Column("share", "bar", ""),
        ],
        view="mixture",
        summary=_summary(vocabulary, rows, ancestor),
        notes=list(_notes(vocabulary, found, blocks, ancestor)),
        warnings=list(_warnings(vocabulary, found, samples)),
        next_step=_next_step(vocabulary, blocks),
        about={"unexplained": round(found.unexplained, 4), "inherited_from": ancestor},
        noun="categories",
        samples=[name for name, _ in samples],
    )


def overview(vocabulary: Vocabulary, audit: object, progress: Progress) -> Mixture:
    """Where there is no usable order, the result has no rows, and its summary says why."""
    try:
        return run(vocabulary, (), progress)
    except NoUsableOrderError as error:
        return Mixture(vocabularies=[vocabulary], row_type=MixtureRow, rows=[], summary=str(error))


def _next_step(vocabulary: Vocabulary, blocks: Sequence[BlockRow]) -> Step:
    if any(block["kind"] == "appended" for block in blocks):
        return step("see what was appended", "ancestry", "--blocks", vocabulary)
    return step("see how much was spam", "mixture", "--of", "is:contaminated", vocabulary)


def _category(name: str) -> str:
    """A sample named like a built-in category, as `English` or `EN` is, adds to that category."""
    known = (reference.category for reference in references.shipped())
    return next((c for c in known if name.lower() in (c, language_name(c).lower())), name)


def _row(
    vocabulary: Vocabulary, found: Estimate, category: str, ancestor: str | None
) -> MixtureRow:
    share, (points, part) = found.shares[category], _MARGINS[vocabulary.model]
    margin = points + part * share + (_CODE_POINTS if category == CODE else 0)
    low = max(share - margin, 0)
    if _lacks_a_language(vocabulary, found):
        low *= 1 - found.unexplained
    return {
        "vocab": vocabulary.name,
        "category": category,
        "share": round(share, 4),
        "low": round(low, 4),
        "high": round(min(share + margin + _MORE_ABOVE * share, 1), 4),
        "name": language_name(category),
        "unexplained": round(found.unexplained, 4),
        "inherited_from": ancestor,
    }


def _lacks_a_language(vocabulary: Vocabulary, found: Estimate) -> bool:
    return found.unexplained > _MOST_UNEXPLAINED[vocabulary.model]


def _summary(vocabulary: Vocabulary, rows: Sequence[MixtureRow], ancestor: str | None) -> str:
    largest = [row for row in rows[:3] if row["low"]] or rows[:1]
    parts = listed([f"{row['share']:.0%} {row['name']}" for row in largest])
    if sum(row["share"] for row in largest) < 0.5:
        parts += ", among many other languages"
    if ancestor:
        return (
            f"{vocabulary.name} has the early tokens of its ancestor {ancestor}, so this is "
            f"{ancestor}'s training text: about {parts}."
        )
    return f"{vocabulary.name} was trained on about {parts}."


def _notes(
    vocabulary: Vocabulary, found: Estimate, blocks: Sequence[BlockRow], ancestor: str | None
) -> Iterator[str]:
    yield (
        f"These are shares of the bytes of the tokenizer's training text, not the model's. "
        f"Unexplained: {found.unexplained:.0%} of the evidence "
        f"(over {_MOST_UNEXPLAINED[vocabulary.model]:.0%} points to an unknown language)."
    )
    if ancestor:
        yield f"The estimate is inherited from {ancestor}, and says nothing of later additions."
    if appended := [block for block in blocks if block["kind"] == "appended"]:
        tokens = sum(block["tokens"] for block in appended)
        scripts = commonest(writings(vocabulary)[-tokens:])
        yield f"It leaves out {tokens:,} appended tokens ({scripts})."
    if vocabulary.model == "Unigram":
        yield "Unigram scores say less than merges do, so the ranges are wider."


def _warnings(
    vocabulary: Vocabulary, found: Estimate, samples: Sequence[tuple[str, Counted]]
) -> Iterator[str]:
    if _lacks_a_language(vocabulary, found):
        scripts = found.unexplained_scripts
        chief = [name for name in scripts if scripts[name] > found.unexplained / 6] or [*scripts]
        where = f", chiefly in {listed(chief[:4])} letters" if chief else ""
        yield (
            f"Warning: {found.unexplained:.0%} of the evidence is unexplained{where}. The text "
            "probably held an unknown language or unusual words, which makes the other shares too "
            "high. `inspector mixture --sample NAME=FILE` adds such text."
        )
    for name, counted in samples:
        yield from counted.notices
        if counted.size < GOOD_SIZE:
            yield (
                f"The sample {name} has only {size(counted.size)}, so its share will be too low. "
                f"Give {GOOD_SIZE // 1000} KB or more."
            )
