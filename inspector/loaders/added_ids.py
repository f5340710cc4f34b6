"""Finding the added tokens to which the tokenizers library gives another id than their file states.

The library ignores a stated id. An added token that the model has keeps its id there, and each
other one gets the next number after the count of the model's tokens, in the order of the list.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from inspector.core import wording
from inspector.core.merges import ListedMerges
from inspector.core.rules import SentencePieceRules
from inspector.core.source import MovedId
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import build, vocab_txt
from inspector.loaders.companions import Companions
from inspector.loaders.file import File

_MOST_NAMED = 3


class _Stated(NamedTuple):
    content: str
    id: int
    file: str


def note_moved(vocabulary: Vocabulary, file: File, beside: Companions) -> Vocabulary:
    """Record and warn of the added tokens that move. The vocabulary keeps the stated ids."""
    configured = [
        _Stated(content, token_id, _config_name(token_id, beside))
        for token_id, content in sorted(beside.added.items())
    ]
    if vocabulary.format == "tokenizer.json":
        moved = _moved_in_tokenizer_json(file, configured)
    elif configured and not file.path.with_name("tokenizer.json").is_file():  # which comes first
        moved = _moved_by_config(vocabulary, file, configured)
    else:
        moved = []
    if not moved:
        return vocabulary
    return build.with_warning(vocabulary.with_source(moved_ids=tuple(moved)), _warning(moved))


def _config_name(token_id: int, beside: Companions) -> str:
    return "tokenizer_config.json" if token_id in beside.options else "added_tokens.json"


def _moved_in_tokenizer_json(file: File, configured: list[_Stated]) -> list[MovedId]:
    vocab, added = file.json["model"]["vocab"], file.json.get("added_tokens") or []
    listed = [_Stated(token["content"], token["id"], file.path.name) for token in added]
    id_of = vocab if isinstance(vocab, dict) else _places(piece for piece, _ in vocab)
    return _moved([*listed, *configured], id_of, len(vocab))


def _moved_by_config(vocabulary: Vocabulary, file: File, stated: list[_Stated]) -> list[MovedId]:
    """Return the added tokens of a config that transformers would give other ids.

    Only three formats are affected. The others are read by code of their own, or have their gaps
    filled.
    """
    merges, rules = vocabulary.merges, vocabulary.rules
    if vocabulary.format == "vocab.json" and isinstance(merges, ListedMerges):
        return _moved(stated, merges.id_of, len(merges.id_of))
    if vocabulary.format == "vocab.txt":
        id_of = _places(vocab_txt.entries_of(file))
        return _moved(stated, id_of, len(id_of))
    if isinstance(rules, SentencePieceRules) and not rules.by_text:
        appended = [token for token in stated if token.id not in vocabulary]  # others are renamed
        return _moved(appended, _places(vocabulary.entries or ()), len(vocabulary))
    return []


def _places(entries: Iterable[str]) -> dict[str, int]:
    return {entry: place for place, entry in enumerate(entries)}


def _moved(stated: Iterable[_Stated], id_of: Mapping[str, int], size: int) -> list[MovedId]:
    """Number the tokens as the library does after a model of `size` tokens."""
    appended: dict[str, int] = {}
    moved: dict[tuple[str, int], MovedId] = {}
    for content, token_id, file in stated:
        if not content:
            continue
        real = id_of.get(content)
        if real is None:
            real = appended.setdefault(content, size + len(appended))
        if real != token_id:
            moved.setdefault((content, token_id), MovedId(content, token_id, real, file))
    return list(moved.values())


def _warning(moved: list[MovedId]) -> str:
    named = [f"{build.name_some([m.content])} gets {m.real} (stated: {m.stated})" for m in moved]
    files = wording.listed(list(dict.fromkeys(token.file for token in moved)))
    return (
        f"The tokenizers library ignores the ids in {files} for "
        f"{wording.count(len(moved), 'added token')}: {wording.some(named, _MOST_NAMED)}. "
        "Inspector shows the ids that the files state, and a model would get the library's. "
        "`inspector check` says what to change."
    )
