"""When a tokenizer was trained at the earliest, by its tokens for words such as Brexit or COVID."""

import csv
import string
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from inspector.analysis.origin.ancestry.blocks import find_blocks
from inspector.analysis.origin.ancestry.inheritance import inherited_among
from inspector.analysis.origin.ancestry.relatives import ancestors
from inspector.analysis.result import Column, Result, rows_of
from inspector.analysis.steps import step
from inspector.core.names import short_names
from inspector.core.vocabulary import TokenRow, Vocabulary

NEW_WORDS = Path(__file__).parents[1] / "data" / "new_words.tsv"

_AROUND_A_WORD = string.whitespace + string.punctuation


class NewWord(NamedTuple):
    word: str
    """In lower case."""
    year: int
    about: str
    older: str | None
    """An older word of which this may be a piece, as "covid" is of the company Covidien."""


class EraRow(TokenRow):
    year: int
    about: str


def era(vocabulary: Vocabulary) -> list[EraRow]:
    """Return the tokens whose words did not exist before a known year, newest first."""
    return rows_of(run(vocabulary))


def run(vocabulary: Vocabulary) -> Result[EraRow]:
    dated = sorted(_dated(vocabulary), key=lambda pair: -pair[1].year)
    rows: list[EraRow] = [
        {**vocabulary.at(index).row(), "year": word.year, "about": word.about}
        for index, word in dated
    ]
    return Result(
        vocabularies=[vocabulary],
        row_type=EraRow,
        rows=rows,
        rows_are="tokens",
        columns=[
            Column("year", "number", "coined"),
            Column("id", "number"),
            Column("about"),
            Column("id", "token", "token"),
        ],
        summary=_summary(vocabulary, rows),
        notes=list(_notes(vocabulary, rows)),
        next_step=step("see what it was built from", "ancestry", vocabulary),
        about={"no_earlier_than": rows[0]["year"] if rows else None},
        noun="tokens",
    )


def overview(vocabulary: Vocabulary, audit: object, progress: object) -> Result[EraRow]:
    return run(vocabulary)


@cache
def new_words() -> dict[str, NewWord]:
    lines = [line for line in NEW_WORDS.read_text("utf-8").splitlines() if line[0] != "#"]
    return {
        row["word"]: NewWord(row["word"], int(row["year"]), row["about"], row["older"])
        for row in csv.DictReader(lines, delimiter="\t")
    }


def _dated(vocabulary: Vocabulary) -> list[tuple[int, NewWord]]:
    """Return the index and the word of each token that is a new word, in any case.

    Special and added tokens were put in by hand, and one such as `##covid` ends another word.
    """
    known, texts, ids = new_words(), vocabulary.texts, vocabulary.ids
    words = {
        index: text.strip(_AROUND_A_WORD).lower()
        for index in vocabulary.ordinary_indexes
        if (text := texts[index]) and ids[index] not in vocabulary.continuations
    }
    present = set(words.values())
    return [
        (index, known[word])
        for index, word in words.items()
        if word in known and known[word].older not in present
    ]


def _summary(vocabulary: Vocabulary, rows: Sequence[EraRow]) -> str:
    (name,) = short_names([vocabulary])
    if not rows:
        return f"No token of {name} dates its training text."
    return (
        f"{name}'s tokenizer was trained no earlier than {rows[0]['year']}: "
        f"it has a token for {rows[0]['about']}."
    )


def _notes(vocabulary: Vocabulary, rows: Sequence[EraRow]) -> Iterator[str]:
    if rows:
        yield from _parts_of_other_age(vocabulary, rows)
        yield "That dates only the newest text. The rest, spam included, may be older."
    yield (
        "A missing word proves little: only a very common word becomes a token, and the list has "
        f"just {len(new_words())} words, model-written. Some text may be years newer, and the "
        "model's own training text newer still."
    )


def _parts_of_other_age(vocabulary: Vocabulary, rows: Sequence[EraRow]) -> Iterator[str]:
    """Say so if the date holds only for an ancestor, or only for tokens that were appended."""
    year = rows[0]["year"]
    newest = [row["id"] for row in rows if row["year"] == year]
    inherited = inherited_among(vocabulary, newest)
    if len(inherited) == len(newest):
        yield f"The date is inherited from {inherited[newest[0]]}. Tokens added since may be newer."
        return
    blocks = find_blocks(vocabulary, ancestors(vocabulary))
    start = min((b["first_id"] for b in blocks if b["kind"] == "appended"), default=None)
    if start is not None and min(newest) >= start:
        earlier = next((row["year"] for row in rows if row["id"] < start), None)
        rest = f"are from no earlier than {earlier}" if earlier else "give no date"
        yield f"{year} holds for the tokens appended from id {start} on. Those before it {rest}."
