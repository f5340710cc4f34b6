"""The rules that transformers 5 puts in place of those in a tokenizer.json.

Its tokenizer classes take only the tokens and merges from the file, and build the normalizer and
the pre-tokenizer in code. The tables here are those of transformers 5.27.
"""

from dataclasses import replace

from inspector.core.rules import BYTE_LEVEL, PATTERNS, Json, PipelineRules, split_steps
from inspector.core.source import ClassRules
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import gguf_names, tokenizer_classes, vocab_txt
from inspector.loaders.companions import Companions

_NFC = {"type": "NFC"}
_DIGITS = {"type": "Digits", "individual_digits": True}
_QWEN_PATTERNS = {"qwen2": PATTERNS["qwen"], "qwen35": gguf_names.QWEN_3_5}


def _by_model_type(**classes: str) -> dict[str, str]:
    return {model_type: name for name, types in classes.items() for model_type in types.split()}


_FORCED = _by_model_type(
    Qwen2Tokenizer="qwen2",
    Qwen3_5Tokenizer="qwen3_5 qwen3_5_moe qwen3_5_moe_text qwen4_exp",
    TokenizersBackend="arctic ernie4_5 ernie4_5_moe flex_olmo glm glm4 glm4_moe gpt_bigcode "
    "granite granitemoe granitemoehybrid granitemoeshared hyperclovax internlm2 internlm3 jamba "
    "llava llava_next minicpm3 minicpmv minimax_m2 ministral ministral3 mistral mistral3 mixtral "
    "modernbert molmo molmo2 nemotron olmo2 olmo3 phi3 phi3_v phimoe smolvlm stablelm",
)
"""The class of a model type whatever its config names. TokenizersBackend keeps the file's rules."""
_DEFAULTS = _by_model_type(
    BertTokenizer="bert distilbert electra",
    CohereTokenizer="cohere cohere2",
    GPT2Tokenizer="codegen dbrx gpt2 gpt_neo gptj opt phi starcoder2",
    GPTNeoXTokenizer="gpt_neox mamba mamba2 mpt olmo olmoe",
    Qwen2Tokenizer="qwen2_moe qwen2_vl qwen2_5_vl qwen3 qwen3_moe qwen3_next qwen3_vl",
    RobertaTokenizer="bart longformer roberta",
)
"""The class of a model type whose config names none."""


def note(vocabulary: Vocabulary, beside: Companions) -> Vocabulary:
    """Record the rules of the config's class, if it has rules of its own."""
    rules, name = vocabulary.rules, _class_used(beside)
    if not isinstance(rules, PipelineRules) or rules.settings.get("version") == "2.0":
        return vocabulary  # transformers can't read version 2.0
    steps = _steps(tokenizer_classes.stem_of(name), beside.config, vocabulary)
    if steps is None:
        return vocabulary
    imposed = ClassRules(name, replace(rules, settings=rules.settings | steps))
    return vocabulary.with_source(class_rules=imposed)


def _class_used(beside: Companions) -> str:
    """Return the class that AutoTokenizer picks, or "" for one that the folder's code defines."""
    if forced := _FORCED.get(beside.model_type):
        return forced
    if "auto_map" in beside.config:
        return ""
    named = beside.config.get("tokenizer_class")
    return named[:80] if isinstance(named, str) else _DEFAULTS.get(beside.model_type, "")


def _steps(stem: str, config: Json, vocabulary: Vocabulary) -> Json | None:
    """Return a class's normalizer and pre-tokenizer, or None if they are not known."""
    if stem in ("bert", "distilbert", "electra") and vocabulary.model == "WordPiece":
        strip_accents = config.get("strip_accents")
        settings = vocab_txt.bert_rules(
            "[UNK]",
            lowercase=config.get("do_lower_case") is not False,
            strip_accents=strip_accents if isinstance(strip_accents, bool) else None,
            split_han=config.get("tokenize_chinese_chars") is not False,
        ).settings
        return {key: settings[key] for key in ("normalizer", "pre_tokenizer")}
    prefix = config.get("add_prefix_space", stem == "blenderbot") is True
    spelled = BYTE_LEVEL | {"add_prefix_space": prefix}
    cut_and_spelled = spelled | {"use_regex": True}
    if stem in _QWEN_PATTERNS:
        return _pipeline(_NFC, *split_steps(_QWEN_PATTERNS[stem])["pretokenizers"], spelled)
    if stem == "cohere":
        return _pipeline(_NFC, _DIGITS, cut_and_spelled)
    if stem == "gptneox":
        return _pipeline(_NFC, cut_and_spelled)
    return _pipeline(None, cut_and_spelled) if stem in tokenizer_classes.GPT2 else None


def _pipeline(normalizer: Json | None, *cuts: Json) -> Json:
    sequence = {"type": "Sequence", "pretokenizers": list(cuts)}
    return {"normalizer": normalizer, "pre_tokenizer": sequence}
