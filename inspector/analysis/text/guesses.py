"""The warning that ids rest on a guess."""

from collections.abc import Iterable

from inspector.core.vocabulary import Vocabulary


def guess_warnings(vocabularies: Iterable[Vocabulary]) -> list[str]:
    return [f"{v.name}: Not certain: {v.guess}." for v in vocabularies if v.guess]
