"""The vocabulary in a GGUF file's metadata, and an encoder's settings assembled from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from inspector.core.columns import Model
from inspector.core.rules import PATTERNS, pipeline, split_steps
from inspector.core.spelling import Spelling
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import build, limits, sentencepiece, vocab_txt
from inspector.loaders.file import File
from inspector.loaders.gguf_metadata import read_metadata
from inspector.loaders.limits import FormatError

_DEEPSEEK = (
    r"\p{N}{1,3}",
    "[一-龥\u3040-ゟ゠-ヿ]+",
    r"""[!"#$%&'()*+,\-./:;<=>?@\[\\\]^_`{|}~][A-Za-z]+|[^\r\n\p{L}\p{P}\p{S}]?[\p{L}\p{M}]+"""
    r"| ?[\p{P}\p{S}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+",
)
_PATTERNS_BY_NAME = {
    name: patterns
    for names, patterns in {
        "gpt-2 mpt olmo phi-2 roberta-bpe jina-v2-code": (PATTERNS["gpt2"],),
        "smollm starcoder refact command-r codeshell exaone": (r"\p{N}", PATTERNS["gpt2"]),
        "llama-bpe llama3 llama-v3 dbrx smaug-bpe": (PATTERNS["llama3"],),
        "qwen2 deepseek-r1-qwen stablelm2": (PATTERNS["qwen"],),
        "gpt-4o llama4": (PATTERNS["o200k"],),
        "tekken": (PATTERNS["tekken"],),
        "deepseek-v3": _DEEPSEEK,
    }.items()
    for name in names.split()
}
_WHOLE_PIECE_FIRST = ("llama-bpe", "llama3", "llama-v3", "tekken")


@dataclass(frozen=True)
class _Tokenizer:
    """The keys under `tokenizer.ggml`."""

    values: dict[str, Any]

    def name(self, key: str) -> str:
        value = self.values.get(key, b"")
        return value.decode("utf-8", "replace")[:60] if isinstance(value, bytes) else ""

    def texts(self, key: str) -> list[str]:
        value = self.values.get(key, [])
        try:
            if isinstance(value, list):
                return list(map(bytes.decode, value))
        except UnicodeDecodeError:
            pass
        raise limits.damaged(f"tokenizer.ggml.{key} is not a list of UTF-8 texts")

    def column(self, key: str, default: float) -> Sequence[Any]:
        size = len(self.values["tokens"])
        value = self.values.get(key, (default,) * size)
        if not isinstance(value, tuple) or len(value) != size or isinstance(value[0], tuple | list):
            raise limits.damaged(f"tokenizer.ggml.{key} does not have a number for each token")
        return value

    @property
    def types(self) -> list[int]:
        types = list(self.column("token_type", sentencepiece.NORMAL))
        if not isinstance(types[0], int):
            raise limits.damaged("tokenizer.ggml.token_type does not hold whole numbers")
        return types


def sniff(file: File) -> bool:
    return file.head.startswith(b"GGUF")


def load(file: File) -> Vocabulary:
    with file.open() as stream:
        metadata = read_metadata(stream)
    tokenizer = _Tokenizer({key.removeprefix("tokenizer.ggml."): v for key, v in metadata.items()})
    entries = tokenizer.texts("tokens")
    if not entries:
        raise FormatError("is a GGUF with no vocabulary. Give the language model's first shard.")
    match kind := tokenizer.name("model"):
        case "gpt2" | "gemma4":
            return _listed_bpe(tokenizer, entries, byte_level=kind == "gpt2")
        case "llama" | "t5":
            return _sentencepiece(tokenizer, entries, "BPE" if kind == "llama" else "Unigram")
        case "bert":
            return _wordpiece(tokenizer, entries)
    raise FormatError(
        f"has a GGUF tokenizer of the unknown kind '{kind}'. Give the model's tokenizer.json."
    )


def _listed_bpe(tokenizer: _Tokenizer, entries: list[str], *, byte_level: bool) -> Vocabulary:
    reserved, guess = sentencepiece.reserved_by_type(tokenizer.types), None
    if byte_level:
        name = tokenizer.name("pre")
        if name not in _PATTERNS_BY_NAME:
            lack = f"its pattern '{name}' is unknown" if name else "the file names no pattern"
            guess = f"{lack}, so gpt2's is a guess; --pattern gives yours"
        spelling = Spelling(byte_table=True)
        model = {"type": "BPE", "byte_level": True, "ignore_merges": name in _WHOLE_PIECE_FIRST}
        patterns = _PATTERNS_BY_NAME.get(name, _PATTERNS_BY_NAME["gpt-2"])
        rules = pipeline(model, pre_tokenizer=split_steps(*patterns))
    else:
        spelling = Spelling(byte_pieces=True, space="▁")
        spaces = {"type": "Replace", "pattern": {"String": " "}, "content": "▁"}
        rules = pipeline({"type": "BPE", "byte_fallback": True}, normalizer=spaces)
    id_of = dict(zip(entries, range(len(entries)), strict=True))
    # Converters rewrite added tokens and leave their merges behind.
    merges = build.lenient_merges(tokenizer.texts("merges"), id_of, spelling)
    return build.from_entries(
        "gguf", "BPE", entries, spelling, rules, reserved, merges=merges, guess=guess
    )


def _sentencepiece(tokenizer: _Tokenizer, entries: list[str], model: Model) -> Vocabulary:
    scores, types = tokenizer.column("scores", 0.0), tokenizer.types
    charsmap = tokenizer.values.get("precompiled_charsmap")
    rules = sentencepiece.assemble_rules(
        model,
        entries,
        scores,
        types,
        add_dummy_prefix=bool(tokenizer.values.get("add_space_prefix", model == "BPE")),
        remove_extra_whitespaces=bool(tokenizer.values.get("remove_extra_whitespaces")),
        precompiled_charsmap=charsmap if isinstance(charsmap, bytes) else b"",
    )
    return sentencepiece.from_pieces("gguf", model, entries, scores, types, rules)


def _wordpiece(tokenizer: _Tokenizer, rewritten: list[str]) -> Vocabulary:
    """GGUF writes `▁the` for `the` and `s` for `##s`, and leaves bracketed entries alone."""
    reserved = sentencepiece.reserved_by_type(tokenizer.types)
    entries = [
        entry
        if token_id in reserved or (entry.startswith("[") and entry.endswith("]"))
        else entry[1:]
        if entry.startswith("▁")
        else "##" + entry
        for token_id, entry in enumerate(rewritten)
    ]
    rules = vocab_txt.bert_rules("[UNK]", lowercase=vocab_txt.is_uncased(entries))
    guess = "the file names no normalizer, so BERT's is a guess"
    return build.from_entries(
        "gguf", "WordPiece", entries, vocab_txt.SPELLING, rules, reserved, guess=guess
    )
