"""The config files beside a vocabulary: its special tokens, added tokens and tokenizer class."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from typing import Any, Literal

from inspector.core.rules import ADDED_TOKEN_FLAGS, Json
from inspector.loaders import tokenizer_classes
from inspector.loaders.file import File
from inspector.loaders.limits import FormatError
from inspector.loaders.model import config as model_config

NAMES = ("tokenizer_config.json", "special_tokens_map.json", "added_tokens.json")
ID_LISTS = ("vocab.json", "*vocab*.yml", "*vocab*.yaml", "dict.txt", "dict.*.txt")
"""Files that may give the pieces of a SentencePiece model their ids."""
TOKEN_LISTS = (
    *("shared_vocabulary.*", "source_vocabulary.*", "vocabulary.json", "vocabulary.txt"),
    *("tokens.txt", "*-tokens.txt", "units.txt"),
)
"""The lists of CTranslate2, k2 and WeNet, whose ids outrank those of a model in their folder."""
PIECE_MODELS = ("source.spm", "*.spm", "*.model")
"""Files that may split text for such a list."""


@dataclass
class Companions:
    """What the config files of one folder say."""

    config: Json = field(default_factory=dict)
    special: set[str] = field(default_factory=set)
    added: dict[int, str] = field(default_factory=dict)
    options: dict[int, Json] = field(default_factory=dict)
    """How each added token is matched, where the config says: `lstrip`, `normalized` and so on."""
    tokenizer_class: str = ""
    """The class that transformers would use, or "" if the files name none."""
    model_type: str = ""
    files: list[Path] = field(default_factory=list)

    @property
    def class_stem(self) -> str:
        return tokenizer_classes.stem_of(self.tokenizer_class)

    def token(self, key: str, default: str) -> str:
        """Return the token that the config gives under a key such as `unk_token`."""
        return next(token_texts(self.config.get(key)), default)

    def reserve(self, entries: dict[int, str]) -> dict[int, Literal["special", "added"]]:
        """Put the added tokens into `entries`, and return the kind of each reserved token."""
        for token_id, content in self.added.items():
            if token_id not in entries or content in self.special:
                entries[token_id] = content
        return {
            token_id: "special" if entry in self.special else "added"
            for token_id, entry in entries.items()
            if entry in self.special or self.added.get(token_id) == entry
        }


def needed(file: str, names: Iterable[str]) -> list[str]:
    """Return those of a repository's files that must lie beside `file` when it is loaded."""
    path = PurePosixPath(file)
    if path.suffix == ".gguf":
        return []
    patterns = [*NAMES]
    if path.name != "tokenizer.json":
        patterns += ["config.json", "*merges.txt", "vocab.bpe", "target_vocab.json", *ID_LISTS]
        if any(fnmatch(path.name, pattern) for pattern in (*ID_LISTS, *TOKEN_LISTS)):
            patterns += PIECE_MODELS
    neighbours = (other for other in map(PurePosixPath, names) if other.parent == path.parent)
    wanted = (other for other in neighbours if any(fnmatch(other.name, p) for p in patterns))
    return sorted(str(other) for other in wanted if other != path)


def read(folder: Path) -> Companions:
    """Read a folder's config files. Any of them may be absent."""
    found = Companions()
    config, names, added = (_read_object(folder / name, found) for name in NAMES)
    found.config = config | names
    for key, value in found.config.items():
        if key.endswith(("_token", "special_tokens")):
            found.special.update(token_texts(value))
    found.added = {i: content for content, i in added.items() if type(i) is int}
    decoder = config.get("added_tokens_decoder")
    for key, token in decoder.items() if isinstance(decoder, dict) else ():
        if key.isdecimal() and isinstance(token, dict) and isinstance(token.get("content"), str):
            token_id = int(key[:20])
            found.added[token_id] = token["content"]
            found.options[token_id] = {
                name: bool(token[name]) for name in ADDED_TOKEN_FLAGS if name in token
            }
            if token.get("special"):
                found.special.add(token["content"])
    model = model_config.read_leniently(folder).values
    found.tokenizer_class = tokenizer_classes.named_in(config) or tokenizer_classes.named_in(model)
    found.model_type = str(model.get("model_type", ""))
    return found


def _read_object(path: Path, found: Companions) -> Json:
    if not path.is_file():
        return {}
    try:
        value = File(path).json_object
    except FormatError as error:
        raise FormatError(f"needs {path.name}, which {error.cause}", error.remedy) from error
    found.files.append(path)
    return value


def token_texts(value: Any) -> Iterator[str]:
    """Yield the text of a token, or of each in a list. A token is a string or an object."""
    for item in value if isinstance(value, list) else [value]:
        content = item.get("content") if isinstance(item, dict) else item
        if isinstance(content, str) and content:
            yield content
