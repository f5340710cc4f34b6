"""What a file says about turning text into its tokens, in the form that one library takes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from inspector.core.dialects import to_oniguruma
from inspector.core.errors import InspectorError

Json = dict[str, Any]

PATTERN_REMEDY = "; --pattern gives yours"
"""How a vocabulary's `guess` ends if it is the pattern that was guessed."""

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

ADDED_TOKEN_FLAGS = ("single_word", "lstrip", "rstrip", "normalized")
"""The options of tokenizer.json that say where an added token is found in a text."""

BYTE_LEVEL: Json = {
    "type": "ByteLevel",
    "add_prefix_space": False,
    "trim_offsets": False,
    "use_regex": False,
}
METASPACE: Json = {
    "type": "Metaspace",
    "replacement": "▁",
    "prepend_scheme": "always",
    "split": False,
}
"""SentencePiece's pre-tokenizer: it writes a space as `▁`, and puts one before the text."""


@dataclass(frozen=True, kw_only=True)
class _Rules:
    stand_in: bool = False
    """Whether these rules stand in for a tokenizer that Inspector can't reproduce.

    The vocabulary's `guess` then names it, and no defect is reported that rests on the rules.
    """


@dataclass(frozen=True)
class TiktokenRules(_Rules):
    pattern: str
    nfc: bool = False
    nfkc: bool = False


@dataclass(frozen=True)
class PipelineRules(_Rules):
    """A tokenizer.json without the model's `vocab` and `merges`, which the vocabulary holds."""

    settings: Json
    keeps_unknown: bool = False
    """Whether text with no token stays a piece of its own, as in subword-nmt."""
    drops_missing_bytes: bool = False
    """Whether a byte with no byte piece is left out after merging, as in llama.cpp."""
    repairs_text: bool = False
    """Whether ftfy and HTML unescaping come before the normalizer, as in CLIP's own code."""


@dataclass(frozen=True)
class SentencePieceRules(_Rules):
    proto: bytes
    space_after_added: bool = True
    """Whether the text after an added token that the proto lacks gets a dummy prefix too."""
    by_text: bool = False
    """Whether the proto only splits, and each piece's id is looked up in the vocabulary."""
    nfc: bool = False
    added_first: bool = False
    """Whether the text is cut at every added token before the proto sees it, as in llama.cpp."""
    strip_after_added: bool = False
    """Whether an added token takes in the white space after it."""


@dataclass(frozen=True)
class LongestMatchRules(_Rules):
    """The longest token that the rest of the text starts with comes next, as in RWKV."""


@dataclass(frozen=True)
class NoRules(_Rules):
    reason: str


Rules = TiktokenRules | PipelineRules | SentencePieceRules | LongestMatchRules | NoRules


def empty_match(pattern: str) -> InspectorError:
    return InspectorError(
        f"The pattern '{pattern[:80]}' matches empty text, so it can't cut text into pre-tokens. "
        "Give one that always takes a character, as x+ does where x* does not."
    )


def steps_of(settings: Json) -> Iterator[Json]:
    """Yield each step of a pipeline's normalizer and pre-tokenizer, out of their sequences."""
    for key in ("normalizer", "normalizers", "pre_tokenizer", "pretokenizers"):
        value = settings.get(key)
        for step in value if isinstance(value, list) else [value]:
            if isinstance(step, dict):
                yield step
                yield from steps_of(step)


def split_steps(*patterns: str, keep_unmatched: bool = True) -> Json:
    """Return a pre-tokenizer that cuts by each pattern, in tiktoken's dialect, in turn."""
    steps = [_split(to_oniguruma(pattern), keep_unmatched) for pattern in patterns]
    return {"type": "Sequence", "pretokenizers": steps}


def _split(regex: Json | str, keep_unmatched: bool = True) -> Json:
    behavior, invert = ("Isolated", False) if keep_unmatched else ("Removed", True)
    return {"type": "Split", "pattern": {"Regex": regex}, "behavior": behavior, "invert": invert}


def then_byte_table(pre_tokenizer: Json | None) -> Json:
    """Return a pre-tokenizer that also spells each pre-token in GPT-2's byte table."""
    steps = pre_tokenizer.get("pretokenizers", [pre_tokenizer]) if pre_tokenizer else []
    return {"type": "Sequence", "pretokenizers": [*steps, BYTE_LEVEL]}


def pipeline(model: Json, **steps: Any) -> PipelineRules:
    """Return rules in version 1.0 of tokenizer.json, which every tokenizers release reads.

    `"byte_level": True` in the model adds the step that spells bytes to the pre-tokenizer.
    """
    model = dict(model)
    if model.pop("byte_level", False):
        steps["pre_tokenizer"] = then_byte_table(steps.get("pre_tokenizer"))
    return PipelineRules({"version": "1.0", "added_tokens": [], "model": model, **steps})


def cut_by(rules: PipelineRules, pattern: str, *, byte_level: bool) -> PipelineRules:
    """Return the rules with a pre-tokenizer that cuts by this pattern alone."""
    if rules.settings.get("version") == "2.0":  # here the model says whether it is byte level
        step = _split({"pattern": pattern, "syntax": "fancy_regex"})
    else:
        step = then_byte_table(split_steps(pattern)) if byte_level else split_steps(pattern)
    return replace(rules, settings=rules.settings | {"pre_tokenizer": step})
