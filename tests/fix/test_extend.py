import json
import random
from collections import Counter
from pathlib import Path

import pytest
from sentencepiece.sentencepiece_model_pb2 import ModelProto

import inspector
from inspector.analysis.fix.guard import Guard, scripts_of_sample
from inspector.analysis.fix.sample import Sample
from inspector.core import placeholders
from inspector.core.progress import silent
from inspector.core.rules import PATTERNS
from inspector.languages.parallel import parallel_text
from inspector.writers.marks import join_marks
from tests.fix import models, small
from tests.fix.models import ENGLISH, HINDI, UNSEEN_HINDI
from tests.fix.small import oracle
from tests.support import DATA, write_ranks

SOURCES = {
    "new.json": lambda: models.byte_level() / "tokenizer.json",
    "new.model": lambda: models.of_pieces() / "tokenizer.model",
    "new.tiktoken": lambda: write_ranks(Path("a.tiktoken"), [" t", "he", " the"]),
}


def extending(cli, source, target, tokens, *options, text=HINDI):
    command = ("extend", text, "-v", source, "--tokens", tokens, "--save", target, *options)
    outcome = cli(*command, "--format", "json")
    assert outcome.code == 0, outcome.err
    return json.loads(outcome.out) | {"said": outcome.err}


@pytest.mark.parametrize("name", SOURCES)
def test_hindi_gets_cheaper_english_keeps_its_ids_and_every_new_token_is_used(cli, name):
    source = SOURCES[name]()
    old, result = inspector.load(source), extending(cli, source, name, 100)
    before, after, new = oracle(source), oracle(Path(name)), inspector.load(name)
    assert [row["id"] for row in result["rows"]] == list(range(len(old), len(old) + 100))
    assert all(new[token.id].data == token.data for token in old)
    assert after(ENGLISH) == before(ENGLISH)
    assert len(after(UNSEEN_HINDI)) < 0.4 * len(before(UNSEEN_HINDI))
    for row in result["rows"]:
        assert row["text"] is None or row["id"] in after("\n" + row["text"]) + after(row["text"])
    hindi = {"language": "hi", "before": len(before(UNSEEN_HINDI))}
    assert hindi | {"after": len(after(UNSEEN_HINDI))} in result["changed"]
    held = result["held_back"]
    assert held["floor"] <= held["after"] < held["before"] / 2
    assert "until it is fine-tuned" in result["said"]


def test_the_merges_are_those_that_training_would_have_made_next():
    Path("text.txt").write_text(text := "low lower lowest newer newest wider widest " * 3)
    whole = inspector.train(text, 12, save_as="whole.tiktoken")
    inspector.train(text, 5, save_as="start.tiktoken")
    start = inspector.load("start.tiktoken")
    rows = inspector.extend(start, "text.txt", tokens=7, save_as="continued.tiktoken")
    assert Path("continued.tiktoken").read_bytes() == Path("whole.tiktoken").read_bytes()
    assert [row["count"] for row in rows] == [row["count"] for row in whole[5:]]


def test_special_tokens_keep_their_ids_in_tokenizers_and_in_a_model_file(cli):
    extending(cli, models.byte_level() / "tokenizer.json", "new.json", 10)
    assert oracle(Path("new.json"))("<|endoftext|><|im_end|>") == [264, 265]
    models.write(models.of_pieces("pieces") / "added_tokens.json", {"<tool>": 400})
    assert extending(cli, "pieces", "new.model", 10)["rows"][0]["id"] == 401
    pieces = ModelProto.FromString(Path("new.model").read_bytes()).pieces
    assert (pieces[400].piece, pieces[400].type) == ("<tool>", pieces[400].USER_DEFINED)


def test_new_pieces_merge_in_order_even_below_a_score_of_minus_a_billion(cli):
    path = models.of_pieces() / "tokenizer.model"
    model = ModelProto.FromString(path.read_bytes())
    model.pieces[300].score = -1e9
    path.write_bytes(model.SerializeToString())
    extending(cli, path, "new.model", 40)
    scores = [-1e9, *inspector.load("new.model").scores[400:]]
    assert scores == sorted(set(scores), reverse=True)


def test_the_slots_of_a_file_from_an_earlier_release_are_filled_first(cli):
    source = DATA / "pruned-v1.json"
    assert placeholders.pruned_ids(inspector.load(source)) == {264, 265, 267}
    first = extending(cli, source, "some.json", 2)
    assert [(row["id"], row["slot"]) for row in first["rows"]] == [(265, "freed"), (267, "freed")]
    assert "may have taught those tokens again" in first["said"]
    second = extending(cli, "some.json", "all.json", 2)
    assert [(row["id"], row["slot"]) for row in second["rows"]] == [(264, "freed"), (269, "new")]
    assert {264, 265, 267, 269} & set(oracle(Path("all.json"))(UNSEEN_HINDI)) >= {264, 269}


def test_a_tiktoken_file_leaves_its_freed_slots_unless_it_is_saved_as_json(cli):
    inspector.prune(inspector.load(small.ranks(Path("a.tiktoken"))), "len=5", save_as="b.tiktoken")
    ranked = extending(cli, "b.tiktoken", "c.tiktoken", 1)
    assert (ranked["rows"][0]["id"], "Save as .json" in ranked["said"]) == (268, True)
    assert "No special tokens of b.tiktoken are known" in ranked["said"]
    assert extending(cli, "b.tiktoken", "c.json", 1)["rows"][0]["id"] == 267


