import pytest

import inspector
from inspector.contamination.findings import TRADES
from inspector.core.names import short_names
from tests.support import real, write_ranks

JUNK = [f"lorem{n}" for n in range(10)]


def made(tmp_path, name, tokens):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    return write_ranks(tmp_path / name, tokens)


def test_no_amount_of_junk_outweighs_contamination(cli, tmp_path):
    (tmp_path / "terms.csv").write_text("term,category\nlorem,boilerplate\nzzsmut,adult\n")
    files = {"junky": JUNK, "smutty": ["zzsmut"], "plain": ["ab"]}
    options = [part for name in files for part in ("-v", made(tmp_path, name, files[name]))]
    options += ["--lexicon", "terms.csv"]
    rows = cli.rows("compare", *options)
    assert [(row["contaminated"], row["junk"]) for row in rows] == [(0, 10), (1, 0), (0, 0)]
    assert rows[0]["by_category"] == {"boilerplate": 10}
    opening = " ".join(cli.out("compare", *options).partition("\n\n")[0].split())
    assert opening.startswith("smutty is the worst, with 1 contaminated token")
    assert "plain is the cleanest" in opening


def test_the_counts_are_those_of_the_other_commands():
    sample = inspector.load("sample")
    (row,), findings = inspector.compare(sample), inspector.suspicious(sample)
    assert row["contaminated"] + row["junk"] == sum(row["by_category"].values()) == len(findings)
    assert row["defects"] == len(inspector.defects(sample))
    contaminated = [f["language"] for f in findings if f["category"] in TRADES]
    assert row["by_language"]["zh"] == contaminated.count("zh")
    assert row["worst_language"] == "zh"
    assert 0 < row["worst_share"] < 1


@pytest.mark.sweep
def test_an_ancestor_s_findings_count_as_inherited(known_names):
    (row,) = inspector.compare(real("llama3"))
    findings = inspector.suspicious(real("llama3"))
    assert row["by_ancestor"] == {"cl100k_base": sum(f["id"] < 100256 for f in findings)}
    assert 0 < row["inherited_contaminated"] < row["inherited"] < len(findings)


def test_a_short_name_is_the_known_one_or_the_file_s(tmp_path):
    paths = [made(tmp_path, name, ["ab"]) for name in ("a/v.tiktoken", "b/v.tiktoken", "w")]
    vocabularies = [*map(inspector.load, [*paths, paths[2]]), real("cl100k")]
    names = short_names(vocabularies)
    assert names[:2] + names[4:] == ["a/v.tiktoken", "b/v.tiktoken", "cl100k_base"]
    assert [name[-5:] for name in names[2:4]] == ["w (1)", "w (2)"]


def test_only_the_chosen_languages_count(cli, tmp_path):
    path = made(tmp_path, "v", ["北京赛车", "时时彩", "바카라사이트", "บาคาร่า"])
    (row,) = cli.rows("compare", "-v", path, "--language", "Korean,th")
    assert (row["contaminated"], row["by_language"]) == (2, {"ko": 1, "th": 1})
    cli.out("report", "-v", path, "--language", "ko", "-o", "audit.html")
    page = (tmp_path / "audit.html").read_text(encoding="utf-8")
    assert "1 of its 260 tokens" in page
    assert "Only findings in Korean" in page


def test_unused_slots_and_what_a_guessed_pattern_cuts_are_not_counted_as_defects(cli, tmp_path):
    path = write_ranks(tmp_path / "v.tiktoken", ["<unused0>", "a1", "xyz"])
    assert [row["id"] for row in cli.rows("defects", "-v", path)] == [256, 257, 256, 258]
    assert cli.rows("compare", "-v", path)[0]["defects"] == 1
    assert cli.rows("compare", "-v", path, "--pattern", "gpt2")[0]["defects"] == 2
    out = " ".join(cli.out("compare", "-v", path).split())
    assert "2 defects in unused slots" in out
    assert "1 defect from rules that had to be guessed" in out


@pytest.mark.parametrize("command", ["compare", "suspicious"])
def test_a_language_that_can_t_be_recognised_is_named_as_that(cli, command):
    outcome = cli(command, "-v", "sample", "--language", "yo,ceb")
    assert "has no words of Yoruba, so" in outcome.out + outcome.err
