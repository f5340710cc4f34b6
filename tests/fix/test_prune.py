import hashlib
import json
import random
from itertools import islice, product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import inspector
from inspector.analysis.fix import glitches, prune
from inspector.analysis.fix.gguf_converter import checksum_ids
from inspector.core import placeholders
from inspector.languages.parallel import LANGUAGES, parallel_text
from inspector.writers import formats
from inspector.writers.draft import Draft
from tests.fix import models, small
from tests.fix.small import oracle
from tests.support import path_of, real, write_ranks

_random = random.Random(0)
TEXTS = [
    *small.WORDS,
    *("".join(_random.choices([*small.LETTERS, *small.WORDS, " "], k=4)) for _ in range(200)),
]


def actions(rows):
    return {row["text"]: row["action"] for row in rows}


@pytest.mark.parametrize("name", small.KINDS)
def test_no_pruned_id_is_produced_no_id_moves_and_clean_text_keeps_its_ids(tmp_path, name):
    source, target = small.KINDS[name](tmp_path / name), tmp_path / f"new-{name}"
    old, before = inspector.load(source), oracle(source)
    candidates = [token.id for token in old if token.data[:1] >= b"\xcf" or token.id < 30]
    ever_pruned = set()

    @settings(max_examples=5)
    @given(st.sets(st.sampled_from(candidates[-30:]), min_size=4))
    def check(chosen):
        rows = prune.run(old, chosen, target).rows
        pruned = {row["id"] for row in rows if row["action"] == "pruned"}
        new, after = inspector.load(target), oracle(target)
        assert {row["id"] for row in rows} == chosen
        assert list(new.ids) == list(old.ids)
        assert {token.id for token in old if new[token.id].data != token.data} == pruned
        for text in [*TEXTS, "<pruned 1>"]:
            assert pruned.isdisjoint(after(text))
            if pruned.isdisjoint(before(text)) and (old.model != "WordPiece" or all(before(text))):
                assert after(text) == before(text)  # WordPiece's [UNK], id 0, is no clean text
        ever_pruned.update(pruned)

    check()
    assert len(ever_pruned) >= 2


@pytest.mark.sweep
def test_pruned_o200k_loads_in_tiktoken_and_keeps_what_clean_tokens_need(tmp_path):
    target = tmp_path / "clean.tiktoken"
    result = prune.run(real("o200k"), lottery_ids(), target)
    kept = {row["id"]: row["reason"] for row in result.rows if row["action"] == "kept"}
    before, after = oracle(path_of("o200k")), oracle(target)
    assert kept == {1049: "token 1216 is built from it"}
    assert (before("中彩票"), after("中彩票")) == ([2314], [1404, 1216])
    assert all(after(text) == before(text) for text in map(parallel_text, LANGUAGES))
    assert result.about["special_tokens"] == {"<|endoftext|>": 199999, "<|endofprompt|>": 200018}


def lottery_ids():
    """The longer tokens of o200k that hold 彩票, and the fragment that 彩票 is built from."""
    return [1049, *(row["id"] for row in inspector.search(real("o200k"), "彩票 len>2"))]


def test_parents_of_a_kept_token_are_kept_in_turn(tmp_path):
    vocabulary = inspector.load(small.ranks(tmp_path / "a.tiktoken"))
    rows = inspector.prune(vocabulary, "len=2..3", save_as="b.tiktoken")
    pruned = [text for text, action in actions(rows).items() if action == "pruned"]
    assert pruned == ["ϟϡ", "ϙϙ", "ϡϙϟ"]


def test_a_parent_of_higher_rank_is_kept(tmp_path):
    vocabulary = inspector.load(write_ranks(tmp_path / "a.tiktoken", ["qxj", "qx"]))
    assert inspector.prune(vocabulary, "id:257", save_as="b.tiktoken")[0]["action"] == "kept"


def test_what_plain_text_needs_is_kept_with_its_reason(tmp_path):
    vocabulary = inspector.load(small.save(tmp_path / "a.json", small.wordpiece()))
    rows = inspector.prune(vocabulary, "id>=0", save_as="b.json")
    reasons = {row["display"]: row["reason"] for row in rows}
    assert [reasons[token] for token in ("[SEP]", "##ϙ", "ϟϡ", "ϡϙ")] == [
        "a special token",
        "a single character",
        "one of its characters has no token of its own",
        "nothing needs it",
    ]


