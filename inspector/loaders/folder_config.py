"""Applying the config files of a folder to the vocabulary that was read from it."""

from dataclasses import replace

from inspector.core.rules import SentencePieceRules
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import (
    added_ids,
    added_tokens,
    class_rules,
    companions,
    piece_ids,
    sentencepiece,
    tokenizer_classes,
)
from inspector.loaders.build import with_notice
from inspector.loaders.companions import Companions
from inspector.loaders.file import File
from inspector.loaders.limits import FormatError

# The formats that transformers reads with a config. The others say all in their own file.
_CONFIGURED = frozenset(
    {"ctc", "fairseq", "marian", "rwkv", "sentencepiece", "tiktoken", "vocab.json", "vocab.txt"}
)


def apply(vocabulary: Vocabulary, file: File) -> Vocabulary:
    """Give a vocabulary the ids, added tokens and rules that the files beside it call for."""
    path = file.path
    if vocabulary.format in ("symbol-table", "token-list"):
        return piece_ids.apply(vocabulary, path, Companions())
    if vocabulary.format not in _CONFIGURED and path.name != "tokenizer.json":
        return added_ids.note_moved(vocabulary, file, Companions())
    vocabulary = vocabulary.with_source(files=vocabulary.source.files or (path,))
    try:
        beside = companions.read(path.parent)
    except FormatError as error:
        beside = Companions()
        vocabulary = with_notice(vocabulary, f"Added tokens may be missing: {path.name} {error}")
    vocabulary = piece_ids.apply(vocabulary, path, beside)
    vocabulary = added_ids.note_moved(vocabulary, file, beside)
    vocabulary = added_tokens.apply(vocabulary, beside)
    if vocabulary.format == "tokenizer.json":
        vocabulary = class_rules.note(vocabulary, beside)
    if not path.with_name("tokenizer.json").is_file():  # which would have them
        vocabulary = added_tokens.note_unnumbered(vocabulary, beside)
    if beside.class_stem in tokenizer_classes.LLAMA:
        vocabulary = _with_llama_spaces(vocabulary, beside)
    vocabulary = tokenizer_classes.state_guess(vocabulary, beside.tokenizer_class)
    files = dict.fromkeys((*vocabulary.source.files, *beside.files))
    return vocabulary.with_source(files=tuple(files))


def _with_llama_spaces(vocabulary: Vocabulary, beside: Companions) -> Vocabulary:
    """Apply the two options of Llama's class that say where a text gets a leading space."""
    rules = vocabulary.rules
    if not isinstance(rules, SentencePieceRules):
        return vocabulary
    if beside.config.get("add_prefix_space") is False:
        rules = sentencepiece.without_dummy_prefix(rules)
    rules = replace(rules, space_after_added=beside.config.get("legacy") is True)
    return replace(vocabulary, rules=rules)
