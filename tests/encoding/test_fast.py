import random
from dataclasses import replace

import pytest

import inspector
from inspector.core.rules import PATTERNS
from inspector.encoding import fast
from inspector.encoding.encoders import encoder_for
from inspector.encoding.probes import HARD_TEXTS, characters, sentences
from tests.support import real, write_ranks

AWKWARD = "aAsStTdlL'’  \n\r\t12./!ſKİǅʰ中é\u0301\xa0\u2028\x85\x1c\u180e\u3000😀²\0"
chance = random.Random(0)
NOISE = ["".join(chance.choices(AWKWARD, k=chance.randrange(14))) for _ in range(1500)]


def assert_same_as_library(vocabulary, texts, *, by_fastokens=True):
    encoder = fast.BatchEncoder(vocabulary, fast.WORTH_LOADING)
    ours = encoder.encode(texts)
    assert not encoder.notes if by_fastokens else "encoded by tiktoken" in encoder.notes[0]
    ids = [[vocabulary.ids[index] for index in indexes] for indexes in ours]
    assert ids == encoder_for(vocabulary).encode_batch(texts)


@pytest.mark.parametrize("name", ["r50k", "gpt2"])
def test_ids_are_the_librarys_on_real_vocabularies(name):
    assert_same_as_library(real(name), [*sentences(), *HARD_TEXTS, *characters()[:48], *NOISE])


@pytest.mark.parametrize("pattern", PATTERNS)
def test_every_published_pattern_cuts_as_in_tiktoken(tmp_path, pattern):
    """Every pair of bytes in the noise is a token, so a wrong cut gives other ids."""
    single = sorted(set(AWKWARD.encode()))
    path = write_ranks(tmp_path / "v.tiktoken", [bytes([a, b]) for a in single for b in single])
    vocabulary = inspector.load(path, pattern=pattern)
    assert_same_as_library(vocabulary, NOISE)
    assert_same_as_library(replace(vocabulary, rules=replace(vocabulary.rules, nfc=True)), NOISE)


def test_tokens_that_no_merge_reaches_are_left_to_the_library(tmp_path):
    vocabulary = inspector.load(write_ranks(tmp_path / "v.tiktoken", ["abc"]))
    assert_same_as_library(vocabulary, ["abc", "abcabc"], by_fastokens=False)


def test_a_token_that_is_listed_twice_is_left_to_the_library(tmp_path):
    plain = inspector.load(write_ranks(tmp_path / "v.tiktoken", ["qz", "zq"]))
    vocabulary = replace(plain, data=[*plain.data[:-1], b"qz"])
    assert_same_as_library(vocabulary, ["qz", "qzqz"], by_fastokens=False)


def test_gaps_in_the_ids_and_added_tokens_are_kept(tmp_path):
    plain = inspector.load(write_ranks(tmp_path / "v.tiktoken", ["ab", "abc", "c d"]))
    vocabulary = replace(plain, ids=[*range(257), 900, 10**9], reserved={10**9: "added"})
    assert_same_as_library(vocabulary, ["abc ab", "abc d"])


def test_an_encoder_that_disagrees_is_not_used(tmp_path, monkeypatch):
    vocabulary = inspector.load(write_ranks(tmp_path / "v.tiktoken", ["th"]))
    encode = fast._Fastokens.encode
    monkeypatch.setattr(fast._Fastokens, "encode", lambda *a: [i[1:] for i in encode(*a)])
    assert_same_as_library(vocabulary, ["the"], by_fastokens=False)
