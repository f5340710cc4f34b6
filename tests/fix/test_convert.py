import json
import os
from dataclasses import replace
from pathlib import Path

import pytest

import inspector
from inspector.encoding.probes import HARD_TEXTS
from inspector.languages.parallel import LANGUAGES, parallel_text
from inspector.loaders.tiktoken import dump
from tests.fix import small
from tests.fix.small import oracle
from tests.loaders.samples import head
from tests.support import BYTES, FAULTS, path_of, write_ranks

TEXTS = [*HARD_TEXTS, *map(parallel_text, LANGUAGES), " ".join(small.WORDS), "".join(small.WORDS)]


@pytest.mark.sweep
def test_the_start_of_cl100k_converts_with_tiktoken_s_ids_and_special_ids_after_a_gap():
    """test_with_transformers.py converts all of it."""
    source = Path("a.tiktoken")
    source.write_bytes(head("cl100k", 12_000))
    special = {"added_tokens_decoder": {"12020": {"content": "<|end|>", "special": True}}}
    Path("tokenizer_config.json").write_text(json.dumps(special))
    vocabulary = inspector.load(source, pattern="cl100k")
    row = inspector.convert(vocabulary, "tokenizer.json")
    theirs, ours = oracle(source, "cl100k"), oracle(Path("tokenizer.json"))
    assert all(ours(text) == theirs(text) for text in TEXTS)
    assert ours("<|end|>") == [12020]
    assert (row["format"], row["digest"]) == ("tokenizer.json", vocabulary.digest)


def test_tokens_with_parents_of_higher_rank_or_none_convert_exactly(tmp_path):
    source = write_ranks(tmp_path / "a.tiktoken", ["qxj", "qx", "zzz"])
    inspector.convert(inspector.load(source), "b.json")
    for text in ("qxjq", "zzz", "zzzz"):
        assert oracle(Path("b.json"))(text) == oracle(source)(text)


def test_there_and_back_gives_the_same_file_and_says_what_to_pass_on(cli, tmp_path):
    source = small.ranks(tmp_path / "a.tiktoken")
    assert "guess" in cli("convert", "-v", source, "--save", "b.json").err
    assert (
        "guess" not in cli("convert", "-v", source, "--pattern", "cl100k", "--save", "b.json").err
    )
    assert "--pattern cl100k" in cli("convert", "-v", "b.json", "--save", "c.tiktoken").err
    assert Path("c.tiktoken").read_bytes() == source.read_bytes()


def test_the_placeholders_of_gaps_do_not_come_back_as_tokens():
    Path("a.tiktoken").write_bytes(dump([*enumerate(BYTES), (260, b"ab")]))
    inspector.convert(inspector.load("a.tiktoken"), "b.json")
    inspector.convert(inspector.load("b.json"), "c.tiktoken")
    assert inspector.load("b.json")[259].text == "<unused 4>"
    assert Path("c.tiktoken").read_bytes() == Path("a.tiktoken").read_bytes()


def test_the_settings_that_tiktoken_needs_are_in_the_json_output(cli, tmp_path):
    source = small.save(tmp_path / "a.json", small.byte_level())
    out = json.loads(cli.out("convert", "-v", source, "--save", "b.tiktoken", "--format", "json"))
    assert out["special_tokens"] == {"<|end|>": 268}
    ours = oracle(Path("b.tiktoken"), out["pat_str"])
    assert all(ours(text) == oracle(source)(text) for text in TEXTS[:3] + TEXTS[-2:])


def test_text_that_a_pattern_skips_is_skipped_after_conversion(tmp_path):
    source = small.ranks(tmp_path / "a.tiktoken")
    inspector.convert(inspector.load(source, pattern=r"\p{L}+"), "b.json")
    assert oracle(Path("b.json"))("ϙϟ, ϟϡ") == [259, 260]


def test_sentencepiece_bpe_converts_exactly(tmp_path):
    source = small.sentencepiece_model(tmp_path / "a.model", "bpe")
    inspector.convert(inspector.load(source), "b.json")
    ours, theirs = oracle(Path("b.json")), oracle(source)
    assert all(ours(text) == theirs(text) for text in TEXTS)


def test_vocab_txt_converts_with_bert_s_marks():
    Path("vocab.txt").write_text("[UNK]\n[CLS]\n[SEP]\nun\n##do\n")
    inspector.convert(inspector.load("vocab.txt"), "tokenizer.json")
    assert oracle(Path("tokenizer.json"))("undo it") == [3, 4, 0]
    assert json.loads(Path("tokenizer.json").read_bytes())["post_processor"]["sep"] == ["[SEP]", 2]


