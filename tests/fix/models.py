"""Tiny model folders that know only English, and Hindi text to extend them with."""

import io
import json
from functools import cache
from pathlib import Path

import ml_dtypes
import numpy as np
import sentencepiece
from safetensors import deserialize
from safetensors.numpy import save_file

from inspector.core.rules import BYTE_LEVEL
from inspector.core.spelling import BYTE_TABLE
from inspector.languages.parallel import parallel_text
from tests.fix.small import FLAGS, numbered
from tests.support import ROOT

HINDI = ROOT / "samples/corpus/hindi.txt"
ENGLISH = parallel_text("en")
UNSEEN_HINDI = parallel_text("hi")
TYPES = {"F32": np.float32, "F16": np.float16, "BF16": ml_dtypes.bfloat16}
INPUT, OUTPUT = "model.embed_tokens.weight", "lm_head.weight"

# No built-in sentence has qx, so these five can be pruned. They are ids 259 to 263.
MERGES = ["Ġ t", "h e", "Ġt he", "q x", "qx j", "qxj z", "z q", "qx qx"]
SPECIAL = {"<|endoftext|>": 264, "<|im_end|>": 265}
SIZE = 266


def read(path):
    return json.loads(Path(path).read_bytes())


def write(path, content):
    Path(path).write_text(json.dumps(content), encoding="utf-8")


def byte_level(folder="model", **weights):
    """Like Qwen's, its special tokens follow the vocabulary and are not in it."""
    folder = Path(folder)
    folder.mkdir()
    vocab = numbered([*BYTE_TABLE, *(merge.replace(" ", "") for merge in MERGES)])
    added = {i: {"content": text, "special": True, **FLAGS} for text, i in SPECIAL.items()}
    spec = {
        "version": "1.0",
        "added_tokens": [{"id": token_id, **token} for token_id, token in added.items()],
        "pre_tokenizer": BYTE_LEVEL | {"use_regex": True},
        "decoder": BYTE_LEVEL,
        "model": {"type": "BPE", "vocab": vocab, "merges": MERGES},
    }
    write(folder / "tokenizer.json", spec)
    write(folder / "vocab.json", vocab)
    (folder / "merges.txt").write_text("\n".join(["#version: 0.2", *MERGES, ""]), "utf-8")
    tokens = {"eos_token": "<|im_end|>", "added_tokens_decoder": added}
    write(folder / "tokenizer_config.json", {"tokenizer_class": "GPT2Tokenizer", **tokens})
    write(folder / "generation_config.json", {"eos_token_id": 265, "_from_model_config": True})
    return with_weights(folder, **{"rows": SIZE, "eos": 265} | weights)


@cache
def _pieces():
    content = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*ENGLISH.splitlines(), *["qxjz"] * 50]),
        model_writer=content,
        model_type="bpe",
        vocab_size=400,
        byte_fallback=True,
        normalization_rule_name="identity",
        remove_extra_whitespaces=False,
        num_threads=1,
        minloglevel=2,
    )
    return content.getvalue()


def of_pieces(folder="model"):
    """Like Mistral's, it has a tokenizer.model, and spells other scripts in bytes."""
    folder = Path(folder)
    folder.mkdir()
    (folder / "tokenizer.model").write_bytes(_pieces())
    tokens = {"bos_token": "<s>", "eos_token": "</s>", "unk_token": "<unk>"}
    options = {"tokenizer_class": "LlamaTokenizer", "add_bos_token": True, "legacy": False}
    write(folder / "tokenizer_config.json", tokens | options)
    return with_weights(folder, rows=400, eos=2)


def with_weights(folder, rows, eos, dtype="F32", tied=True, sharded=False):
    """A layer has a matrix with as many rows as there are tokens, by chance."""
    chance = np.random.default_rng(0)
    shapes = {INPUT: (rows, 8), "model.layers.0.mlp.up_proj.weight": (rows, 8)}
    shapes |= {"model.norm.weight": (8,)}
    if not tied:
        shapes |= {OUTPUT: (rows, 8), "lm_head.bias": (rows,)}
    arrays = {name: chance.normal(size=s).astype(TYPES[dtype]) for name, s in shapes.items()}
    file_of = {name: f"model-{n}.safetensors" for n, name in enumerate(arrays)}
    if sharded:
        for name, file in file_of.items():
            save_file({name: arrays[name]}, folder / file, {"format": "pt"})
        totals = {"total_size": sum(array.nbytes for array in arrays.values())}
        write(folder / "model.safetensors.index.json", {"metadata": totals, "weight_map": file_of})
    else:
        save_file(arrays, folder / "model.safetensors", {"format": "pt"})
    config = {"model_type": "llama", "architectures": ["LlamaForCausalLM"], "vocab_size": rows}
    write(folder / "config.json", config | {"tie_word_embeddings": tied, "eos_token_id": eos})
    return folder


def tensors(folder):
    """Read a folder's weights with the format's own library."""
    files = Path(folder).glob("*.safetensors")
    return {
        name: np.frombuffer(tensor["data"], TYPES[tensor["dtype"]]).reshape(tensor["shape"])
        for file in files
        for name, tensor in deserialize(file.read_bytes())
    }


def contents(folder):
    files = filter(Path.is_file, Path(folder).rglob("*"))
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
