import pytest

import inspector
from inspector.encoding.dropped import describe, dropped
from tests.support import FAULTS, real, write_ranks


def test_a_vocabulary_drops_the_characters_whose_bytes_it_lacks():
    lost = dropped(inspector.load(FAULTS / "three.tiktoken"), "a中文中")
    assert lost == {("vocabulary", "中"): 2, ("vocabulary", "文"): 1}
    assert describe(lost) == ["Can't spell 中, 文, and drops them silently (3 characters)."]


def test_a_pattern_drops_a_character_only_where_it_does_not_match_it(tmp_path):
    vocabulary = inspector.load(write_ranks(tmp_path / "v.tiktoken", []), pattern="[a-z]{2,}")
    assert dropped(vocabulary, "a cat") == {("pattern", "a"): 1, ("pattern", " "): 1}


@pytest.mark.parametrize(
    ("name", "text", "lost"),
    [
        ("bert-chinese", "a\u200bb \n𠀀", {("normalizer", "\u200b"): 1}),
        ("t5", "a\x01b  中", {("normalizer", "\x01"): 1}),
        ("smollm2", "a\x04b ", {("vocabulary", "\x04"): 1}),
        ("gpt2", "a\x04\u200b 中\n", {}),
        ("mistral", "a\x04\u200b ▁中\n", {}),
    ],
)
def test_white_space_and_the_unknown_token_are_no_loss(name, text, lost):
    assert dropped(real(name), text) == lost


@pytest.mark.parametrize("command", [("tokenize", "a中"), ("why", "中"), ("labels", "a", "中")])
@pytest.mark.parametrize(
    ("vocabulary", "said"),
    [
        ((FAULTS / "three.tiktoken",), "Can't spell 中, and drops it"),
        (("sample", "--pattern", "[a-z ]+"), "Drops 中, which its pattern does not match"),
    ],
)
def test_each_command_says_what_is_dropped(cli, command, vocabulary, said):
    table, export = (cli(*command, "-v", *vocabulary, "--format", f) for f in ("table", "json"))
    assert said in table.out + table.err
    assert said in export.err
