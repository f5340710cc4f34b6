"""The vocabulary in a GGUF file's metadata, with the rules by which llama.cpp encodes with it."""

import re

from inspector.core.rules import Json, LongestMatchRules, NoRules, pipeline
from inspector.core.spelling import Spelling
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import build, gguf_bpe, gguf_pieces, sentencepiece, vocab_txt
from inspector.loaders.file import File
from inspector.loaders.gguf_keys import Keys
from inspector.loaders.gguf_metadata import read_metadata
from inspector.loaders.limits import FormatError

_LONGEST_WORD = 1000  # llama.cpp has no limit, but tokenizers needs one
_ESCAPES = {b"t": b"\t", b"n": b"\n", b"r": b"\r"}


def sniff(file: File) -> bool:
    return file.head.startswith(b"GGUF")


def load(file: File) -> Vocabulary:
    with file.open() as stream:
        keys = Keys(read_metadata(stream))
    if not keys.entries:
        raise FormatError("is a GGUF with no vocabulary", "Give the language model's first shard.")
    match kind := keys.name("model"):
        case "gpt2" | "gemma4" | "whitespace" | "hybriddna":
            return gguf_bpe.load(keys)
        case "llama":
            return gguf_pieces.load(keys, "BPE")
        case "t5":
            return gguf_pieces.load(keys, "Unigram")
        case "bert":
            return _wordpiece(keys)
        case "rwkv":
            return _rwkv(keys)
        case "plamo2" | "plamo3":
            return _plamo(keys)
    raise FormatError(
        f"has a GGUF tokenizer of the unknown kind '{kind[:60]}'",
        "Give the model's tokenizer.json.",
    )


def _wordpiece(keys: Keys) -> Vocabulary:
    """Load WordPiece. GGUF writes `▁the` for `the` and `s` for `##s`, but `[CLS]` as it is."""
    reserved = sentencepiece.reserved_by_type(keys.types)
    entries = list(keys.entries)
    for token_id, entry in enumerate(entries):
        if token_id not in reserved and not (entry.startswith("[") and entry.endswith("]")):
            entries[token_id] = entry[1:] if entry.startswith("▁") else "##" + entry
    model = {
        "type": "WordPiece",
        "unk_token": "[UNK]" if keys.unknown_id is None else entries[keys.unknown_id],
        "continuing_subword_prefix": "##",
        "max_input_chars_per_word": _LONGEST_WORD,
    }
    cuts = {"type": "BertPreTokenizer"}
    rules = pipeline(model, normalizer=_bert_normalizer(keys), pre_tokenizer=cuts)
    guess = None
    if not keys.has("normalizer.lowercase") and not vocab_txt.is_uncased(entries):
        guess = "the file names no normalizer, so lower-casing, as llama.cpp does, is a guess"
    return build.from_entries(
        "gguf", "WordPiece", entries, vocab_txt.SPELLING, rules, reserved, guess=guess
    )


def _bert_normalizer(keys: Keys) -> Json:
    lowercase = keys.flag("normalizer.lowercase", True)
    strip_accents = keys.flag("normalizer.strip_accents", lowercase)
    steps: list[Json] = [{"type": "NFC"}] if keys.flag("normalizer.nfc") else []
    # BERT removes white space that is a control character, and llama.cpp ends the word there.
    steps.append({"type": "Replace", "pattern": {"Regex": r"\s"}, "content": " "})
    steps.append(
        {
            "type": "BertNormalizer",
            "clean_text": True,
            "handle_chinese_chars": True,
            "strip_accents": strip_accents,
            "lowercase": lowercase,
        }
    )
    if strip_accents:  # BERT keeps the marks that take up space, and llama.cpp does not
        steps.append({"type": "Replace", "pattern": {"Regex": r"\p{M}"}, "content": ""})
    return {"type": "Sequence", "normalizers": steps}


def _rwkv(keys: Keys) -> Vocabulary:
    """Each token is written as in a Python literal of bytes, such as `\\xe4\\n`."""
    escape = re.compile(rb"\\(?:x([0-9a-f]{2})|(.))", re.DOTALL)

    def unescape(match: re.Match[bytes]) -> bytes:
        return bytes([int(match[1], 16)]) if match[1] else _ESCAPES.get(match[2], match[2])

    return Vocabulary(
        format="gguf",
        model="WordPiece",
        ids=range(len(keys.entries)),
        data=[escape.sub(unescape, entry.encode()) for entry in keys.entries],
        reserved=sentencepiece.reserved_by_type(keys.types),
        rules=LongestMatchRules(),
    )


def _plamo(keys: Keys) -> Vocabulary:
    return build.from_entries(
        "gguf",
        "Unigram",
        keys.entries,
        Spelling(byte_pieces=True),
        NoRules("Inspector can't reproduce PLaMo's tokenizer"),
        sentencepiece.reserved_by_type(keys.types),
        scores=keys.column("scores", 0.0),
    )
