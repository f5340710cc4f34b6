"""What every analysis returns: typed rows, their columns, a summary and notes."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar, overload

from inspector.analysis.steps import Step
from inspector.core.display import printable
from inspector.core.mask import Mask, together
from inspector.core.vocabulary import Token, Vocabulary

Row = Mapping[str, Any]
R = TypeVar("R", bound=Row, covariant=True)
RowType = TypeVar("RowType", bound=Row)
T = TypeVar("T")

VERBATIM = "verbatim"
Verbatim = Annotated[T, VERBATIM]
"""Marks a field that programs match on or read back, so that the mask leaves it in an export."""

ColumnKind = Literal[
    "text",
    "number",  # as it is, such as an id
    "count",  # with thousands separators
    "decimal",
    "share",  # from 0 to 1, shown in per cent
    "bar",  # drawn in proportion to the column's largest value
    "scripts",
    "vocabulary",  # by its short name
    "token",  # the token with this id. Terminals disagree on its width, so put it last
]


class Column(NamedTuple):
    """A field of the rows that a person gets to see. Exports hold every field."""

    field: str
    kind: ColumnKind = "text"
    heading: str | None = None
    """By default, the field's name."""

    @property
    def title(self) -> str:
        return self.field.replace("_", " ") if self.heading is None else self.heading

    @property
    def numeric(self) -> bool:
        return self.kind in ("number", "count", "decimal", "share")


@dataclass(frozen=True, kw_only=True)
class Result(Generic[R]):
    """All that a front end may say of an analysis.

    The CLI, the app and the report draw it from its `columns`, unless it has a `view`. A view that
    needs more than the rows gets it from a subclass.
    """

    vocabularies: Sequence[Vocabulary]
    row_type: type
    """The TypedDict of the rows."""
    rows: Sequence[R]
    rows_are: Literal["tokens", "families", "texts"] | None = None
    """Set if the rows can be exported as ids. A token has `id`; the other two have `ids`."""
    limit: int | None = None
    """How many rows to give unless the user says, or 0 for all. By default only a table is cut."""
    columns: Sequence[Column] = ()
    view: str | None = None
    """The name of a module in `output/views`."""
    summary: str = ""
    """The answer in a few words, or in a sentence."""
    notes: Sequence[str] = ()
    """What limits the answer. They stand under a table; other formats send them to stderr."""
    legend: Sequence[str] = ()
    """How to read the table. Other formats leave these lines out."""
    next_step: Step | None = None
    """The one command to run next. It ends a table, and is never wrapped."""
    asides: Sequence[str] = ()
    """What the view says in its own way. Other formats send them to stderr."""
    warnings: Sequence[str] = ()
    """What went wrong or had to be guessed. Every front end gives them, and the API warns."""
    about: Row = field(default_factory=dict)
    """More keys for the top of a JSON export."""
    noun: str = "rows"
    owner: int = 0
    """Which of the vocabularies the rows' ids belong to."""

    @property
    def vocabulary(self) -> Vocabulary:
        return self.vocabularies[self.owner]

    @property
    def fields(self) -> list[str]:
        return list(self.row_type.__annotations__)

    @property
    def mask(self) -> Mask | None:
        """The words to hide where it is drawn or exported. Masked vocabularies bring them."""
        return together(*(vocabulary.mask for vocabulary in self.vocabularies))

    @property
    def ids(self) -> list[int]:
        """The ids of the rows. Those of a text keep their repeats."""
        if self.rows_are == "tokens":
            ids = [row["id"] for row in self.rows if row["id"] is not None]
        else:
            ids = [token_id for row in self.rows for token_id in row["ids"]]
        return ids if self.rows_are == "texts" else list(dict.fromkeys(ids))


def rows_of(result: Result[RowType], n: int = 0) -> list[RowType]:
    """End a public function: issue the result's warnings, and return `n` rows, or all for 0."""
    warn(result.warnings, stacklevel=5)
    return list(result.rows[: n or None])


def warn(messages: Iterable[str], stacklevel: int = 4) -> None:
    """Issue Python warnings from a public function, at the line that called it."""
    for message in messages:
        warnings.warn(printable(message), stacklevel=stacklevel)


def guess_warnings(vocabularies: Iterable[Vocabulary]) -> list[str]:
    """Say which of the vocabularies give ids that rest on a guess, or that libraries dispute."""
    from inspector.encoding.class_rules import class_warnings

    return [f"{v.name}: {doubt}" for v in vocabularies for doubt in v.doubts + class_warnings(v)]


class LazyRows(Sequence[R]):
    """Rows that are made when they are read, so that showing 50 of 200,000 costs only 50."""

    def __init__(self, items: Sequence[Any], make_rows: Callable[[Any], Iterable[R]]) -> None:
        self._items, self._make_rows = items, make_rows

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[R]:
        return iter(self._make_rows(self._items))

    @overload
    def __getitem__(self, place: int) -> R: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[R]: ...
    def __getitem__(self, place: int | slice) -> R | Sequence[R]:
        if isinstance(place, slice):
            return LazyRows(self._items[place], self._make_rows)
        return next(iter(self._make_rows([self._items[place]])))


def lazy_rows(items: Sequence[Any], make_row: Callable[[Any], RowType]) -> LazyRows[RowType]:
    return LazyRows(items, lambda some: map(make_row, some))


def token_rows(
    vocabulary: Vocabulary, indexes: Sequence[int], make_row: Callable[[Token], RowType]
) -> LazyRows[RowType]:
    """A lazy row for the token at each index."""
    return LazyRows(indexes, lambda some: map(make_row, vocabulary.tokens_at(some)))