def test_tokens_of_the_built_in_sentences_and_of_spare_files_stay(cli, tmp_path):
    write_ranks(tmp_path / "a.tiktoken", [" a", "qx", "qj", "qz"])
    Path("texts/.hidden").mkdir(parents=True)
    Path("texts/.hidden/junk").write_bytes(b"\xff\0")
    Path("texts/one.txt").write_text("qx\r\n", encoding="utf-16")
    Path("two.txt").write_text("é\nqj", encoding="cp1252")
    command = ("prune", "id>255", "-v", "a.tiktoken", "--save", "b.tiktoken")
    assert [row["reason"] for row in cli.rows(*command, "--spare", "texts")] == [
        "used by the built-in sentences",
        "used by texts/one.txt",
        "nothing needs it",
        "nothing needs it",
    ]
    assert "--encoding" in cli(*command, "--spare", "two.txt").refusal
    rows = cli.rows(*command, "--spare", "two.txt", "--encoding", "cp1252")
    assert actions(rows)["qj"] == "kept"
    Path("three.jsonl").write_text('{"body": "\\u0071z"}\n')
    assert actions(cli.rows(*command, "--spare", "three.jsonl", "--field", "body"))["qz"] == "kept"


def test_the_rest_of_a_tokenizer_json_stays_as_it_was(tmp_path):
    spec = small.byte_level() | {"truncation": None, "decoder": {"type": "Fuse"}}
    source = small.save(tmp_path / "a.json", spec, indent=2)
    inspector.prune(inspector.load(source), "len=5", save_as="b.json")
    old, new = (set(Path(name).read_text("utf-8").splitlines()) for name in ("a.json", "b.json"))
    assert [line.strip() for line in new - old if "pruned" in line] == ['"<pruned 1>": 267']
    assert (len(new - old), len(old - new)) == (2, 3)  # a merge went, and its comma with it


def test_a_pruned_vocabulary_audits_as_clean_and_explains_its_placeholders(cli):
    first = cli("prune", "-v", "sample", "--save", "clean.tiktoken", "--format", "json")
    rows = json.loads(first.out)["rows"]
    kept = {row["id"] for row in rows if row["action"] == "kept"}
    assert len(rows) > 2 * len(kept)
    assert "--pattern o200k" in first.err
    assert "reaches the model as other tokens" in first.err
    assert set(cli.ids("suspicious", "-v", "clean.tiktoken")) <= kept
    assert set(cli.ids("defects", "-v", "clean.tiktoken")) <= set(
        cli.ids("defects", "-v", "sample")
    )
    assert f"{len(rows) - len(kept)} placeholders" in cli.out("defects", "-v", "clean.tiktoken")
    changes = cli.rows("diff", "--changes", "-v", "sample", "-v", "clean.tiktoken")
    assert [row["what"] for row in changes] == ["pruned token"] * (len(rows) - len(kept))


@pytest.mark.parametrize("names", ["a.tiktoken b.tiktoken c.json", "a.tiktoken b.json c.tiktoken"])
def test_a_pruned_file_can_be_pruned_again_in_any_format(tmp_path, names):
    first, second, third = names.split()
    inspector.prune(inspector.load(small.ranks(tmp_path / first)), "len=5", save_as=second)
    inspector.prune(inspector.load(second), "len=4", save_as=third)
    assert placeholders.placeholder_ids(inspector.load(third)) == {264, 265, 267}


def test_placeholders_grow_a_third_byte_when_the_pairs_run_out(tmp_path):
    words = [
        "".join(pair) for pair in islice(product(map(chr, range(0x3D8, 0x400)), repeat=3), 2900)
    ]
    vocabulary = inspector.load(write_ranks(tmp_path / "a.tiktoken", words))
    inspector.prune(vocabulary, "id>255", save_as="b.tiktoken")
    new = inspector.load("b.tiktoken")
    assert [len(new[256 + n].data) for n in (2815, 2816)] == [2, 3]
    assert len(new.ordinary_indexes) == 256


def test_a_file_that_fails_its_check_is_not_written(tmp_path, monkeypatch):
    source = small.ranks(tmp_path / "a.tiktoken")
    monkeypatch.setitem(formats.WRITERS, "tiktoken", lambda *_: Draft(source.read_bytes()))
    with pytest.raises(inspector.InspectorError, match="id 267 holds no placeholder"):
        inspector.prune(inspector.load(source), "len=5", save_as="b.tiktoken")
    assert [path.name for path in tmp_path.iterdir()] == ["a.tiktoken"]


