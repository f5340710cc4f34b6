"""Short names for vocabularies, which give away no local path."""

from collections.abc import Sequence
from pathlib import PurePath

from inspector.core.vocabulary import Vocabulary


def short_names(vocabularies: Sequence[Vocabulary]) -> list[str]:
    """Return each one's known name, its hub id, or else the name of its file or folder.

    Files of the same name are told apart by their folders' names, and failing that by a number.
    """
    names = [_short_name(vocabulary) for vocabulary in vocabularies]
    names = [
        _with_folder(vocabulary) if names.count(name) > 1 else name
        for name, vocabulary in zip(names, vocabularies, strict=True)
    ]
    return [
        f"{name} ({names[: place + 1].count(name)})" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    ]


def _short_name(vocabulary: Vocabulary) -> str:
    if vocabulary.source.repository:  # it was opened by a known name or a hub id
        return vocabulary.name
    return vocabulary.source.known_as or _path(vocabulary).name or vocabulary.name


def _with_folder(vocabulary: Vocabulary) -> str:
    if vocabulary.source.repository:
        return vocabulary.name
    return "/".join(_path(vocabulary).parts[-2:]).lstrip("/")


def _path(vocabulary: Vocabulary) -> PurePath:
    """Return the vocabulary's name as a path, or its real folder if the name is `.` or `..`."""
    path = PurePath(vocabulary.name)
    if path.name in ("", "..") and vocabulary.source.files:
        return vocabulary.source.files[0].resolve().parent
    return path
