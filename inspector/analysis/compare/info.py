"""A vocabulary in one row."""

from typing import TypedDict

from inspector.core.vocabulary import Vocabulary


class InfoRow(TypedDict):
    vocab: str
    format: str
    model: str
    ordinary: int
    fragments: int
    reserved: int
    merges: int
    digest: str
    highest_id: int
    parents: str | None
    known_as: str | None
    file: str


def info(vocabulary: Vocabulary) -> InfoRow:
    """The counts, format and digest of a vocabulary."""
    return {
        "vocab": vocabulary.name,
        "format": vocabulary.format,
        "model": vocabulary.model,
        "ordinary": len(vocabulary.ordinary_indexes),
        "fragments": len(vocabulary.fragment_indexes),
        "reserved": len(vocabulary.reserved),
        "merges": 0 if vocabulary.merges is None else len(vocabulary.merges),
        "digest": vocabulary.digest,
        "highest_id": vocabulary.ids[-1],
        "parents": vocabulary.parents_origin,
        "known_as": vocabulary.source.known_as,
        "file": str(vocabulary.source.files[0]),
    }
