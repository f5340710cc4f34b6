"""Saving a changed vocabulary as a file or as a model's folder, once it has passed its check."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from inspector.analysis.fix.verify import verify
from inspector.core.files import AnyPath, cannot_write
from inspector.core.outputs import check_output, check_parent, writing_output
from inspector.core.progress import Progress
from inspector.core.rules import Json
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import listed, some
from inspector.loaders.detect import load_file
from inspector.loaders.model.folder import GENERATION
from inspector.sources.network import Network
from inspector.writers.edit import Edit
from inspector.writers.folder import draft_folder
from inspector.writers.formats import WRITERS, format_for
from inspector.writers.landing import check_new_folder, new_folder
from inspector.writers.original import Original, files_to_protect, find_original


class Destination(NamedTuple):
    path: Path
    format: str
    """Of the file, or of the folder's main copy of the vocabulary."""
    original: Original | None = None
    """If `path` is to be a folder, the model that it is made from."""

    def __str__(self) -> str:
        return f"{self.path}{os.sep}" if self.original else str(self.path)


class Saved(NamedTuple):
    loaded: Vocabulary
    """The new file, as it loads."""
    used: Vocabulary
    """The same, with the rules that it is to be used with."""
    notes: Sequence[str]
    pass_on: Json
    """More keys for a JSON export."""
    suppresses: bool = False
    """Whether a generation config was written, which lists the pruned ids."""


def names_a_folder(name: AnyPath) -> bool:
    """Whether `--save` means a folder: it ends in a slash, is one, or has no extension.

    The last is needed because a Path loses its final slash. Qwen2.5-7B has no extension.
    """
    has_extension = any(suffix[1:2].isalpha() for suffix in Path(name).suffixes)
    return os.fspath(name).endswith(("/", os.sep)) or Path(name).is_dir() or not has_extension


def file_destination(
    vocabulary: Vocabulary, path: Path, inputs: Iterable[Path] = ()
) -> Destination:
    """Refuse a file that can't or must not be written, before any slow work."""
    check_output(path, [*vocabulary.source.files, *files_to_protect(vocabulary), *inputs])
    check_parent(path)
    return Destination(path, format_for(path, vocabulary))


def destination(
    vocabulary: Vocabulary, name: AnyPath, inputs: Iterable[Path], network: Network
) -> Destination:
    """Check where to save, as a file or a folder. For a folder, a model on the hub is fetched."""
    path = Path(name)
    if not names_a_folder(name):
        return file_destination(vocabulary, path, inputs)
    check_parent(path)
    check_new_folder(path, vocabulary.source.files[0].parent if vocabulary.source.files else None)
    original = find_original(vocabulary, network)
    check_new_folder(path, original.folder)
    main = "tokenizer.json" if "tokenizer.json" in original.copies else vocabulary.format
    return Destination(path, main, original)


def save(
    vocabulary: Vocabulary, to: Destination, edit: Edit, texts: Sequence[str], progress: Progress
) -> Saved:
    """Write the edited vocabulary. Nothing is written unless it passes `verify` with `texts`."""
    if to.original:
        return _save_folder(vocabulary, to.path, to.original, edit, texts, progress)
    draft = WRITERS[to.format](vocabulary, edit, progress)
    loaded = _load_alone(draft.content, to.path)
    used = verify(vocabulary, loaded, draft.content, edit, texts, progress)
    with writing_output(to.path, vocabulary.source.files) as stream:
        stream.write(draft.content)
    notes = list(draft.notes)
    companions = [file.name for file in vocabulary.source.files[1:]]
    if companions and to.format == vocabulary.format:
        notes.append(
            f"The original was read with {some(companions)}. The new file needs the same beside it."
        )
    return Saved(loaded, used, notes, draft.pass_on or {})


def _load_alone(content: bytes, path: Path) -> Vocabulary:
    """Load a draft from a folder of its own, where no config file can change its meaning."""
    try:
        with TemporaryDirectory(prefix="inspector-") as folder:
            copy = Path(folder, "draft")
            copy.write_bytes(content)
            new = load_file(copy)
    except OSError as error:
        raise cannot_write(path, error) from error
    return _named(new, path)


def _named(vocabulary: Vocabulary, path: Path) -> Vocabulary:
    return replace(vocabulary, name=str(path)).with_source(files=(path,))


def _save_folder(
    vocabulary: Vocabulary,
    path: Path,
    original: Original,
    edit: Edit,
    texts: Sequence[str],
    progress: Progress,
) -> Saved:
    """Write the folder, and check each copy of the vocabulary in it against its original."""
    draft = draft_folder(original, vocabulary, edit, progress)
    checked = []
    with new_folder(path) as hidden:
        draft.write_small_files(hidden)
        for copy in draft.copies:
            loaded = _named(load_file(hidden / copy.file), path / copy.file)
            content = draft.contents[copy.file]
            checked.append((loaded, verify(copy.old, loaded, content, copy.edit, texts, progress)))
        draft.write_weights(hidden, progress)
    notes, left_out = list(draft.notes), sorted(set(draft.left_out))
    if left_out:
        notes.append(f"Left out {listed(left_out)}, which would be stale or can't be rewritten.")
    return Saved(*checked[0], notes, {"left_out": left_out}, GENERATION in draft.contents)
