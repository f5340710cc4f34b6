"""Find a model's input and output embeddings, and tell whether they are one matrix (tied)."""

import re

from inspector.loaders.model import config
from inspector.sources.model_files import ModelFiles, read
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
    has_config = config.NAME in model.files
    said = config.read(model.whole(config.NAME).parent).is_tied if has_config else None
    return (inputs is None or outputs is None) if said is None else said
