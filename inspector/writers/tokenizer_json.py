"""Writing `tokenizer.json`."""

import json
import re

from inspector.core.errors import InspectorError
from inspector.core.progress import Progress
from inspector.core.rules import Json, PipelineRules
from inspector.core.vocabulary import Vocabulary
from inspector.loaders.file import File
from inspector.writers import entries
from inspector.writers.draft import Draft, assign_placeholders
from inspector.writers.edit import Edit
from inspector.writers.pipeline import build_pipeline


def write(vocabulary: Vocabulary, edit: Edit, progress: Progress) -> Draft:
    """Edit a copy of the vocabulary's own tokenizer.json, or build one from another format."""
    notes: tuple[str, ...] = ()
    if vocabulary.format == "tokenizer.json":
        spec, indent = _read_again(vocabulary)
        if edit.new_pattern:
            assert isinstance(vocabulary.rules, PipelineRules)
            spec["pre_tokenizer"] = vocabulary.rules.settings["pre_tokenizer"]
    else:
        (spec, notes), indent = build_pipeline(vocabulary, progress), None
    if isinstance(spec["model"]["vocab"], list):
        _prune_unigram(spec["model"]["vocab"], edit)
    else:
        _edit_model(vocabulary, spec["model"], edit)
    return Draft(dump_json(spec, indent), notes)


def dump_json(content: Json, indent: str | None = None) -> bytes:
    separators = None if indent else (",", ":")
    text = json.dumps(content, ensure_ascii=False, indent=indent, separators=separators)
    return text.encode("utf-8", "backslashreplace")


def _read_again(vocabulary: Vocabulary) -> tuple[Json, str | None]:
    """Return the content of the vocabulary's file, and its indentation."""
    path = vocabulary.source.files[0]
    if not path.is_file():
        raise InspectorError(f"Can't read {path} a second time. Give the path of a regular file.")
    file = File(path)
    indent = re.match(r"\s*\{\r?\n([ \t]+)", file.head_text)
    return file.json, indent[1] if indent else None


def _prune_unigram(pieces: list[list[str]], edit: Edit) -> None:
    """Rename the pruned pieces. Scores stay, since the lowest sets the cost of unknown text."""
    taken = (piece.encode() for piece, _ in pieces)
    for token_id, name in assign_placeholders(edit.pruned, "pruned", taken).items():
        pieces[token_id][0] = name.decode()


def _edit_model(vocabulary: Vocabulary, model: Json, edit: Edit) -> None:
    """Apply the edit to the model's entries and merges.

    A pruned token loses its entry too, or `ignore_merges` would still find it.
    """
    id_of, old = model["vocab"], model.get("merges") or []
    model["vocab"] = entries.edited_entries(vocabulary, id_of, edit)
    new = entries.new_merges(vocabulary, edit)
    if old or new:
        prefix = model.get("continuing_subword_prefix") or ""
        model["merges"] = entries.merges_that_stay(old, id_of, edit, prefix)
        model["merges"] += map(" ".join, new) if old and isinstance(old[0], str) else new
