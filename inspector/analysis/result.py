"""What every analysis returns: typed rows, their columns, a summary and notes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeVar, overload

from inspector.core.vocabulary import Token, Vocabulary

Row = Mapping[str, Any]
R = TypeVar("R", bound=Row, covariant=True)
RowType = TypeVar("RowType", bound=Row)

ColumnKind = Literal[
    "text",
    "number",  # as it is, such as an id
    "count",  # with thousands separators
    "decimal",
    "share",  # from 0 to 1, shown in per cent
    "bar",  # drawn in proportion to the column's largest value
    "scripts",
    "vocabulary",  # by its short name
    "finding",  # the row's category and level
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
    """The CLI, the app and the report draw a result from its `columns`, unless it has a `view`.

    A view that needs more than the rows gets it from a subclass.
    """

    vocabularies: Sequence[Vocabulary]
    row_type: type
    """The TypedDict of the rows."""
    rows: Sequence[R]
    columns: Sequence[Column] = ()
    view: str | None = None
    """The name of a module in `output/views`."""
    summary: str = ""
    """The answer in a few words, or in a sentence."""
    notes: Sequence[str] = ()
    """What limits the answer. They stand under a table; other formats send them to stderr."""
    legend: Sequence[str] = ()
    """How to read the table. Other formats leave these lines out."""
    warnings: Sequence[str] = ()
    """What went wrong or had to be guessed. They always go to stderr."""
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
