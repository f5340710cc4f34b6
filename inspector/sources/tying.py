"""Find a model's input and output embeddings, and tell whether they are one matrix (tied)."""

import re
from typing import Any

from inspector.sources.model_files import ModelFiles, read, read_json
from inspector.sources.safetensors import Checkpoint, Tensor

_INPUT = re.compile(
    r"(^|\.)(wte|embed_tokens|word_embeddings|embed_in|tok_embeddings|token_embeddings?|shared"
    r"|embeddings?|embed|emb)\.(q?weight|weight_packed)$"
)
_OUTPUT = re.compile(
    r"(^|\.)(lm_head(\.linear)?|embed_out|proj_out|ff_out|head|output|output_layer"
    r"|output_projection|decoder|vocab_projector)\.(q?weight|weight_packed)$"
)
_IN_A_LAYER = re.compile(r"\.\d+\.")
_OTHER_MEDIA = re.compile(r"vision|visual|audio")

_TIE_KEYS = ("tie_word_embeddings", "weight_tying", "tie_embeddings")
_UNTIED_BY_DEFAULT = (
    "apertus codegen deepseek_v2 deepseek_v3 exaone4 falcon_h1 glm glm4 glm4_moe gpt_neox gpt_oss "
    "gptj granite granitemoe jamba llama llama4_text mamba2 ministral mistral mixtral mt5 nemotron "
    "olmo olmo2 olmo3 olmoe persimmon phi phi3 phimoe qwen2 qwen2_5_vl qwen2_moe qwen2_vl qwen3 "
    "qwen3_moe qwen3_next rwkv seed_oss stablelm"
)
"""The model types that transformers leaves untied when the config does not say. It ties others."""

_SAMPLE_BYTES = 1 << 18


def find_matrices(checkpoint: Checkpoint) -> tuple[Tensor | None, Tensor | None]:
    """Return the input and the output matrix. A checkpoint may store only one of them."""
    names = sorted(checkpoint.names, key=lambda name: (bool(_OTHER_MEDIA.search(name)), len(name)))
    inputs = next(map(checkpoint.tensor, filter(_INPUT.search, names)), None)
    for name in names:
        if _OUTPUT.search(name) and not _IN_A_LAYER.search(name):
            outputs = checkpoint.tensor(name)
            # A classifier's `head` has a row for each class, not for each token.
            if inputs is None or outputs.shape[:1] == inputs.shape[:1]:
                return inputs, outputs
    return inputs, None


def is_tied(model: ModelFiles, inputs: Tensor | None, outputs: Tensor | None) -> bool:
    """Compare the first rows of the two matrices or, where that is impossible, ask the config."""
    if inputs and outputs and inputs.dtype == outputs.dtype:
        size = min(_SAMPLE_BYTES, inputs.size)
        first, second = (read(model, t.file, t.start, size) for t in (inputs, outputs))
        return first == second
    config = read_json(model, "config.json") if "config.json" in model.files else {}
    said = _config_says_tied(config)
    return (inputs is None or outputs is None) if said is None else said


def _config_says_tied(config: dict[str, Any]) -> bool | None:
    """In a multimodal model, the text model's settings outrank the outer ones."""
    nested = (config.get(key) for key in ("text_config", "llm_config", "language_config"))
    sections = [*(section for section in nested if isinstance(section, dict)), config]
    for section in sections:
        for key in _TIE_KEYS:
            if isinstance(section.get(key), bool):
                return bool(section[key])
    return False if sections[0].get("model_type") in _UNTIED_BY_DEFAULT.split() else None
