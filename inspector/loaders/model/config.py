"""A model's config.json. No other module reads that file."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from inspector.core.errors import InspectorError
from inspector.core.rules import Json
from inspector.loaders.file import File
from inspector.loaders.limits import FormatError

NAME = "config.json"

_TEXT_SECTIONS = ("text_config", "decoder", "generator", "llm_config", "language_config")
"""Where a model with several parts keeps the settings of the part that writes text."""
_TIE_KEYS = ("tie_word_embeddings", "weight_tying", "tie_embeddings")
_UNTIED_BY_DEFAULT = (
    "apertus codegen deepseek_v2 deepseek_v3 exaone4 falcon_h1 glm glm4 glm4_moe gpt_neox gpt_oss "
    "gptj granite granitemoe jamba llama llama4_text mamba2 ministral mistral mixtral mt5 nemotron "
    "olmo olmo2 olmo3 olmoe persimmon phi phi3 phimoe qwen2 qwen2_5_vl qwen2_moe qwen2_vl qwen3 "
    "qwen3_moe qwen3_next rwkv seed_oss stablelm"
)
"""The model types that transformers leaves untied when the config does not say. It ties others."""


@dataclass(frozen=True)
class Config:
    values: Json = field(default_factory=dict)
    path: Path | None = None
    """None if the model has no config.json."""

    @property
    def text_section(self) -> str | None:
        """The key under which the language model's settings are nested, if they are."""
        return next((k for k in _TEXT_SECTIONS if isinstance(self.values.get(k), dict)), None)

    @property
    def sections(self) -> list[Json]:
        """The language model's own settings if they are nested, and then the outer ones."""
        return [self.values[self.text_section], self.values] if self.text_section else [self.values]

    def setting(self, key: str) -> Any:
        """Return a setting of the language model, or None."""
        return next((s[key] for s in self.sections if s.get(key) is not None), None)

    @property
    def vocab_size(self) -> int | None:
        size: int | None = self.setting("vocab_size")
        if isinstance(reader := self.values.get("text_encoder"), dict):  # it writes no text
            size = reader.get("vocab_size")
        if size is not None and (type(size) is not int or size < 1):
            raise InspectorError(
                f"The vocab_size in {self.path} is not a positive whole number", "Fix it."
            )
        return size

    @property
    def is_tied(self) -> bool | None:
        """Whether the input and output embeddings are one matrix, or None if that is not said."""
        for section in self.sections:
            for key in _TIE_KEYS:
                if isinstance(section.get(key), bool):
                    return bool(section[key])
        return False if self.sections[0].get("model_type") in _UNTIED_BY_DEFAULT.split() else None


def read(folder: Path) -> Config:
    """Read a folder's config.json, which may be absent."""
    path = folder / NAME
    return Config(read_object(path), path) if path.is_file() else Config()


def read_leniently(folder: Path) -> Config:
    """Take a damaged config.json for none. Any program may have a file of that name."""
    with suppress(InspectorError):
        return read(folder)
    return Config()


def read_object(path: Path, *, called: str = "") -> Json:
    """Read a file of settings. An error says `called` for it."""
    try:
        return File(path).json_object
    except FormatError as error:
        raise InspectorError(f"{called or path} {error.cause}", error.remedy) from error
    except OSError as error:
        raise InspectorError(
            f"{called or path} can't be read: {error.strerror}", "Check the file."
        ) from error
