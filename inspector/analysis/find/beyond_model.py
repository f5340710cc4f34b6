"""Tokens that the model has no embedding for, by the config.json beside the vocabulary."""

from collections.abc import Iterator
from pathlib import Path

from inspector.analysis.find.unreachable import Flaw
from inspector.core.progress import Progress
from inspector.core.vocabulary import Vocabulary
from inspector.loaders.model import config


def beyond_model(vocabulary: Vocabulary, progress: Progress) -> Iterator[Flaw]:
    """Yield each token, special ones too, whose id is at or past the model's `vocab_size`."""
    size = model_size(vocabulary)
    if size is None:
        return
    reason = f"config.json gives a vocab_size of {size:,}, so the model fails on this id"
    for token_id in vocabulary.ids:
        if token_id >= size:
            yield Flaw(token_id, "id past the model's vocab_size", reason)


def config_path(vocabulary: Vocabulary) -> Path | None:
    """Return the config.json beside the vocabulary's file, if there is one."""
    files = vocabulary.source.files
    path = files[0].with_name(config.NAME) if files else None
    return path if path and path.is_file() else None


def model_size(vocabulary: Vocabulary) -> int | None:
    """Return the model's `vocab_size`, or None if no config.json gives one."""
    path = config_path(vocabulary)
    return config.read(path.parent).vocab_size if path else None
