"""Writing `vocab.json` with its `merges.txt`, and `vocab.txt`, for a model's folder."""

from inspector.core.merges import ListedMerges
from inspector.core.vocabulary import Vocabulary
from inspector.loaders.file import File
from inspector.writers import entries
from inspector.writers.draft import assign_placeholders
from inspector.writers.edit import Edit
from inspector.writers.tokenizer_json import dump_json


def vocab_and_merges(vocabulary: Vocabulary, edit: Edit) -> tuple[bytes, bytes]:
    """Return the content of vocab.json and of merges.txt.

    Slow tokenizers skip the first line of the merges, and need a line end after the last.
    """
    assert isinstance(vocabulary.merges, ListedMerges)
    id_of, old = vocabulary.merges.id_of, vocabulary.merges.pairs(without=set())
    merges = entries.merges_that_stay(old, id_of, edit, vocabulary.spelling.prefix)
    merges += entries.new_merges(vocabulary, edit)
    lines = ["#version: 0.2", *map(" ".join, merges)]
    return dump_json(entries.edited_entries(vocabulary, id_of, edit)), _text_file(lines)


def vocab_txt(vocabulary: Vocabulary, edit: Edit) -> bytes:
    """Return the file with a placeholder on the line of each pruned token."""
    lines = File(vocabulary.source.files[0]).lines()
    for token_id, name in assign_placeholders(edit.pruned, "pruned", vocabulary.data).items():
        lines[token_id] = name.decode()
    return _text_file(lines)


def _text_file(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
