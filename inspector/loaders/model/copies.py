"""Find the other copies of a vocabulary in a model's folder."""

import posixpath
from collections.abc import Iterable, Sequence
from fnmatch import fnmatch
from pathlib import Path

from inspector.loaders.detect import best_files
from inspector.loaders.model import config, folder

_NAMES = (
    *("tokenizer.json", "tekken.json", "tokenizer.model", "tokenizer.model.v?", "spiece.model"),
    *("sentencepiece.bpe.model", "spm.model", "vocab.json", "vocab.txt"),
    "original/tokenizer.model",
)
"""The names under which a library looks for a vocabulary."""


def wanted(place: str, files: Iterable[str]) -> list[str]:
    """Return those of a repository's files that copies in the folder `place` consist of."""
    patterns = [posixpath.join(place, name) for name in (*_NAMES, "merges.txt")]
    return [file for file in files if any(fnmatch(file, pattern) for pattern in patterns)]


def copies_beside(own_files: Sequence[Path]) -> list[Path]:
    """Return the vocabularies that a library might read in place of the one in these files."""
    if not own_files:
        return []
    first, place = own_files[0], own_files[0].parent
    is_gguf = first.suffix == ".gguf"
    if not is_gguf and not any(fnmatch(first.name, name) for name in _NAMES):
        return []
    found = [path for name in _NAMES for path in sorted(place.glob(name)) if path.is_file()]
    # Without a config, the folder may be a collection of unrelated GGUFs.
    if not any((place / name).is_file() for name in (config.NAME, folder.TOKENIZER)):
        found = [] if is_gguf else found
    elif not is_gguf:  # all quantizations have the same vocabulary
        found += [place / name for name in best_files(p.name for p in place.glob("*.gguf"))[:1]]
    return [path for path in found if path not in own_files]
