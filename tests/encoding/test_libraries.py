"""Encoding gives the same under every release of tokenizers, and fails in one line."""

import json

import pytest
import tiktoken

import inspector
from inspector.core.rules import PATTERNS, pipeline, split_steps
from inspector.encoding import tokenizers_library
from inspector.encoding.encoders import encoder_for
from inspector.encoding.pretokenizer import PreTokenizer
from inspector.encoding.with_tiktoken import encoding_of
from tests.support import BYTES, FAULTS, finished, write_ranks

TEXT = "It's 1234567 é\nàb  \n\nМир 中文 \n"


def cuts_of_tiktoken(pattern):
    """With each part of the text as a token, tiktoken returns a token for each pre-token."""
    parts = {TEXT[a:b].encode() for b in range(len(TEXT) + 1) for a in range(b)}
    ranks = {data: rank for rank, data in enumerate(parts.union(BYTES))}
    encoding = tiktoken.Encoding("parts", pat_str=pattern, mergeable_ranks=ranks, special_tokens={})
    return encoding.decode_tokens_bytes(encoding.encode(TEXT))


@pytest.mark.parametrize(
    "pattern",
    [
        *PATTERNS.values(),
        r"(?:\d|7){1,2}+|[\d\]]{3}+|\pL+",
        r"^\S+|\S+\s*$|[$^]|.",
        r"(?m)^\S+|.",
        r"(?s).{5}",
        r"[\p{L}--\p{Han}]+|[\d--[1-3]]",
        r"(?is:M.{9})|.+",
        r"(?P<word>[[:alpha:]]+)|\p{Script=Han}+|[\xe0-\xe9\u041c]",
    ],
)
def test_a_translated_pattern_cuts_where_tiktoken_does(pattern):
    steps = split_steps(pattern, keep_unmatched=False)
    pretokens = PreTokenizer(pipeline({}, pre_tokenizer=steps).settings)(TEXT)
    assert [pretoken.data for pretoken in pretokens] == cuts_of_tiktoken(pattern)


def test_version_2_is_listed_under_an_old_library_and_says_what_encoding_needs(
    cli, tmp_path, monkeypatch
):
    monkeypatch.setattr(tokenizers_library, "reads_version_2", lambda: False)
    model = {"type": "BPE", "vocab": {"a": 0}, "merges": []}
    (tmp_path / "v.json").write_text(json.dumps({"version": "2.0", "model": model}))
    assert cli.ids("search", "-v", "v.json") == [0]
    assert "needs tokenizers 1.0 or newer" in cli("tokenize", "a", "-v", "v.json").refusal


@pytest.mark.parametrize("file", ["gemma-like.model", "hash-bpe", "three.tiktoken"])
def test_a_batch_gives_the_ids_of_each_text(file):
    encoder, texts = encoder_for(inspector.load(FAULTS / file)), ["the otter", "", "a b"]
    assert encoder.encode_batch(texts) == list(map(encoder.encode, texts))


@pytest.mark.parametrize("pattern", ["x*", r"\b|."])
@pytest.mark.parametrize("command", [("tokenize", "ab"), ("defects",)])
def test_a_pattern_that_matches_nothing_gets_one_line_and_no_panic(tmp_path, command, pattern):
    path = write_ranks(tmp_path / "v.tiktoken", ["ab"])
    outcome = finished(*command, "-v", path, "--pattern", pattern)
    assert (outcome.code, outcome.err.count("matches empty text")) == (2, 1)
    assert "panic" not in outcome.err


def test_the_spare_special_token_of_an_encoding_is_ordinary_text():
    encoding = encoding_of(r"\S+|\s", {bytes([byte]): byte for byte in range(256)})
    (name,) = encoding.special_tokens_set
    text = f"é{name} {name}{name}é"
    assert encoding.encode(text, disallowed_special=()) == list(text.encode())
