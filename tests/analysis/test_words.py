from pathlib import Path

import pytest

import inspector
from inspector import words
from inspector.analysis.text import word_scores
from inspector.encoding.words import segment
from tests.support import FAULTS, real, write_ranks

SENTENCE = "他是学科技的，他不相信神秘和超自然的事物"
FIGURES = ("tokens", "words", "whole", "straddles", "glues", "split", "precision", "recall")


def saved(text, name="a.txt"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def figures(row):
    return tuple(row[name] for name in FIGURES)


def test_the_scores_are_those_counted_from_the_published_split():
    """Words: 他 是 学 科技 的 他 不 相信 神秘 和 超自然 的 事物, with 12 boundaries.

    Qwen: 他是 学 科技 的 他 不相信 神秘 和 超 自然 的事 物, with 11, of which 9 are the words'.
    """
    [row] = words(real("qwen"), saved(SENTENCE))
    assert figures(row) == (12, 13, 6, 1, 2, 3, 9 / 11, 9 / 12)
    assert (row["f1"], row["segmenter"]) == (18 / 23, "jieba")


def test_straddling_tokens_are_ranked_with_an_example():
    rows = words(real("qwen"), saved(f"这是一艘船\n{SENTENCE}\n{SENTENCE}"), tokens=True)
    assert (rows[0]["text"], rows[0]["count"]) == ("的事", 2)
    assert rows[0]["example"] == "和 超自然 [的 事]物"


@pytest.mark.parametrize("name", ["r50k", "mistral", "bert-chinese"])
def test_punctuation_and_odd_spaces_change_nothing(name):
    [plain] = words(real(name), saved("we go to the end"))
    [marked] = words(real(name), saved("\u3000 we , go ... to \xa0 the -- end !\n\n?"))
    assert figures(plain) == figures(marked) == (5, 5, 5, 0, 0, 0, 1, 1)


def test_a_normalizer_that_changes_lengths_keeps_words_aligned():
    [row] = words(real("t5"), saved("ｔｈｅ ﬁrst day"))
    assert figures(row) == (3, 3, 3, 0, 0, 0, 1, 1)


def test_own_words_may_be_set_in_other_lines(cli, tmp_path):
    vocabulary = write_ranks(tmp_path / "v.tiktoken", ["ab", "cd"])
    command = ("words", saved("abcd\nabcd"), "-v", vocabulary, "--segmented")
    [row] = cli.rows(*command, saved("a/n bc/v\nd ab|cd", "own.txt"))
    assert figures(row)[:6] == (4, 5, 2, 2, 0, 0)
    assert "differs" in cli(*command, saved("ab cx", "own.txt")).refusal


def test_a_long_line_is_cut_between_words(monkeypatch):
    whole = words(real("r50k"), saved("one extraordinary tokenizer " * 20))[0]
    monkeypatch.setattr(word_scores, "_LONGEST_PASSAGE", 50)
    assert figures(words(real("r50k"), "a.txt")[0])[:6] == figures(whole)[:6]


def test_dropped_text_is_reported(cli):
    outcome = cli("words", saved("a cab 中文"), "-v", FAULTS / "three.tiktoken")
    assert outcome.code == 0 and "drops" in outcome.err


def test_a_text_with_no_words_is_refused(cli):
    assert "no words" in cli("words", saved("...\n"), "-v", "sample").refusal


def test_an_example_does_not_spell_an_explicit_word_with_spaces(cli, tmp_path):
    vocabulary = write_ranks(tmp_path / "v.tiktoken", ["bc"])
    saved("term,category\nzqxjvk,adult\n", "terms.csv")
    command = ("words", saved("abcd zqxjvk"), "-v", vocabulary, "--tokens", "--segmented")
    command += (saved("ab cd zqx jvk", "own.txt"), "--lexicon", "terms.csv")
    assert cli.rows(*command)[0]["example"] == "a[b c]d zqx jvk"
    assert cli.rows(*command, "--mask")[0]["example"] == "▒▒▒▒"


def test_traditional_chinese_is_cut_as_simplified_is():
    assert segment("臺灣的電腦產業").words == ["臺灣", "的", "電腦", "產業"]
    assert inspector.tokenize(real("qwen"), "臺灣的", words=True)["straddles"] == []


def test_an_ideographic_space_does_not_shift_the_words():
    row = inspector.tokenize(real("qwen"), f"\u3000\u3000{SENTENCE}", words=True)
    assert row["straddles"] == ["的事"]
