"""A GGUF vocabulary with a merge list: the kinds `gpt2`, `gemma4`, `whitespace` and `hybriddna`."""

from dataclasses import replace

from inspector.core.columns import Reserved
from inspector.core.dialects import to_oniguruma
from inspector.core.rules import (
    METASPACE,
    PATTERN_REMEDY,
    Json,
    PipelineRules,
    pipeline,
    split_steps,
)
from inspector.core.spelling import Spelling
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import build, sentencepiece
from inspector.loaders.gguf_keys import Keys
from inspector.loaders.gguf_names import SCHEMES, Scheme

_MASK_TAKES_SPACE = ("jina-v2-de", "jina-v2-es", "jina-v2-code", "mmbert")


def load(keys: Keys) -> Vocabulary:
    scheme, guess = _scheme(keys)
    entries, reserved = keys.entries, sentencepiece.reserved_by_type(keys.types)
    spelling = Spelling(scheme.byte_level, byte_pieces=not scheme.byte_level, space=scheme.space)
    rules = _rules(keys, scheme, reserved)
    if keys.name("model") == "hybriddna":
        rules = replace(rules, stand_in=True)
        guess = "Inspector can't cut DNA as hybriddna does, so plain BPE is a guess"
    id_of = dict(zip(entries, range(len(entries)), strict=True))
    # Converters rewrite added tokens and leave their merges behind.
    merges = build.lenient_merges(keys.texts("merges"), id_of, spelling)
    return build.from_entries(
        "gguf", "BPE", entries, spelling, rules, reserved, merges=merges, guess=guess
    )


def _scheme(keys: Keys) -> tuple[Scheme, str | None]:
    """Return the scheme, and what to tell the user if it is a guess."""
    name = "gemma4" if keys.name("model") == "gemma4" else keys.name("pre")
    if name in SCHEMES:
        return SCHEMES[name], None
    remedy = f"is a guess{PATTERN_REMEDY}"
    if name:
        return SCHEMES["gpt-2"], f"its pattern '{name[:60]}' is unknown, so gpt2's {remedy}"
    return SCHEMES["default"], f"the file names no pattern, so llama.cpp's default {remedy}"


def _rules(keys: Keys, scheme: Scheme, reserved: Reserved) -> PipelineRules:
    model: Json = {
        "type": "BPE",
        "byte_level": scheme.byte_level,
        "byte_fallback": not scheme.byte_level and not scheme.has_unknown,
        "ignore_merges": scheme.ignore_merges,
    }
    if scheme.has_unknown and keys.unknown_id is not None:
        model["unk_token"] = keys.entries[keys.unknown_id]
    cuts = split_steps(*scheme.patterns)
    if keys.name("model") == "whitespace":
        cuts["pretokenizers"].insert(0, {"type": "WhitespaceSplit"})
    elif scheme.space and keys.name("metaspace.prepend_scheme") == "first":
        cuts["pretokenizers"].insert(0, METASPACE | {"prepend_scheme": "first"})
    rules = pipeline(
        model,
        normalizer=_normalizer(keys, scheme),
        pre_tokenizer=cuts,
        added_tokens=_mask_token(keys, reserved),
    )
    return replace(rules, drops_missing_bytes=model["byte_fallback"])


def _normalizer(keys: Keys, scheme: Scheme) -> Json | None:
    steps: list[Json] = [{"type": "NFC"}] if keys.flag("normalizer.nfc") else []
    lowercase = scheme.lowercase
    if keys.name("model") == "whitespace":
        lowercase = keys.flag("normalizer.lowercase", keys.name("pre") != "whitespace")
    if lowercase:
        steps.append({"type": "Lowercase"})
    if scheme.prepend:
        steps.append({"type": "Prepend", "prepend": scheme.prepend})
    for pattern, content in scheme.replacements:
        matcher = {"String": " "} if pattern == " " else {"Regex": to_oniguruma(pattern)}
        steps.append({"type": "Replace", "pattern": matcher, "content": content})
    return {"type": "Sequence", "normalizers": steps} if steps else None


def _mask_token(keys: Keys, reserved: Reserved) -> list[Json]:
    """Return the mask token where it takes in the white space before it. The file can't say so."""
    if keys.name("pre") in _MASK_TAKES_SPACE:
        mask = "<mask>"
    elif "modern-bert" in keys.name("general.name").lower():
        mask = "[MASK]"
    else:
        return []
    added = (i for i, kind in reserved.items() if kind == "added" and keys.entries[i] == mask)
    return [{"id": token_id, "content": mask, "lstrip": True} for token_id in added]
