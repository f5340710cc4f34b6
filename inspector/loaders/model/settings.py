"""A model's settings, in one form for a folder and for a GGUF."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from inspector.core.rules import Json
from inspector.loaders.model.config import Config

Role = Literal["bos", "eos", "pad"]
ROLES: tuple[Role, ...] = ("bos", "eos", "pad")


class NamedToken(NamedTuple):
    """A token that a file names by its text, as in `"eos_token": "</s>"`."""

    text: str
    file: str
    key: str


class StatedIds(NamedTuple):
    """The ids that a file gives under one key, as in `"eos_token_id": [1, 106]`."""

    ids: tuple[int, ...]
    file: str
    key: str


class Template(NamedTuple):
    name: str
    """`default`, unless the model has several."""
    text: str
    file: str


class Damage(NamedTuple):
    file: str
    cause: str
    """A sentence that starts with the file's name."""
    remedy: str
    ignored: bool = True
    """Whether Inspector could not use what the file says."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The settings that the model's library uses, and the conflicting ones that it ignores."""

    library: Literal["transformers", "llama.cpp"] = "transformers"
    folder: Path | None = None
    files: list[Path] = field(default_factory=list)
    """The files that were read."""
    damaged: list[Damage] = field(default_factory=list)
    config: Config = field(default_factory=Config)
    title: str = ""
    """What the files call the model."""
    generates: bool = False
    """Whether the model is known to write text, which an encoder such as BERT does not."""
    only_reads: bool = False
    """Whether it is known to write none, as a model that classifies, rewards or embeds."""

    class_stem: str = ""
    """The tokenizer's class, as `tokenizer_classes.stem_of` names it."""
    named: dict[str, NamedToken] = field(default_factory=dict)
    """The tokenizer's tokens by key, such as `eos_token`."""
    implied: dict[str, NamedToken] = field(default_factory=dict)
    """The defaults of the tokenizer's class, for the keys that no file has."""
    overruled: dict[str, NamedToken] = field(default_factory=dict)
    """Where two files name different tokens under a key, the one that loses."""
    extra: list[NamedToken] = field(default_factory=list)
    """The special tokens that are only listed."""
    matching: dict[str, Json] = field(default_factory=dict)
    """How each added token is matched, by its text, where the config overrules the vocabulary."""

    ids: dict[Role, list[StatedIds]] = field(default_factory=dict)
    """The model's own ids for each role, from each file that has the key."""
    stop: StatedIds | None = None
    """Where generation stops, which may be nowhere. None if no file settles it."""
    stop_strings: list[str] = field(default_factory=list)
    adds_start: bool | None = None
    """Whether a setting asks for the start token before each text."""
    lengths: Json = field(default_factory=dict)
    """Where and on which side the tokenizer cuts off or pads a text, by key."""
    pattern_name: str | None = None
    """A GGUF's name for its pattern: "" if it lacks one, and None if its kind needs none."""

    templates: list[Template] = field(default_factory=list)
    overruled_templates: list[Template] = field(default_factory=list)

    @property
    def named_tokens(self) -> list[NamedToken]:
        """Every special token that the tokenizer is told of, in the order in which it adds them."""
        return [*self.named.values(), *self.extra]

    def ignores(self, *files: str) -> bool:
        """Whether one of these files is too damaged to be used."""
        return any(damage.ignored and damage.file in files for damage in self.damaged)
