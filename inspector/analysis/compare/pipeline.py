"""Short descriptions of what a tokenizer does to a text before and after its model."""

import hashlib
import json
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from inspector.core.dialects import to_oniguruma
from inspector.core.errors import InspectorError
from inspector.core.rules import Json, PipelineRules, SentencePieceRules, TiktokenRules, steps_of
from inspector.core.vocabulary import Vocabulary
from inspector.writers.patterns import PATTERN_NAMES

NONE = "none"

_NO_EFFECT_ON_IDS = ("type", "trim_offsets", "str_rep")


def normalizer(vocabulary: Vocabulary) -> str:
    """Describe the normalizer, as in "NFC, Lowercase"."""
    match rules := vocabulary.rules:
        case TiktokenRules() if rules.nfc or rules.nfkc:
            return "NFKC" if rules.nfkc else "NFC"
        case PipelineRules(settings):
            return _describe(steps_of({"normalizer": settings.get("normalizer")}))
        case SentencePieceRules(proto) if table := _normalizer_spec(proto).precompiled_charsmap:
            return _precompiled(table)
    return NONE


def pre_tokenizer(vocabulary: Vocabulary) -> str:
    """Describe how text is cut. For SentencePiece, which cuts none, it is what spaces become."""
    match vocabulary.rules:
        case TiktokenRules(pattern):
            return _split(to_oniguruma(pattern))
        case PipelineRules(settings):
            steps = [settings.get("piece_normalizer"), settings.get("pre_tokenizer")]
            return _describe(steps_of({"pretokenizers": steps}))
        case SentencePieceRules(proto):
            spec = _normalizer_spec(proto)
            options = ("add_dummy_prefix", "remove_extra_whitespaces")
            return f"SentencePiece({', '.join(name for name in options if getattr(spec, name))})"
    return NONE


def tokenizer_json(vocabulary: Vocabulary) -> Json | None:
    """Return all but the tokens and merges of a tokenizer.json, or None for another format."""
    rules = vocabulary.rules
    is_one = vocabulary.format == "tokenizer.json"
    return rules.settings if is_one and isinstance(rules, PipelineRules) else None


def post_processor(settings: Json) -> str:
    """Describe the ids that a tokenizer.json puts around one text, as in "101 text 102"."""
    before, after = added_ids(settings)
    return " ".join(map(str, [*before, "text", *after]))


def added_ids(settings: Json) -> tuple[list[int], list[int]]:
    """Return the ids that a tokenizer.json puts before one text, and those after it."""
    parts: list[Any] = ["text"]
    with _reading_post_processor():
        for step in _processors(settings):
            if "cls" in step and "sep" in step:
                parts = [int(step["cls"][1]), *parts, int(step["sep"][1])]
            elif "single" in step:
                parts = [x for item in step["single"] for x in _template_ids(item, step) or parts]
        place = parts.index("text")
    return parts[:place], parts[place + 1 :]


def added_names(settings: Json) -> dict[str, int]:
    """Return the id that the post-processor states for each token that it names."""
    names: Json = {}
    with _reading_post_processor():
        for step in _processors(settings):
            names |= dict(step[key] for key in ("cls", "sep") if key in step)
            for special in (step.get("special_tokens") or {}).values():
                names |= dict(zip(special["tokens"], special["ids"], strict=True))
        return {name: int(token_id) for name, token_id in names.items()}


def _processors(settings: Json) -> list[Json]:
    step = settings.get("post_processor") or {}
    return list(step.get("processors", [step]))


@contextmanager
def _reading_post_processor() -> Iterator[None]:
    """No loader reads this part of the file, so it may have any shape."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise InspectorError(
            "The post_processor of the tokenizer.json is damaged. Fix it, or download it again."
        ) from error


def literal_texts(vocabulary: Vocabulary) -> list[str]:
    """Return the strings that the steps look for, so that a test can include them."""
    if not isinstance(vocabulary.rules, PipelineRules):
        return []
    steps = list(steps_of(vocabulary.rules.settings))
    values = [step.get("delimiter") for step in steps]
    values += [value for step in steps for value in dict(step.get("pattern") or {}).values()]
    return [f"a{value}b" for value in values if isinstance(value, str)]


def _template_ids(item: Json, template: Json) -> list[int]:
    """Return the ids of one item of a template, or none where the item is the text itself."""
    if "SpecialToken" in item:
        return list(map(int, template["special_tokens"][item["SpecialToken"]["id"]]["ids"]))
    return list(item.get("ids", ()))


def _describe(steps: Iterator[Json]) -> str:
    return ", ".join(filter(None, map(_describe_step, steps))) or NONE


def _describe_step(step: Json) -> str:
    """Return "" for a step that has no effect on the ids."""
    kind = str(step.get("type"))
    options = {key: value for key, value in step.items() if key not in _NO_EFFECT_ON_IDS}
    if kind == "Sequence":
        return ""
    if kind == "Precompiled":
        return _precompiled(b64decode(options.get("precompiled_charsmap") or ""))
    if kind == "ByteLevel":
        prefix = ["a space before the text"] if options.get("add_prefix_space") else []
        cut = ["Split(gpt2's pattern)"] if options.get("use_regex", True) else []
        return ", ".join(prefix + cut)
    if kind == "Split" and options.get("behavior") == "Isolated" and "Regex" in options["pattern"]:
        regex = options["pattern"]["Regex"]
        return _split(regex if isinstance(regex, str) else regex["pattern"])
    shown = [f"{key}={json.dumps(options[key], ensure_ascii=False)}" for key in sorted(options)]
    return f"{kind}({', '.join(shown)})" if shown else kind


def _split(pattern: str) -> str:
    name = PATTERN_NAMES.get(pattern)
    return f"Split({name}'s pattern)" if name else f"Split({pattern})"


def _precompiled(table: bytes) -> str:
    return f"Precompiled({hashlib.sha256(table).hexdigest()[:8]})"


def _normalizer_spec(proto: bytes) -> Any:
    from sentencepiece.sentencepiece_model_pb2 import ModelProto

    return ModelProto.FromString(proto).normalizer_spec
