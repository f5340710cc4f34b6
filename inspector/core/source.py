"""Where a vocabulary was read from."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from inspector.core.rules import PipelineRules


class MovedId(NamedTuple):
    """An added token to which the tokenizers library gives another id than a file states."""

    content: str
    stated: int
    real: int
    file: str
    """The name of the file that states the id."""


class ClassRules(NamedTuple):
    """The rules that a class of transformers 5 uses in place of a tokenizer.json's own."""

    tokenizer_class: str
    rules: PipelineRules


@dataclass(frozen=True, kw_only=True)
class Source:
    files: tuple[Path, ...] = ()
    """The vocabulary's own file, and then the others that were read with it."""
    repository: str | None = None
    """The hub repository that holds the vocabulary's model, as `org/name[@revision]`."""
    known_as: str | None = None
    """Its name in the catalogue."""
    by_name: bool = False
    """Whether it was opened by that name, so that its file is a copy with no model beside it."""
    notices: tuple[str, ...] = ()
    """What to tell the user about how the vocabulary was found and read."""
    warnings: tuple[str, ...] = ()
    """Those of the notices that put its ids in doubt. The API issues them as warnings."""
    moved_ids: tuple[MovedId, ...] = ()
    class_rules: ClassRules | None = None
    """They may act just as the file's do; `encoding.class_rules` finds out."""
    pattern_from_catalogue: bool = False
    """Whether the files hold no pattern, so that it got the one that its tokens are known by."""
    fallback: bool = False
    """Whether it stands in for the default vocabulary, which could not be had."""
