"""One entry of the catalogue."""

from collections.abc import Callable
from dataclasses import dataclass

from inspector.core.rules import TiktokenRules


@dataclass(frozen=True, kw_only=True)
class Known:
    """A vocabulary that is known by name. Entries with one digest differ in special tokens."""

    name: str
    about: str
    """The models that use it."""
    released: str = ""
    """The year and month in which its ordinary tokens were first published, as `2024-05`."""
    aliases: str = ""
    """Its other names, with spaces between them."""
    ordinary: int = 0
    """How many ordinary tokens it has. A file with another count need not be hashed."""
    digest: str = ""
    repository: str | None = None
    """The hub repository of the model, with its vocabulary and its weights."""
    fingerprinted: bool = True
    """Whether `ancestry` knows it. That takes a file which anyone can fetch with no account."""
    openai_file: str | None = None
    """The name of its file on OpenAI's host, without `.tiktoken`."""
    stand_in: str | None = None
    """A repository of OpenAI's with the same tokens, for when that host is out of reach."""
    file_hash: str = ""
    """The SHA-256 of the published `.tiktoken` file, which is quicker to check than the digest."""
    rules: TiktokenRules | None = None
    """How text is split, for a file that does not say."""
    specials: Callable[[], dict[int, str]] = dict
    """Returns the special tokens by id, which a `.tiktoken` file leaves out."""
