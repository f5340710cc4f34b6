"""Writing `tokenizer.json`."""

import json
import re
from collections.abc import Set

from inspector.core.errors import InspectorError
from inspector.core.progress import Progress
from inspector.core.rules import Json
from inspector.core.vocabulary import Vocabulary
from inspector.loaders.file import File
from inspector.writers.draft import Draft, assign_placeholders
from inspector.writers.pipeline import build_pipeline


def write(vocabulary: Vocabulary, pruned: Set[int], progress: Progress) -> Draft:
    """Edit a copy of the vocabulary's own tokenizer.json, or build one from another format."""
    notes: tuple[str, ...] = ()
    if vocabulary.format == "tokenizer.json":
        spec, indent = _read_again(vocabulary)
    else:
        (spec, notes), indent = build_pipeline(vocabulary, progress), None
    _prune(spec["model"], pruned)
    separators = None if indent else (",", ":")
    text = json.dumps(spec, ensure_ascii=False, indent=indent, separators=separators)
    return Draft(text.encode("utf-8", "backslashreplace"), notes)


def _read_again(vocabulary: Vocabulary) -> tuple[Json, str | None]:
    """Return the content of the vocabulary's file, and its indentation."""
    path = vocabulary.source.files[0]
    if not path.is_file():
        raise InspectorError(f"Can't read {path} a second time. Give the path of a regular file.")
    file = File(path)
    indent = re.match(r"\s*\{\r?\n([ \t]+)", file.head_text)
    return file.json, indent[1] if indent else None


def _prune(model: Json, pruned: Set[int]) -> None:
    """Rename the entries, and drop each merge that uses or makes one.

    Dropping the merges alone would leave a token within reach of `ignore_merges`.
    """
    vocab = model["vocab"]
    entries = [piece for piece, _ in vocab] if isinstance(vocab, list) else vocab
    names = assign_placeholders(pruned, "pruned", taken=map(str.encode, entries))
    if isinstance(vocab, list):  # Unigram: the lowest score sets the cost of unknown text
        for token_id, name in names.items():
            vocab[token_id][0] = name.decode()
        return
    gone = {entry for entry, token_id in vocab.items() if token_id in names}
    model["vocab"] = {
        names[token_id].decode() if token_id in names else entry: token_id
        for entry, token_id in vocab.items()
    }
    prefix = model.get("continuing_subword_prefix") or ""

    def stays(merge: str | list[str]) -> bool:
        left, right = merge.split(" ") if isinstance(merge, str) else merge
        return gone.isdisjoint((left, right, left + right[len(prefix) :]))

    if model.get("merges"):
        model["merges"] = list(filter(stays, model["merges"]))
