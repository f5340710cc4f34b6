"""How to encode with a merge list, whose file holds no rules: by the config's class, or a guess."""

from typing import NamedTuple

from inspector.core.rules import (
    METASPACE,
    PATTERN_REMEDY,
    PATTERNS,
    Json,
    NoRules,
    Rules,
    pipeline,
    split_steps,
)
from inspector.core.spelling import Spelling
from inspector.loaders import clip, tokenizer_classes
from inspector.loaders.companions import Companions


class RuleChoice(NamedTuple):
    rules: Rules
    guess: str | None = None


def choose(spelling: Spelling, id_of: dict[str, int], beside: Companions) -> RuleChoice:
    """Return the rules of the config's class, or else the usual ones for this spelling."""
    if spelling.suffix in id_of and spelling.suffix:
        return RuleChoice(
            NoRules(f"no library encodes with {spelling.suffix} as a symbol of its own")
        )
    model, stem = _model(spelling, id_of, beside), beside.class_stem
    if stem == "clip":
        return RuleChoice(clip.rules())
    if stem == "openaigpt":
        flags = {"clean_text": True, "handle_chinese_chars": True, "lowercase": True}
        normalizer = {"type": "BertNormalizer", "strip_accents": None, **flags}
        return RuleChoice(
            pipeline(model, normalizer=normalizer, pre_tokenizer={"type": "BertPreTokenizer"})
        )
    if stem == "qwen2":
        cuts = split_steps(PATTERNS["qwen"])
        return RuleChoice(pipeline(model, normalizer={"type": "NFC"}, pre_tokenizer=cuts))
    if stem in tokenizer_classes.GPT2 and spelling == Spelling(byte_table=True):
        if beside.config.get("add_prefix_space", stem == "blenderbot") is True:
            step = {"type": "ByteLevel", "add_prefix_space": True, "trim_offsets": False}
            return RuleChoice(pipeline(model | {"byte_level": False}, pre_tokenizer=step))
        if stem != "gpt2":  # many models with patterns of their own name GPT2Tokenizer
            return RuleChoice(pipeline(model, pre_tokenizer=split_steps(PATTERNS["gpt2"])))
    return _guess(model, spelling)


def _model(spelling: Spelling, id_of: dict[str, int], beside: Companions) -> Json:
    names = (beside.token("unk_token", "<unk>"), "[UNK]")
    unknown = next((name for name in names if name in id_of), None)
    return {
        "type": "BPE",
        "byte_level": spelling.byte_table,
        "byte_fallback": "<0x00>" in id_of,
        "continuing_subword_prefix": spelling.prefix or None,
        "end_of_word_suffix": spelling.suffix or None,
        "unk_token": None if spelling.byte_table else unknown,
    }


def _guess(model: Json, spelling: Spelling) -> RuleChoice:
    if spelling == clip.SPELLING:
        rules, how = clip.rules(), "CLIP's"
    elif spelling.byte_table:
        rules, how = pipeline(model, pre_tokenizer=split_steps(PATTERNS["gpt2"])), "gpt2's"
    elif spelling.space:
        rules, how = pipeline(model, pre_tokenizer=METASPACE), "SentencePiece's way"
    elif spelling.prefix:
        rules = pipeline(model, pre_tokenizer={"type": "Whitespace"})
        how = "cutting at white space and punctuation"
    else:
        rules = pipeline(model, pre_tokenizer={"type": "WhitespaceSplit"})
        how = "cutting at white space"
    return RuleChoice(rules, f"the files hold no pattern, so {how} is a guess{PATTERN_REMEDY}")
