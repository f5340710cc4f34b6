from pathlib import Path

import pytest

import inspector
from inspector.analysis.compare.changes import diff_changes
from inspector.core.rules import then_byte_table
from tests.fix import small
from tests.loaders.samples import gguf
from tests.support import path_of, real


def changes(edit, make=small.byte_level):
    spec = make()
    edit(spec)
    paths = small.save(Path("a.json"), make()), small.save(Path("b.json"), spec)
    return diff_changes(*map(inspector.load, paths))


def swap_ids(spec):
    vocab = spec["model"]["vocab"]
    vocab["a"], vocab["b"] = vocab["b"], vocab["a"]


def replace_token(spec):
    spec["model"]["vocab"]["zz"] = spec["model"]["vocab"].pop("z")


def move_merge(spec):
    merges = spec["model"]["merges"]
    merges.append(merges.pop(4))


def add_token(spec):
    spec["added_tokens"].append({"id": 269, "content": "<x>", "special": False, **small.FLAGS})


def cut_by(pattern):
    split = {
        "type": "Split",
        "pattern": {"Regex": pattern},
        "behavior": "Isolated",
        "invert": False,
    }
    return lambda spec: spec.update(pre_tokenizer=then_byte_table(split))


BERT_MARKS = {"type": "BertProcessing", "cls": ["a", 97], "sep": ["<|end|>", 268]}
RARE_REPLACE = {"type": "Replace", "pattern": {"String": "xyzzy"}, "content": ""}


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (swap_ids, ["moved id", "moved id"]),
        (replace_token, ["replaced token"]),
        # The library numbers an added token by the count of the others, so these two move it.
        (lambda spec: spec["model"]["vocab"].update(zz=269), ["new token", "moved id"]),
        (lambda spec: spec["model"]["vocab"].pop("z"), ["removed token", "moved id"]),
        (lambda spec: spec["model"]["merges"].pop(), ["merge"]),
        (move_merge, ["merge order"]),
        (add_token, ["added token"]),
        (lambda spec: spec["added_tokens"].clear(), ["special token"]),
        (lambda spec: spec["added_tokens"][0].update(content="<eos>"), ["special token"]),
        (lambda spec: spec["added_tokens"][0].update(special=False), ["special token"]),
        (lambda spec: spec["added_tokens"][0].update(lstrip=True), ["special token"]),
        (lambda spec: spec.update(normalizer={"type": "NFC"}), ["normalizer"]),
        (lambda spec: spec.update(normalizer=RARE_REPLACE), ["normalizer"]),
        (lambda spec: spec["pre_tokenizer"].update(add_prefix_space=True), ["pre-tokenizer"]),
        (cut_by(r"\s+|\S+"), ["pre-tokenizer"]),
        (lambda spec: spec.update(post_processor=BERT_MARKS), ["post-processor"]),
        (lambda spec: spec["model"].update(dropout=0.1), ["model"]),
    ],
)
def test_each_kind_of_change_is_listed_and_nothing_else(edit, expected):
    assert [row["what"] for row in changes(edit)] == expected


@pytest.mark.parametrize(
    "edit",
    [
        lambda spec: spec.update(normalizer={"type": "Sequence", "normalizers": []}),
        lambda spec: spec["pre_tokenizer"].update(trim_offsets=True),
        lambda spec: spec["model"].update(merges=[m.split() for m in spec["model"]["merges"]]),
        cut_by(r"'(?:s|t|re|ve|m|ll|d)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"),
    ],
)
def test_the_same_thing_written_otherwise_is_no_change(edit):
    assert changes(edit) == []


def test_a_row_shows_both_sides():
    assert changes(swap_ids)[0] == {
        "what": "moved id", "a": "97 a", "b": "98 a", "id_a": 97, "id_b": 98,
    }  # fmt: skip


def test_a_unigram_score_counts_unless_it_is_only_rounded():
    def edit(spec):
        spec["model"]["vocab"][5][1] += 1e-7
        spec["model"]["vocab"][6][1] += 0.5

    assert [(row["what"], row["id_a"]) for row in changes(edit, small.unigram)] == [("score", 6)]


def test_gpt2_s_gguf_passes_the_gate_against_its_tokenizer_json():
    assert diff_changes(real("gpt2"), real("gguf/ggml-vocab-gpt-2.gguf")) == []


@pytest.mark.parametrize(
    ("names", "expected"),
    [({"pre": "gpt-2"}, []), ({"pre": "qwen2"}, ["pre-tokenizer"]), ({}, ["pre-tokenizer"])],
)
def test_a_gguf_that_names_another_pattern_or_none_has_changed(names, expected):
    spec = small.byte_level() | {"added_tokens": []}
    tokens, merges = list(spec["model"]["vocab"]), spec["model"]["merges"]
    Path("b.gguf").write_bytes(gguf(model="gpt2", tokens=tokens, merges=merges, **names))
    pair = map(inspector.load, (small.save(Path("a.json"), spec), "b.gguf"))
    assert [row["what"] for row in diff_changes(*pair)] == expected


def test_a_normalizer_that_only_changes_spaces_counts_across_formats():
    strip = {"type": "Strip", "strip_left": True, "strip_right": True}
    a = inspector.load(small.save(Path("a.json"), small.byte_level() | {"normalizer": strip}))
    b = inspector.load(small.ranks(Path("b.tiktoken")), pattern="gpt2")
    assert [row["what"] for row in diff_changes(a, b)] == ["normalizer"]


def test_what_a_format_can_t_express_is_a_note(cli):
    small.save(Path("a.json"), small.byte_level())
    small.ranks(Path("b.tiktoken"))
    out = " ".join(cli.out("diff", "--changes", "--fail-at", 1, "-va.json", "-vb.tiktoken").split())
    assert "pre-tokenizer are not compared" in out
    assert "does not state: 268 <|end|>" in out


def test_t5_s_model_and_tokenizer_json_differ_only_in_notes():
    assert diff_changes(real("t5"), inspector.load(path_of("t5-small/tokenizer.json"))) == []


def test_the_gate_counts_every_change_whatever_is_shown(cli):
    changes(swap_ids)
    gate = ("diff", "-v", "a.json", "-v", "b.json", "--changes", "-n", 1, "--fail-at")
    assert [cli(*gate, n).code for n in (2, 3)] == [1, 0]
    assert "--changes" in cli("diff", "-v", "a.json", "-v", "b.json", "--fail-at", 1).refusal
