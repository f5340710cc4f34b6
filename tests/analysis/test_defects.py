import json
from collections import Counter
from pathlib import Path

import pytest

import inspector
from tests.support import CASES, FAULTS, path_of, real, write_ranks


def ids(name, defect_type):
    return [row["id"] for row in inspector.defects(real(name), defect_type)]


def test_o200k_s_twelve_that_do_not_come_back():
    assert ids("o200k", "no-round-trip") == [
        3413, 3914, 24091, 48235, 63100, 65447, 99494, 125141, 147008, 175653, 182292, 193819,
    ]  # fmt: skip


def test_r50k_has_no_defect():
    assert inspector.defects(real("r50k")) == []


@pytest.mark.sweep
def test_qwen_s_normalizer_is_blamed_for_its_share():
    causes = Counter(row["cause"] for row in inspector.defects(real("qwen"), "no-round-trip"))
    assert (causes.total(), causes["the normalizer changes it"]) == (1909, 236)


def test_llama3_s_never_merged():
    assert len(ids("llama3", "never-merged")) == 588


def test_a_third_of_bert_base_chinese_is_dead(cli):
    rows = inspector.defects(real("bert-chinese"), "dead")
    cjk = [row["id"] for row in rows if "CJK" in row["cause"]]
    shown = {row["display"] for row in rows}
    assert (len(rows), cjk) == (7545, list(range(13727, 21049)))
    assert shown & {"##!", "[unused1]", "##々", "##〇", "我"} == {"##!", "[unused1]"}
    assert "7,322   34.7%  ## + one CJK character" in cli.out(
        "defects", "-v", path_of("bert-chinese")
    )


def test_dead_goes_by_the_file_s_own_rules(tmp_path):
    spec = json.loads(path_of("bert-chinese").read_bytes())
    spec["normalizer"]["handle_chinese_chars"] = False
    (tmp_path / "joined.json").write_text(json.dumps(spec))
    assert 15826 not in [
        row["id"] for row in inspector.defects(inspector.load("joined.json"), "dead")
    ]


def test_duplicates_missing_bytes_and_unassigned_code_points():
    assert len(ids("mistral", "duplicate")) == 125
    assert ids("smollm2", "missing-byte") == [None] * 21
    assert {84696, 128188, 152383} <= set(ids("o200k", "unassigned"))


def test_the_gate_trips_at_n_or_more(cli):
    gate = ("defects", "-v", CASES / "orphan.tiktoken", "--type", "never-merged", "--fail-at")
    assert [cli(*gate, n).code for n in (1, 2)] == [1, 0]


@pytest.mark.parametrize("config", ['{"vocab_size": 257}', '{"text_config": {"vocab_size": 257}}'])
def test_ids_at_or_past_the_model_s_size_are_beyond_it(cli, config):
    source = write_ranks(Path("a.tiktoken"), ["ab", "cd", "ef"])
    Path("config.json").write_text(config, encoding="utf-8-sig")
    assert [(row["id"], row["type"]) for row in cli.rows("defects", "-v", source)] == [
        (257, "beyond-model"),
        (258, "beyond-model"),
    ]
    assert "is an input" in cli("defects", "-v", source, "-o", "config.json").refusal


def test_a_gate_fails_when_its_check_could_not_run(cli):
    gate = ("defects", "-v", write_ranks(Path("a.tiktoken"), ["ab"]), "--fail-at", 1)
    assert cli(*gate).code == 0
    assert cli(*gate, "--type", "beyond-model").code == 2
    Path("config.json").write_text('{"vocab_size": ')
    assert (cli(*gate[:3]).code, cli(*gate).code, cli(*gate, "--type", "dead").code) == (0, 2, 0)


def test_a_pattern_that_can_t_cut_text_is_refused(cli):
    assert "matches empty text" in cli("defects", "-v", "sample", "--pattern", "x*").refusal


def test_no_defect_rests_on_a_guessed_tokenizer_class(cli):
    folder = next(FAULTS.rglob("ja-mecab"))
    outcome = cli("defects", "-v", folder)
    assert "0 defects, not checked for dead" in outcome.out
    assert (outcome.code, cli("defects", "-v", folder, "--fail-at", 1).code) == (0, 2)


def test_cached_defects_follow_the_pattern(cli, monkeypatch):
    source = write_ranks(Path("a.tiktoken"), ["12", "a1"])
    command = ("defects", "-v", source, "--pattern")
    assert cli.ids(*command, "qwen") == [256, 257]
    assert cli.ids(*command, "gpt2") == [257]
    monkeypatch.delattr("inspector.analysis.find.unreachable.encoder_for")
    assert cli.ids(*command, "qwen") == [256, 257]
