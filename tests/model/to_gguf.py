"""Convert a model's folder to GGUF without torch: GPT-2, or a Llama with SmolLM2's tokenizer.

Run it as `python -m tests.model.to_gguf FOLDER OUT.gguf`. Matrices are quantized to 8 bits.
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401  (it teaches numpy bfloat16)
import numpy as np
from safetensors import safe_open

_QUANTIZED = gguf.GGMLQuantizationType.Q8_0
_ARCHITECTURES = {"gpt2": gguf.MODEL_ARCH.GPT2, "llama": gguf.MODEL_ARCH.LLAMA}
_PRE_TOKENIZERS = {"gpt2": "gpt-2", "llama": "smollm"}


def convert(folder, target):
    folder = Path(folder)
    config = _read(folder / "config.json")
    writer = gguf.GGUFWriter(target, config["model_type"])
    if config["model_type"] == "gpt2":
        _add_gpt2_shape(writer, config)
    else:
        _add_llama_shape(writer, config)
    _add_tokenizer(writer, folder, config)
    _add_tensors(writer, folder, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return Path(target)


def _read(path):
    return json.loads(path.read_bytes())


def _layers(config):
    return config.get("n_layer") or config["num_hidden_layers"]


def _add_gpt2_shape(writer, config):
    writer.add_block_count(_layers(config))
    writer.add_context_length(config["n_positions"])
    writer.add_embedding_length(config["n_embd"])
    writer.add_feed_forward_length(4 * config["n_embd"])
    writer.add_head_count(config["n_head"])
    writer.add_layer_norm_eps(config["layer_norm_epsilon"])


def _add_llama_shape(writer, config):
    writer.add_block_count(_layers(config))
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _add_tokenizer(writer, folder, config):
    tokenizer = _read(folder / "tokenizer.json")
    # llama.cpp wants a token for every row of the embeddings, padding included.
    tokens = [(f"[PAD{row}]", gguf.TokenType.UNUSED) for row in range(config["vocab_size"])]
    for text, token_id in tokenizer["model"]["vocab"].items():
        tokens[token_id] = text, gguf.TokenType.NORMAL
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]] = added["content"], kind
    merges = tokenizer["model"]["merges"]

    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_PRE_TOKENIZERS[config["model_type"]])
    writer.add_token_list([text for text, _ in tokens])
    writer.add_token_types([kind for _, kind in tokens])
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    if template := _read(folder / "tokenizer_config.json").get("chat_template"):
        writer.add_chat_template(template)


def _add_tensors(writer, folder, config):
    names = gguf.get_tensor_name_map(_ARCHITECTURES[config["model_type"]], _layers(config))
    for name, tensor in _tensors(folder):
        if name.endswith((".attn.bias", ".attn.masked_bias")):  # GPT-2's causal masks
            continue
        new_name = names.get_name(name, try_suffixes=(".weight", ".bias"))
        tensor = np.ascontiguousarray(_in_llama_cpp_layout(name, tensor, config))
        if tensor.ndim == 1 or new_name.startswith("position_embd"):
            writer.add_tensor(new_name, tensor)
        else:
            writer.add_tensor(new_name, gguf.quantize(tensor, _QUANTIZED), raw_dtype=_QUANTIZED)


def _tensors(folder):
    for path in sorted(folder.glob("*.safetensors")):
        with safe_open(path, "numpy") as file:
            for name in file.keys():  # noqa: SIM118  (it is no dict)
                yield name, file.get_tensor(name).astype(np.float32)


def _in_llama_cpp_layout(name, tensor, config):
    if name.endswith(("c_attn.weight", "c_proj.weight", "c_fc.weight")):
        return tensor.T  # GPT-2's Conv1D is a linear layer, transposed
    if name.endswith(("q_proj.weight", "k_proj.weight")):
        # Transformers rotates the two halves of a head, and llama.cpp neighbouring rows.
        heads = config["num_attention_heads" if "q_proj" in name else "num_key_value_heads"]
        return tensor.reshape(heads, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
    return tensor


if __name__ == "__main__":
    convert(*sys.argv[1:])