def swap_merges(spec):
    merges = spec["model"]["merges"]
    merges[3], merges[4] = merges[4], merges[3]


def drop_a_merge(spec):
    spec["model"]["ignore_merges"] = False
    spec["model"]["vocab"]["zzz"] = 269


def drop_a_byte(spec):
    del spec["model"]["vocab"]["q"]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (swap_merges, "in the order of the ids"),
        (drop_a_merge, "no merge makes"),
        (drop_a_byte, "no token for 1 byte"),
        (lambda spec: spec.update(normalizer={"type": "Lowercase"}), "other steps"),
        (lambda spec: spec["pre_tokenizer"].update(add_prefix_space=True), "other steps"),
        (lambda spec: spec.update(small.wordpiece()), "only BPE"),
    ],
)
def test_what_tiktoken_can_t_express_is_refused(cli, tmp_path, edit, cause):
    spec = small.byte_level()
    edit(spec)
    source = small.save(tmp_path / "a.json", spec)
    assert cause in cli("convert", "-v", source, "--save", "b.tiktoken").refusal
    assert list(tmp_path.iterdir()) == [source]


def test_a_pattern_that_means_something_else_to_tiktoken_is_refused(cli, tmp_path):
    write_ranks(tmp_path / "a.tiktoken", ["12", "34", "1234"])
    inspector.convert(inspector.load("a.tiktoken"), "b.json")
    spec = json.loads(Path("b.json").read_bytes())
    spec["pre_tokenizer"]["pretokenizers"][0]["pattern"]["Regex"] = r"\p{N}{1,3}+|\P{N}"
    small.save(tmp_path / "b.json", spec)
    assert "gets other ids" in cli("convert", "-v", "b.json", "--save", "c.tiktoken").refusal


def test_what_tokenizer_json_can_t_express_is_refused(cli, tmp_path):
    assert "normalizations" in cli("convert", "-v", path_of("t5"), "--save", "a.json").refusal
    write_ranks(tmp_path / "twice.tiktoken", ["ab", "ab"])
    assert "the same token" in cli("convert", "-v", "twice.tiktoken", "--save", "a.json").refusal
    Path("gap.tiktoken").write_bytes(dump([*enumerate(BYTES), (2**31 - 2, b"ab")]))
    assert "limit" in cli("convert", "-v", "gap.tiktoken", "--save", "a.json").refusal
    assert "End it in" in cli("convert", "-v", "sample", "--save", "a.txt").refusal
    assert not Path("a.json").exists()


@pytest.mark.parametrize("name", ["a.tiktoken", "soft.tiktoken", "hard.tiktoken"])
def test_no_input_is_replaced_by_any_name(cli, tmp_path, name):
    source = small.ranks(tmp_path / "a.tiktoken")
    content = source.read_bytes()
    Path("soft.tiktoken").symlink_to(source)
    os.link(source, "hard.tiktoken")
    for command in ("convert", "prune"):
        assert "is an input" in cli(command, "-v", source, "--save", name).refusal
    assert "is an input" in cli("prune", "-v", "sample", "--spare", source, "--save", name).refusal
    vocabulary, sample = inspector.load(source), inspector.load("sample")
    for call in (
        lambda: inspector.convert(vocabulary, name),
        lambda: inspector.prune(vocabulary, save_as=name),
        lambda: inspector.prune(sample, save_as=name, spare=source),
    ):
        with pytest.raises(inspector.InspectorError, match="is an input"):
            call()
    assert source.read_bytes() == content


def test_a_failed_write_leaves_the_old_file_and_no_other(cli, tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    source = small.ranks(tmp_path / "a.tiktoken")
    Path("b.json").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    for command in (["convert"], ["prune", "len=5"]):
        assert "No space" in cli(*command, "-v", source, "--save", "b.json").refusal
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.tiktoken", "b.json"]
    assert Path("b.json").read_text() == "old"


def test_a_normal_form_is_carried_into_json_and_refused_by_a_model_file():
    plain = inspector.load(FAULTS / "gemma-like.gguf")
    composing = replace(plain, rules=replace(plain.rules, nfc=True))
    inspector.convert(composing, "tokenizer.json")
    decomposed = "cafe\u0301"
    ids = oracle(Path("tokenizer.json"))(decomposed)
    assert ids == inspector.tokenize(composing, decomposed)["ids"]
    assert ids != inspector.tokenize(plain, decomposed)["ids"]
    with pytest.raises(inspector.InspectorError, match="sentencepiece can't"):
        inspector.convert(composing, "tokenizer.model")
