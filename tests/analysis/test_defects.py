import json
from collections import Counter

import inspector
from tests.support import CASES, path_of, real


def ids(name, defect_type):
    return [row["id"] for row in inspector.defects(real(name), defect_type)]


def test_o200k_s_twelve_that_do_not_come_back():
    assert ids("o200k", "no-round-trip") == [
        3413, 3914, 24091, 48235, 63100, 65447, 99494, 125141, 147008, 175653, 182292, 193819,
    ]  # fmt: skip


def test_r50k_has_no_defect():
    assert inspector.defects(real("r50k")) == []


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
