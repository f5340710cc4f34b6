"""A small, sound file of each format, cut from a real one."""

import gzip
import io
import json
import struct
from functools import cache

import sentencepiece

from tests.support import CASES, FAULTS, ROOT, path_of

PUBLISHED_LISTS = {
    "rwkv": "rwkv-vocab.txt",
    "js-tiktoken": "js-ranks.json",
    "fairseq": "fairseq-dict.txt",
    "symbol-table": "tokens.txt",
    "token-list": "shared_vocabulary.json",
    "marian": "marian-vocab.yml",
    "minbpe": "minbpe.model",
    "ctc": "ctc/vocab.json",
    "prefixed merges": "hash-bpe/merges.txt",
}


def head(name, lines):
    return b"".join(path_of(name).read_bytes().splitlines(keepends=True)[:lines])


def gguf(**values):
    def packed(value):
        if isinstance(value, list):
            kinds, items = zip(*map(packed, value), strict=True)
            return 9, struct.pack("<IQ", kinds[0], len(value)) + b"".join(items)
        if isinstance(value, str):
            return 8, struct.pack("<Q", len(value.encode())) + value.encode()
        return 5, struct.pack("<i", value)

    content = b"GGUF" + struct.pack("<IQQ", 3, 0, len(values))
    for key, value in values.items():
        kind, data = packed(value)
        content += packed(f"tokenizer.ggml.{key}")[1] + struct.pack("<I", kind) + data
    return content


@cache
def trained_sentencepiece(model_type):
    lines = (ROOT / "samples/corpus/english.txt").read_text(encoding="utf-8").splitlines()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines),
        model_writer=(model := io.BytesIO()),
        model_type=model_type,
        vocab_size=200,
        normalization_rule_name="identity",
        minloglevel=2,
    )
    return model.getvalue()


def listing(model):
    pieces = sentencepiece.SentencePieceProcessor(model_proto=model)
    lines = (f"{pieces.id_to_piece(n)}\t{pieces.get_score(n):g}\n" for n in range(len(pieces)))
    return "".join(lines).encode()


@cache
def text_samples():
    spec = json.loads(path_of("gpt2").read_bytes())
    vocab = {entry: i for entry, i in spec["model"]["vocab"].items() if i < 356}
    spec["model"] |= {"vocab": vocab, "merges": spec["model"]["merges"][:100]}
    spec["added_tokens"][0]["id"] = len(vocab)
    return {
        "tiktoken": head("o200k", 400),
        "tokenizer.json": json.dumps(spec, ensure_ascii=False, indent=1).encode(),
        "vocab.json": json.dumps(vocab, ensure_ascii=False, indent=1).encode(),
        "merges": head("gpt2/merges.txt", 200),
        "vocab.txt": head("bert-base-chinese/vocab.txt", 800),
        "sentencepiece.vocab": listing(trained_sentencepiece("unigram")),
        "tekken": (CASES / "tekken.json").read_bytes(),
        "clip": gzip.decompress((FAULTS / "clip-merges.txt.gz").read_bytes()),
        **{name: (FAULTS / file).read_bytes() for name, file in PUBLISHED_LISTS.items()},
    }


@cache
def all_samples():
    model = json.loads(text_samples()["tokenizer.json"])["model"]
    tokens = sorted(model["vocab"], key=model["vocab"].get)
    types = [1] * len(tokens)
    return text_samples() | {
        "llama2.c": (FAULTS / "llama2c-tokenizer.bin").read_bytes(),
        "sentencepiece": trained_sentencepiece("bpe"),
        "gguf": gguf(
            model="gpt2", pre="gpt-2", tokens=tokens, token_type=types, merges=model["merges"]
        ),
    }


TEXT_FORMATS = [
    *("tiktoken", "tokenizer.json", "vocab.json", "merges", "vocab.txt", "sentencepiece.vocab"),
    *("tekken", "clip", *PUBLISHED_LISTS),
]
FORMATS = [*TEXT_FORMATS, "sentencepiece", "llama2.c", "gguf"]
