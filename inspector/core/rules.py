"""What a file says about turning text into its tokens, in the form that one library takes."""

from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]

_CONTRACTION = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)"
_LEAD = r"[^\r\n\p{L}\p{N}]?"
_UPPER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]"
_LOWER = r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_SPACES = r"\s*[\r\n]+|\s+(?!\S)|\s+"


def _letters_pattern(digits: str) -> str:
    return rf"{_CONTRACTION}|{_LEAD}\p{{L}}+|{digits}| ?[^\s\p{{L}}\p{{N}}]+[\r\n]*|{_SPACES}"


def _cased_pattern(ending: str, digits: str) -> str:
    words = f"{_LEAD}{_UPPER}*{_LOWER}+{ending}|{_LEAD}{_UPPER}+{_LOWER}*{ending}"
    return rf"{words}|{digits}| ?[^\s\p{{L}}\p{{N}}]+[\r\n/]*|{_SPACES}"


PATTERNS = {
    "gpt2": r"'(?:[sdmt]|ll|ve|re)| ?\p{L}++| ?\p{N}++| ?[^\s\p{L}\p{N}]++|\s++$|\s+(?!\S)|\s",
    "cl100k": r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}++|\p{N}{1,3}+"
    r"| ?[^\s\p{L}\p{N}]++[\r\n]*+|\s++$|\s*[\r\n]|\s+(?!\S)|\s",
    "o200k": _cased_pattern(_CONTRACTION + "?", r"\p{N}{1,3}"),
    "llama3": _letters_pattern(r"\p{N}{1,3}"),
    "qwen": _letters_pattern(r"\p{N}"),
    "tekken": _cased_pattern("", r"\p{N}"),
}
"""The published patterns that cut a text into pre-tokens, in tiktoken's dialect."""

BYTE_LEVEL: Json = {
    "type": "ByteLevel",
    "add_prefix_space": False,
    "trim_offsets": False,
    "use_regex": False,
}


@dataclass(frozen=True)
class TiktokenRules:
    pattern: str
    nfc: bool = False


@dataclass(frozen=True)
class PipelineRules:
    """A tokenizer.json without the model's `vocab` and `merges`, which the vocabulary holds."""

    settings: Json


@dataclass(frozen=True)
class SentencePieceRules:
    proto: bytes


@dataclass(frozen=True)
class NoRules:
    reason: str


Rules = TiktokenRules | PipelineRules | SentencePieceRules | NoRules


def split_steps(*patterns: str) -> Json:
    """The pre-tokenizer of a version 2.0 tokenizer.json that cuts by each pattern in turn."""
    steps = [_split({"pattern": pattern, "syntax": "fancy_regex"}) for pattern in patterns]
    return {"type": "Sequence", "pretokenizers": steps}


def old_split_steps(pattern: str, *, byte_level: bool) -> Json:
    """The same in version 1.0, where the byte table is a step of the pre-tokenizer."""
    return {"type": "Sequence", "pretokenizers": [_split(pattern), *[BYTE_LEVEL] * byte_level]}


def _split(regex: Json | str) -> Json:
    return {"type": "Split", "pattern": {"Regex": regex}, "behavior": "Isolated", "invert": False}


def pipeline(model: Json, **steps: Any) -> PipelineRules:
    return PipelineRules({"version": "2.0", "added_tokens": [], "model": model, **steps})
