"""The `vocab.json` of a speech model such as wav2vec2: characters, with `|` for a space."""

import re
from typing import Any

from inspector.core import wording
from inspector.core.columns import Reserved
from inspector.core.rules import Json, PipelineRules, pipeline, split_steps
from inspector.core.spelling import Spelling
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import build, companions, tokenizer_classes
from inspector.loaders.companions import Companions
from inspector.loaders.file import File
from inspector.loaders.limits import FormatError

_MOST_CHARACTERS = 30_000  # a larger vocab.json is BPE, and sniffing reads no config for it


def sniff(file: File) -> bool:
    """Recognise the class in the config or, with none, a list of single characters with `|`."""
    if not file.json_has() or not file.json:
        return False
    first = next(iter(file.json.values()))
    if isinstance(first, dict):
        return type(first.get("|")) is int
    if type(first) is not int or len(file.json) > _MOST_CHARACTERS:
        return False
    if not any(len(key) == 1 for key in file.json):
        return False
    if stem := companions.read(file.path.parent).class_stem:
        return stem in tokenizer_classes.CTC
    only_characters = all(len(key) == 1 or build.MARKER.fullmatch(key) for key in file.json)
    return only_characters and "|" in file.json and "Ġ" not in file.json


def load(file: File) -> Vocabulary:
    beside = companions.read(file.path.parent)
    entries = build.entries_by_id(_one_language(file.json, beside))
    space = beside.token("word_delimiter_token", "|")
    beside.special |= {entry for entry in entries.values() if build.MARKER.fullmatch(entry)}
    beside.special.discard(space)
    beside.added = {i: content for i, content in beside.added.items() if i not in entries}
    reserved = beside.reserve(entries)
    reserved |= {
        i: "added"
        for i, entry in entries.items()
        if len(entry) > 1 and i not in reserved and entry != space
    }
    rules = _rules(entries, reserved, space, beside)
    guess = None
    if not beside.tokenizer_class:
        guess = "no config names a tokenizer class, so wav2vec2's rules are a guess"
    return build.from_entries(
        "ctc", "WordLevel", entries, Spelling(space=space), rules, reserved, guess=guess
    )


def _one_language(vocab: Json, beside: Companions) -> Any:
    """Return the characters. MMS has a list for each language, of which the config picks one."""
    if not isinstance(next(iter(vocab.values())), dict):
        return vocab
    language = beside.config.get("target_lang")
    if not isinstance(language, str) or language not in vocab:
        raise FormatError(
            f"holds a vocabulary for each of {wording.count(len(vocab), 'language')}",
            "Name one as target_lang in a tokenizer_config.json beside it.",
        )
    return vocab[language]


def _rules(
    entries: dict[int, str], reserved: Reserved, space: str, beside: Companions
) -> PipelineRules:
    """Return rules that look up each character. A longer token takes the spaces around it."""
    changes = {" ": space}
    if beside.config.get("do_lower_case") is True:  # despite its name, it makes text upper case
        changes |= {e.lower(): e for e in entries.values() if len(e) == 1 and e.isupper()}
    normalizers = [
        {"type": "Replace", "pattern": {"String": old}, "content": new}
        for old, new in changes.items()
    ]
    unknown = beside.token("unk_token", "[UNK]" if "[UNK]" in entries.values() else "<unk>")
    return pipeline(
        {"type": "WordLevel", "unk_token": unknown},
        normalizer={"type": "Sequence", "normalizers": normalizers},
        pre_tokenizer=split_steps(rf"{re.escape(space)}|[\s\S]"),
        added_tokens=[
            {"id": token_id, "content": entries[token_id], "lstrip": True, "rstrip": True}
            for token_id, kind in reserved.items()
            if kind == "added"
        ],
    )
