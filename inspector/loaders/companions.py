"""The files that lie beside a vocabulary and say which of its tokens are special."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any, Literal

from inspector.core.rules import Json
from inspector.loaders.file import File
from inspector.loaders.limits import FormatError, damaged

NAMES = ("tokenizer_config.json", "special_tokens_map.json", "added_tokens.json")
_PARTNERS = ("config.json", "vocab.json", "merges.txt", "vocab.bpe", "bpe.codes", "source.spm")


@dataclass
class Companions:
    config: Json = field(default_factory=dict)
    special: set[str] = field(default_factory=set)
    added: dict[int, str] = field(default_factory=dict)
    files: list[Path] = field(default_factory=list)

    def reserve(self, entries: dict[int, str]) -> dict[int, Literal["special", "added"]]:
        """Put the added tokens into `entries`, and tell the kind of each that is not ordinary."""
        for token_id, content in self.added.items():
            if token_id not in entries or content in (entries[token_id], *self.special):
                entries[token_id] = content
        return {
            token_id: "special" if entry in self.special else "added"
            for token_id, entry in entries.items()
            if entry in self.special or self.added.get(token_id) == entry
        }


def needed(file: str, names: Iterable[str]) -> list[str]:
    """Return those of a repository's files that must lie beside `file` when it is loaded."""
    path = PurePosixPath(file)
    if path.name == "tokenizer.json" or path.suffix == ".gguf":
        return []
    partners = (*NAMES, *_PARTNERS, path.name.replace("vocab.json", "merges.txt"))
    wanted = {str(path.with_name(name)) for name in partners} - {file}
    return sorted(wanted.intersection(names))


def read(folder: Path) -> Companions:
    found = Companions()
    config, names, added = (_object(folder / name, found) for name in NAMES)
    found.config = config
    for key, value in (config | names).items():
        if key.endswith(("_token", "special_tokens")):
            found.special.update(_contents(value))
    found.added = {i: content for content, i in added.items() if type(i) is int}
    decoder = config.get("added_tokens_decoder")
    for key, token in decoder.items() if isinstance(decoder, dict) else ():
        if key.isdecimal() and isinstance(token, dict) and isinstance(token.get("content"), str):
            found.added[int(key)] = token["content"]
            if token.get("special"):
                found.special.add(token["content"])
    return found


def _object(path: Path, found: Companions) -> Json:
    if not path.is_file():
        return {}
    try:
        value = File(path).json
        if not isinstance(value, dict):
            raise damaged("it is not a JSON object")
    except FormatError as error:
        raise FormatError(f"needs {path.name}, which {error}") from error
    found.files.append(path)
    return value


def _contents(value: Any) -> Iterator[str]:
    for item in value if isinstance(value, list) else [value]:
        content = item.get("content") if isinstance(item, dict) else item
        if isinstance(content, str) and content:
            yield content
