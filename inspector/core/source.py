"""Where a vocabulary was read from."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class Source:
    files: tuple[Path, ...] = ()
    """The vocabulary's own file, and then the others that were read with it."""
    repository: str | None = None
    """The hub repository that holds the vocabulary's model, as `org/name[@revision]`."""
    known_as: str | None = None
    """Its name in the catalogue."""
    notices: tuple[str, ...] = ()
    """What to tell the user about how the vocabulary was found and read."""
    fallback: bool = False
    """Whether it stands in for the default vocabulary, which could not be had."""