def test_join_marks_is_suggested_where_the_pattern_is_the_limit_and_lowers_the_floor(cli):
    source = models.byte_level() / "tokenizer.json"
    assert "--join-marks" not in extending(cli, source, "few.json", 3)["said"]
    plain = extending(cli, source, "plain.json", 2000)
    assert "--join-marks would lower that" in plain["said"]
    assert "no other pair occurs twice" in plain["said"]
    joined = extending(cli, source, "joined.json", 2000, "--join-marks")
    assert f"lower that to {joined['held_back']['floor']}." in plain["said"]
    assert "llama.cpp can't hold the new pattern" in joined["said"]
    assert len(oracle(Path("joined.json"))(" नहीं")) == 1 < len(oracle(Path("plain.json"))(" नहीं"))
    assert oracle(Path("joined.json"))(ENGLISH) == oracle(source)(ENGLISH)


def test_a_tiktoken_file_passes_its_joined_pattern_on(cli):
    source = SOURCES["new.tiktoken"]()
    result = extending(cli, source, "b.tiktoken", 200, "--pattern", "cl100k", "--join-marks")
    assert len(oracle(Path("b.tiktoken"), result["pat_str"])(" नहीं")) == 1
    assert "changed nothing" in extending(cli, source, "c.tiktoken", 1, "--join-marks")["said"]


def test_marks_join_the_letters_inside_and_outside_a_set():
    assert join_marks(r"\[\p{L}+|[^]\s\p{L}]") == r"\[[\p{L}\p{M}]+|[^]\s\p{L}\p{M}]"
    assert join_marks(PATTERNS["o200k"]) == PATTERNS["o200k"]


@pytest.mark.parametrize(
    ("left", "right", "allowed"),
    [
        ("क", "र", True),
        (" ", "।", True),
        (b"\xe0", b"\xa4", True),
        (b"\xe0\xa4", b"\x95", True),
        ("a", "b", False),
        (b"\xe0", b"\xae", False),  # Tamil
        (b"\xa4", b"\x95", False),
        ("क", b"\xe0\xa4", False),
        ("क", "ख", False),  # it was pruned
    ],
)
def test_the_guard_lets_only_new_tokens_of_the_script_through(left, right, allowed):
    guard = Guard(
        inspector.load(write_ranks(Path("a.tiktoken"), [])), ["Devanagari"], ["कख".encode()]
    )
    pair = tuple(part.encode() if isinstance(part, str) else part for part in (left, right))
    assert guard.allows(pair) is allowed


def test_latin_counts_only_as_the_first_script():
    def scripts(**counts):
        return scripts_of_sample({(letter.encode(),): n for letter, n in counts.items()})

    assert scripts(の=50, 日=30, a=19, я=1) == ["Hiragana", "Han"]
    assert scripts(a=60, क=40) == ["Latin", "Devanagari"]


def test_script_chooses_among_the_scripts_of_a_text(cli):
    Path("both.txt").write_text(parallel_text("ta") + UNSEEN_HINDI, encoding="utf-8")
    source = SOURCES["new.tiktoken"]()
    result = extending(cli, source, "b.tiktoken", 20, "--script", "tamil", text="both.txt")
    assert [change["language"] for change in result["changed"]] == ["ta"]


def test_held_back_text_is_not_learned_from_and_blocks_make_no_difference():
    text = " ".join(f"w{n}" for n in range(60_000))
    whole, in_blocks = Sample(10**7), Sample(10**7)
    whole.read([[text]], None, silent)
    in_blocks.read([[text[n : n + 999] for n in range(0, len(text), 999)]], None, silent)
    assert (whole.words, whole.held_back) == (in_blocks.words, in_blocks.held_back)
    held, learned = "".join(whole.held_back).split(), "".join(whole.words).split()
    assert Counter(held + learned) == Counter(text.split())
    assert 0.09 < len(held) / 60_000 < 0.11


def test_a_large_text_is_sampled_without_bias():
    chance = random.Random(0)
    text = "".join(f" rare{chance.randrange(10**9)} common" for _ in range(20_000))
    sample = Sample(room=20_000)
    sample.read([[text]], None, silent)
    assert len("".join(sample.words)) < 22_000
    common = sample.words.pop(" common")
    assert sample.words.total() == pytest.approx(common, rel=0.1)


def test_new_explicit_tokens_are_masked(cli):
    Path("spam.txt").write_text(" pornhub" * 9)
    source = SOURCES["new.tiktoken"]()
    rows = extending(cli, source, "b.tiktoken", 20, "--mask", text="spam.txt")["rows"]
    assert (rows[-1]["bytes"], rows[-1]["text"], rows[-1]["hex"]) == (8, "", "")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("wordpiece.json", "ϙϟ ϙϟ", "is WordPiece, and only BPE"),
        ("unigram.model", "ϙϟ ϙϟ", "is Unigram, and only BPE"),
        ("bpe.json", "", "no letters"),
        ("bpe.json", "ϙϟ ϙϟ ϟϡ", "would occur twice"),
    ],
)
def test_what_can_t_be_extended_is_refused(cli, name, text, cause):
    Path("text.txt").write_text(text.replace(" ", "\n"), encoding="utf-8")
    command = ("extend", "text.txt", "-v", small.KINDS[name](Path(name)), "--tokens", 5)
    assert cause in cli(*command, "--save", "new.json").refusal
    assert not Path("new.json").exists()


def test_a_file_whose_added_ids_move_already_is_refused(cli):
    command = ("extend", HINDI, "--tokens", 5, "--save", "new.json")
    assert "inspector check" in cli(*command, "-v", DATA / "faults/added-gap.json").refusal
