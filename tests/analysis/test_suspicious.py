import pytest

import inspector
from tests.support import real, write_ranks

TOKENS = [" poker", "출장안마", "北京赛车", " viagra", " river"]


@pytest.fixture
def listed(cli, tmp_path):
    """Runs a command on a small vocabulary, and returns the texts of its rows."""
    write_ranks(tmp_path / "new", TOKENS)
    write_ranks(tmp_path / "old", [" viagra", "北京赛车"])
    return lambda *arguments: [row["text"] for row in cli.rows(*arguments, "-v", "./new")]


def test_findings_are_chosen_by_language_code_or_name(listed, cli):
    assert listed("suspicious", "--language", "ko") == ["출장안마"]
    assert listed("suspicious", "--language", "Chinese", "--language", "en") == TOKENS[2:4]
    assert "Korean" in cli("suspicious", "--language", "koreen").refusal


def test_the_order_is_by_id_unless_the_surest_are_asked_for_first(listed):
    assert listed("suspicious", "--level", "possible") == TOKENS[:4]
    assert listed("suspicious", "--level", "possible", "--sort", "score")[-1] == " poker"


def test_since_lists_and_gates_only_bytes_that_the_old_vocabulary_lacks(listed, cli):
    assert listed("suspicious", "--since", "./old") == ["출장안마"]
    gate = ("suspicious", "-v", "./new", "--fail-at", 1, "--since")
    assert [cli(*gate, old).code for old in ("./old", "./new", "./missing")] == [1, 0, 2]


def test_since_never_runs_on_a_fallback_vocabulary(listed, cli, tmp_path, monkeypatch):
    for name in ("TIKTOKEN_CACHE_DIR", "INSPECTOR_CACHE_DIR", "HF_HUB_CACHE"):
        monkeypatch.setenv(name, str(tmp_path / "empty"))
    assert cli("suspicious", "--offline").code == 0
    assert "o200k" in cli("suspicious", "--offline", "--since", "./old").refusal


@pytest.mark.parametrize(
    ("query", "texts"),
    [
        ("language:ko", ["출장안마"]),
        ("language:en -is:possible", [" river"]),
        ("gloss:LOTTERY", ["北京赛车"]),
        ("score>=0.9", TOKENS[1:4]),
        ("score:0..0.5", [" poker"]),
        ("score<.5", [" poker"]),
        ("is:inherited", []),
    ],
)
def test_language_gloss_and_score_are_query_terms(listed, query, texts):
    assert listed("search", query) == texts


@pytest.mark.parametrize("query", ["score>=90", "score:high", "score:0.9..0.1", "score>nan"])
def test_a_score_outside_0_to_1_is_refused(cli, query):
    assert "from 0 to 1" in cli("search", "-v", "sample", query).refusal


def test_show_keeps_its_own_score_and_gloss_beside_the_finding_s(listed):
    row = inspector.show(inspector.load("./new"), "北京赛车")
    assert (row["score"], row["gloss"][0]["word"]) == (None, "北京")
    assert row["finding_score"] > 0.9
    assert "lottery" in row["finding_gloss"]


def test_show_romanises_a_token_that_it_has_no_dictionary_for(cli, tmp_path):
    write_ranks(tmp_path / "v", ["사랑"])
    assert "romanised salang" in cli.out("show", "-v", "./v", 256)


def test_inherited_findings_are_named_and_counted_apart(cli):
    llama = real("llama3")
    rows = inspector.suspicious(llama)
    inherited = [row["id"] for row in rows if row["inherited_from"] == "cl100k_base"]
    assert inherited == [row["id"] for row in rows if row["id"] < 100_256] != []
    assert [row["id"] for row in inspector.search(llama, "is:suspicious is:inherited")] == inherited
    heading = " ".join(cli.out("suspicious", "-v", llama.source.files[0], "-n", 1).split())
    assert (
        f"{len(rows) - len(inherited)} its own; inherited: {len(inherited)} from cl100k" in heading
    )
