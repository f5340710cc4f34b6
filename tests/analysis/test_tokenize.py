import unicodedata

import pytest

import inspector
from tests.support import finished, real

SENTENCE = "他是学科技的，他不相信神秘和超自然的事物"
SPLITS = {
    "o200k": "他 是 学 科技 的 ，他 不 相信 神 秘 和 超 自然 的 事 物",
    "llama3": "他 是 学 科技 的 ，他 不 相信 神 秘 和 超 自然 的事 物",
    "qwen": "他是 学 科技 的 ， 他 不相信 神秘 和 超 自然 的事 物",
    "deepseek": "他是 学 科技的 ， 他不 相信 神秘 和 超 自然 的事物",
}


def tokenize(name, text, **options):
    return inspector.tokenize(real(name), text, **options)


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("send the file to the team by three pm", [9, 9, 9]),
        ("फ\u093cाइल टीम को तीन बजे भेज दो", [41, 30, 8]),
    ],
)
def test_counts_in_three_generations(text, counts):
    assert [tokenize(name, text)["count"] for name in ("r50k", "cl100k", "o200k")] == counts


@pytest.mark.parametrize(
    ("name", "text", "ids"),
    [
        ("cl100k", "strawberry", [496, 675, 15717]),
        ("cl100k", " strawberry", [73700]),
        ("cl100k", "நீ", [20627, 101, 32601, 222]),
        ("bert-chinese", "蛇年大吉", [6026, 2399, 1920, 1395]),
        ("o200k", "", []),
    ],
)
def test_known_ids(name, text, ids):
    assert tokenize(name, text)["ids"] == ids


def test_a_whole_piece_is_looked_up_before_merging():
    (step,) = tokenize("llama3", " Việt", trace=True)["steps"]
    assert (step["how"], step["id"]) == ("whole", 101798)


def test_a_trace_gives_ranks_matches_or_scores():
    ranks = [step["rank"] for step in tokenize("gpt2", "strawberry", trace=True)["steps"]]
    assert ranks == sorted(ranks) != []
    assert {s["how"] for s in tokenize("bert-chinese", "token", trace=True)["steps"]} == {
        "longest-match"
    }
    assert all(step["score"] < 0 for step in tokenize("t5", "strawberry", trace=True)["steps"])


@pytest.mark.parametrize("name", ["o200k", "gpt2", "bert-chinese", "t5", "t5-small/tokenizer.json"])
def test_a_special_token_s_name_is_plain_text(name):
    vocabulary = real(name)
    special = next(
        t for t in map(vocabulary.__getitem__, vocabulary.reserved) if b"unk" not in t.data.lower()
    )
    assert special.id not in tokenize(name, f"a {special.text} b")["ids"]


@pytest.mark.parametrize("name", SPLITS)
def test_a_chinese_sentence_s_split(name):
    assert tokenize(name, SENTENCE)["pieces"] == SPLITS[name].split()


def test_tokens_straddle_and_glue_jieba_s_words():
    qwen, deepseek = (tokenize(name, SENTENCE, words=True) for name in ("qwen", "deepseek"))
    assert " ".join(qwen["words"]) == "他 是 学 科技 的 ， 他 不 相信 神秘 和 超自然 的 事物"
    assert (qwen["segmenter"], qwen["straddles"]) == ("jieba", ["的事"])
    assert (deepseek["straddles"], deepseek["glues"]) == ([], ["他是", "科技的", "他不", "的事物"])


@pytest.mark.parametrize("segmented", ["的事 物", "的事|物", "的事_n 物_n"])
def test_a_user_s_own_words_replace_the_segmenter_s(segmented):
    row = tokenize("qwen", "的事物", segmented=segmented)
    assert (row["words"], row["straddles"]) == (["的事", "物"], [])


def test_thai_is_segmented_by_icu():
    assert tokenize("o200k", "ภาษาไทย", words=True)["words"] == ["ภาษา", "ไทย"]


def test_variants_show_a_space_and_a_normal_form():
    def counts(text):
        return {
            v["variant"]: v["count"] for v in tokenize("o200k", text, variants=True)["variants"]
        }

    assert counts("நீ") == {"as typed": 2, "leading space": 1}
    korean = counts(unicodedata.normalize("NFC", "오늘 날씨가 정말 좋습니다"))
    assert korean["NFD"] > 9 * korean["as typed"]


@pytest.mark.parametrize(
    ("name", "text", "note"),
    [
        ("t5", "ﬁ", "Normalizes ﬁ → fi"),
        ("t5", "a 猫", "Can't spell 猫"),
        ("bert-chinese", "a\u200bb", r"Drops \u200b"),
        ("smollm2", "a\x04", "drops it silently"),
    ],
)
def test_what_a_tokenizer_does_to_the_text_is_said(name, text, note):
    assert note in " ".join(tokenize(name, text)["notes"])


def test_fragments_are_grouped_under_their_character(cli, known_names):
    out = cli.out("tokenize", "東", "-v", "r50k")
    assert "東×2" in out
    assert "30266+109" in out


def test_text_comes_from_stdin(known_names):
    assert (
        '"ids": [496, 675, 15717]'
        in finished("tokenize", "-v", "cl100k", "--format", "jsonl", stdin=b"strawberry").out
    )


@pytest.mark.parametrize(
    ("name", "word", "text", "outcome", "winner"),
    [
        ("o200k", "事物", SENTENCE, "absent", None),
        ("llama3", "事物", SENTENCE, "absent", None),
        ("qwen", "事物", SENTENCE, "lost", 104140),
        ("deepseek", "事物", SENTENCE, "lost", 4539),
        ("o200k", "科技", SENTENCE, "whole", None),
        ("cl100k", "berry", "a strawberry", "absorbed", 73700),
        ("cl100k", "123", "01234", "cut", None),
    ],
)
def test_why_a_word_is_not_one_token(name, word, text, outcome, winner):
    row = inspector.why(real(name), word, text)
    assert (row["outcome"], row["winner"]) == (outcome, winner)


def test_why_gives_the_ranks():
    assert inspector.why(real("qwen"), "事物", SENTENCE)["word_id"] == 105001
    assert inspector.why(real("deepseek"), "事物", SENTENCE)["winner_rank"] == 4280
    assert 107381 in inspector.why(real("llama3"), "事物", SENTENCE)["ids"]


def test_labels_are_counted_with_and_without_a_space():
    o200k, qwen = (
        inspector.labels(real(name), ["正面", "负面", "讽刺"]) for name in ("o200k", "qwen")
    )
    assert (o200k["counts"], o200k["even"]) == ([2, 2, 3], False)
    assert (qwen["counts"], qwen["even"], qwen["spaced_counts"]) == ([1, 1, 1], True, [3, 4, 3])
    assert "byte fragments" in " ".join(o200k["warnings"])


def test_labels_that_start_alike_are_warned_of():
    warnings = inspector.labels(real("o200k"), ["very good", "very bad"])["warnings"]
    assert "share the first token very" in " ".join(warnings)
