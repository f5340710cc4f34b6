"""Small vocabularies of every kind that can be pruned, and each one's own library as an oracle."""

import io
import json
from base64 import b64decode

import sentencepiece
import tiktoken

from inspector.core.rules import BYTE_LEVEL, PATTERNS
from inspector.core.spelling import BYTE_TABLE
from inspector.encoding.tokenizers_library import Tokenizer
from tests.support import write_ranks

# The built-in sentences have no word of these letters, so they spare none of the tokens.
LETTERS = "ϙϟϡ"
WORDS = ["ϙϟ", "ϟϡ", "ϙϙ", "ϙϟϡ", "ϡϙ", "ϙϟϙϟ", "ϙϙϟϡ", "ϡϙϟ", "ϙϟϡϡϙ"]
MERGES = [
    ("ϙ", "ϟ"), ("ϟ", "ϡ"), ("ϙ", "ϙ"), ("ϙϟ", "ϡ"), ("ϡ", "ϙ"), ("ϙϟ", "ϙϟ"), ("ϙ", "ϙϟϡ"),
    ("ϡ", "ϙϟ"), ("ϙϟϡ", "ϡϙ"),
]  # fmt: skip
FLAGS = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)


def ranks(path):
    """ϙ, ϟ and ϡ are ids 256 to 258, and the words follow."""
    return write_ranks(path, [*LETTERS, *WORDS])


def spec(model, pre_tokenizer, special):
    token_id = len(model["vocab"])
    added = [{"id": token_id, "content": special, "special": True, **FLAGS}]
    return {"version": "1.0", "added_tokens": added, "pre_tokenizer": pre_tokenizer, "model": model}


def numbered(entries):
    return {entry: token_id for token_id, entry in enumerate(entries)}


def byte_level():
    """It has the ids of `ranks`, and then <|end|>."""

    def spell(text):
        return "".join(BYTE_TABLE[byte] for byte in text.encode())

    model = {
        "type": "BPE",
        "ignore_merges": True,
        "vocab": numbered([*BYTE_TABLE, *map(spell, [*LETTERS, *WORDS])]),
        "merges": [
            *(" ".join(spell(letter)) for letter in LETTERS),
            *(f"{spell(left)} {spell(right)}" for left, right in MERGES),
        ],
    }
    return spec(model, BYTE_LEVEL | {"use_regex": True}, "<|end|>")


def wordpiece():
    """It lacks ##ϡ, so some words can't be spelled from their characters."""
    entries = ["[UNK]", *LETTERS, "##ϙ", "##ϟ", *WORDS, *(f"##{word}" for word in WORDS)]
    model = {
        "type": "WordPiece",
        "unk_token": "[UNK]",
        "continuing_subword_prefix": "##",
        "max_input_chars_per_word": 100,
        "vocab": numbered(entries),
    }
    return spec(model, {"type": "BertPreTokenizer"}, "[SEP]")


def unigram():
    pieces = ["<unk>", "▁", *LETTERS, *WORDS, *(f"▁{word}" for word in WORDS)]
    vocab = [[piece, -2 - (n * 0.377) % 3] for n, piece in enumerate(pieces)]
    metaspace = {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always"}
    return spec({"type": "Unigram", "unk_id": 0, "vocab": vocab}, metaspace, "</s>")


def save(path, content, **layout):
    path.write_text(json.dumps(content, ensure_ascii=False, **layout), encoding="utf-8")
    return path


def sentencepiece_model(path, model_type):
    lines = [" ".join(WORDS[n:] + WORDS[: n // 2]) for n in range(len(WORDS))]
    content = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines),
        model_writer=content,
        model_type=model_type,
        vocab_size=24,
        hard_vocab_limit=False,
        normalization_rule_name="identity",
        num_threads=1,
        minloglevel=2,
    )
    path.write_bytes(content.getvalue())
    return path


KINDS = {
    "ranks.tiktoken": ranks,
    "bpe.json": lambda path: save(path, byte_level()),
    "wordpiece.json": lambda path: save(path, wordpiece()),
    "unigram.json": lambda path: save(path, unigram()),
    "bpe.model": lambda path: sentencepiece_model(path, "bpe"),
    "unigram.model": lambda path: sentencepiece_model(path, "unigram"),
}


def oracle(path, pattern="o200k"):
    """Return the `encode` of the file's own library."""
    if path.suffix == ".json":
        return Tokenizer(json.loads(path.read_bytes())).encode
    content = path.read_bytes()
    if content.startswith(b"\n"):
        return sentencepiece.SentencePieceProcessor(model_proto=content).encode
    lines = map(bytes.split, content.splitlines())
    return tiktoken.Encoding(
        path.name,
        pat_str=PATTERNS.get(pattern, pattern),
        mergeable_ranks={b64decode(token): int(rank) for token, rank in lines},
        special_tokens={},
    ).encode_ordinary