def test_the_check_notices_a_clean_token_that_lost_its_parent(tmp_path, monkeypatch):
    vocabulary = inspector.load(small.ranks(tmp_path / "a.tiktoken"))
    monkeypatch.setattr(prune.keep, "reasons_to_keep", lambda *_: {})
    with pytest.raises(inspector.InspectorError, match="gets other ids"):
        prune.run(vocabulary, [256], Path("b.tiktoken"))


def test_with_descendants_prunes_a_whole_family_or_none_of_it(cli):
    write_ranks(Path("a.tiktoken"), ["qx", "qxj", "qxjz", "zq", "zqj", "zqz"])
    Path("mine.txt").write_text("zqj")
    command = ("prune", "id:256,259", "-v", "a.tiktoken", "--save", "b.tiktoken")
    assert "--with-descendants also prunes" in cli.out(*command)
    outcome = cli(*command, "--with-descendants", "--spare", "mine.txt", "--format", "json")
    assert "Pruned 2 descendants too: qxj, qxjz." in outcome.err
    assert {row["text"]: row["reason"] for row in json.loads(outcome.out)["rows"]} == {
        "zq": "token 260 is built from it",
        "qx": "nothing needs it",
        "qxj": "built from token 256",
        "qxjz": "built from token 257",
    }


def test_a_pruned_text_that_now_arrives_as_a_glitch_is_named(cli, monkeypatch):
    write_ranks(Path("a.tiktoken"), ["qx", "qxj", "zq", "zqj", "jq"])
    cli.out("review", "-v", "a.tiktoken", "--confirm", 256)
    monkeypatch.setattr(glitches, "undertrained_ids", lambda _: [258])
    command = ("prune", "id:257,259,260", "-v", "a.tiktoken", "--save", "b.tiktoken")
    outcome = cli(*command, "--format", "json")
    assert "arrives as a finding: 257 becomes 256." in outcome.err
    assert "arrives as an under-trained token: 259 becomes 258." in outcome.err
    assert json.loads(outcome.out)["glitches"] == [
        {"id": 257, "arrives_as": 256, "kind": "finding"},
        {"id": 259, "arrives_as": 258, "kind": "undertrained"},
    ]


def test_the_next_step_prunes_a_glitch_that_was_laid_bare_unless_it_must_stay(cli, monkeypatch):
    write_ranks(Path("a.tiktoken"), ["qx", "qxj", "zq", "zqj", "zqz"])
    monkeypatch.setattr(glitches, "undertrained_ids", lambda _: [256, 258])
    said = cli.out("prune", "id:257,259", "-v", "a.tiktoken", "--save", "b.tiktoken")
    assert said.endswith("inspector prune id:256 -v b.tiktoken --save FILE.tiktoken\n")
    said = cli.out("prune", "id:256", "-v", "b.tiktoken", "--save", "c.tiktoken")
    assert said.endswith("inspector check -v c.tiktoken\n")


def test_the_next_step_extends_only_a_model_that_can_be_extended(cli):
    folder = models.byte_level()
    assert "inspector extend" in cli.out("prune", "id:262", "-v", folder, "--save", "a/")
    config = models.read(folder / "config.json") | {"quantization_config": {"bits": 4}}
    models.write(folder / "config.json", config)
    assert cli.out("prune", "id:262", "-v", folder, "--save", "b/").endswith("check -v b/\n")


def test_a_query_that_matches_nothing_is_said_to(cli):
    write_ranks(Path("a.tiktoken"), ["qx", "zq"])
    outcome = cli("prune", "id:256", "id:257", "-v", "a.tiktoken", "--save", "b.tiktoken")
    assert "No token matches all the terms" in outcome.err


@pytest.mark.sweep
def test_the_checksum_is_the_one_that_llama_cpp_lists_for_gpt_2():
    checksum = hashlib.sha256(str(checksum_ids(real("gpt2"))).encode()).hexdigest()
    assert checksum == "3ce83efda5659b07b1ad37ca97ca5797ea4285d9b9ab0dc679e4a720c9da7454"


def test_a_token_of_llama_cpp_s_checksum_stays_in_a_folder_and_is_warned_of_in_a_file(cli):
    Path("model").mkdir()
    inspector.convert(
        inspector.load(write_ranks(Path("a.tiktoken"), ["``"])), "model/tokenizer.json"
    )
    command = ("prune", "id:256", "-v", "model", "--save")
    assert cli.rows(*command, "new/")[0]["reason"] == "used by the test text of llama.cpp"
    assert "converter will no longer recognise" in cli(*command, "new.json").err
