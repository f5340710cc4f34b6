"""The tokenizer classes of transformers: which ones Inspector reproduces, and from which files.

A class is known by the *stem* of its name: `XLMRobertaTokenizerFast` and the model type
`xlm-roberta` are both `xlmroberta`.
"""

import re
from dataclasses import replace

from inspector.core.rules import Json, NoRules
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import build


def _stems(names: str) -> frozenset[str]:
    return frozenset(names.split())


BERT = _stems(
    "bert convbert distilbert dprcontextencoder dprquestionencoder dprreader electra funnel "
    "layoutlm lxmert mobilebert mpnet prophetnet realm retribert splinter squeezebert"
)
GPT2 = _stems("bart blenderbot codegen deberta gpt2 led longformer luke mvp roberta whisper")
CTC = _stems("wav2vec2ctc wav2vec2")
LLAMA = _stems("llama codellama")
ADD_A_START = LLAMA | _stems("gemma")
"""The classes that add the start token unless the config says not to."""
T5 = _stems("t5 mt5")
OWN_IDS = LLAMA | T5 | _stems("bertgeneration bigbird gemma reformer")
"""The SentencePiece classes that keep the ids of the `.model` file."""
LISTED_IDS = _stems("marian m2m100 small100 speech2text")
"""The SentencePiece classes that take their ids from a `vocab.json`."""
FAIRSEQ_IDS = _stems("layoutxlm mbart mbart50 mluke nllb plbart seamlessm4t xglm xlmroberta")
"""The SentencePiece classes that start with fairseq's four special tokens."""

_REPRODUCED = {
    "vocab.txt": BERT | {"bertjapanese"},
    "vocab.json": GPT2 | {"clip", "openaigpt", "qwen2"},
    "ctc": CTC,
    "sentencepiece": OWN_IDS | LISTED_IDS | FAIRSEQ_IDS | {"camembert", "pegasus"},
    "rwkv": _stems("rwkv rwkv5 rwkv6 rwkvworld"),
}
_WORD_CUTTERS = {
    "bertjapanese": "MeCab or a like tool",
    "bertweet": "its own rules for tweets",
    "cpm": "jieba",
    "cpmant": "jieba",
    "flaubert": "Moses",
    "biogpt": "Moses",
    "fsmt": "Moses",
    "roformer": "jieba",
    "xlm": "Moses",
}
_GENERIC = _stems("pretrained tokenizersbackend auto")
_CTC_MODELS = _stems(
    "data2vecaudio hubert sew sewd unispeech unispeechsat wav2vec2bert wav2vec2conformer wavlm"
)


def stem_of(name: str) -> str:
    return re.sub(r"tokenizer(fast)?$|[-_]", "", name.lower())


def named_in(config: Json) -> str:
    """Return the class that a config names, or that its model type implies, or else ""."""
    name, model_type = config.get("tokenizer_class"), config.get("model_type")
    if isinstance(name, str) and name:
        return "" if stem_of(name) in _GENERIC else name[:80]
    if not isinstance(model_type, str):
        return ""
    stem = stem_of(model_type)
    if stem in _CTC_MODELS:
        return "Wav2Vec2CTCTokenizer"
    known = stem in _WORD_CUTTERS or any(stem in names for names in _REPRODUCED.values())
    return model_type if known else ""


def is_reproduced(name: str, file_format: str) -> bool:
    """Whether Inspector encodes as this class does with a file of this format."""
    return not name or stem_of(name) in _REPRODUCED.get(file_format, ())


def state_guess(vocabulary: Vocabulary, name: str) -> Vocabulary:
    """Mark the rules as a guess if the class is not one that Inspector reproduces."""
    if is_reproduced(name, vocabulary.format):
        return vocabulary
    stem = stem_of(name)
    if stem in _WORD_CUTTERS:
        return with_stand_in(vocabulary, needs_tool(name, _WORD_CUTTERS[stem]))
    if vocabulary.format == "tokenizer.json":  # it holds all of its rules
        return vocabulary
    if vocabulary.format == "sentencepiece":  # many such classes move the ids
        notice = f"Inspector does not know {name}, which may give the pieces other ids."
        vocabulary = build.with_notice(vocabulary, notice)
    return with_stand_in(
        vocabulary,
        f"the config names {name}, which Inspector can't reproduce from this file, so the usual "
        "rules of the format are a guess",
    )


def needs_tool(name: str, tool: str) -> str:
    """Return the warning for a class that cuts words with an outside program, such as MeCab."""
    return f"{name} cuts words with {tool}, which Inspector does not run, so the cuts are a guess"


def with_stand_in(vocabulary: Vocabulary, guess: str) -> Vocabulary:
    """Mark the vocabulary's rules as a guess, so that `defects` reports nothing based on them."""
    if isinstance(vocabulary.rules, NoRules):
        return vocabulary
    rules = replace(vocabulary.rules, stand_in=True)
    return replace(
        vocabulary, rules=rules, guess="; ".join(filter(None, (guess, vocabulary.guess)))
    )
