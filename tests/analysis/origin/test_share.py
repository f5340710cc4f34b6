import json
import re
from functools import cache

import pytest

import inspector
from inspector.analysis.origin.mixture import share
from inspector.core.progress import silent
from tests.support import DATA, ROOT, real, write_ranks

FOLDER = DATA / "mixtures/spam"
FILES = {file.name.partition(".")[0]: file for file in sorted(FOLDER.glob("*.gz"))}
CHINESE = FILES["test-zh"]

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@cache
def trained(name):
    return inspector.load(FILES[name])


def truth_of(name):
    return json.loads((FOLDER / f"{name}.truth.json").read_bytes())


def ids_query(ids):
    return "id:" + ",".join(map(str, ids))


def of_spam(vocabulary, *languages):
    return share.overview(vocabulary, inspector.Audit(vocabulary), silent, languages)


def flat(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    "name",
    [n if n == "test-zh" else pytest.param(n, marks=pytest.mark.sweep) for n in FILES],
)
def test_the_range_holds_the_share_that_was_counted_in_the_training_text(name):
    truth = truth_of(name)
    row = inspector.mixture_of(trained(name), ids_query(truth["ids"]))[0]
    assert row["language"] == truth["language"]
    assert 1 / 1.25 < row["share"] / truth["share"] < 1.25
    assert row["low"] < truth["share"] < row["high"] <= 3 * row["low"]
    assert row["share"] < truth["pages"]


@pytest.mark.sweep
def test_about_a_fifth_of_o200ks_chinese_was_spam_and_most_of_its_long_tokens():
    result = of_spam(real("o200k"))
    rows = {row["language"]: row for row in result.rows}
    assert 0.17 < rows["zh"]["share"] < 0.27
    assert result.has_figure and len(result.summary) <= 200
    assert "Chinese text that o200k_base's tokenizer learned from" in result.summary
    assert "Whole spam pages made up more" in result.summary
    assert rows["mn"]["share"] is None
    assert any("Mongolian: Inspector has no word list" in gap for gap in result.gaps)
    by_length = {row["length"]: row["share"] for row in result.lengths["zh"]}
    assert by_length["1"] < 0.01 and by_length["6"] > 0.9


@pytest.mark.sweep
def test_an_appended_block_gets_no_figure_and_the_rest_is_the_ancestors():
    result = of_spam(real("qwen"), "zh")
    assert not result.has_figure and "appended" in result.summary
    assert "English text that cl100k_base's" in of_spam(real("llama3"), "en").summary


@pytest.mark.sweep
def test_names_in_gpt2s_english_are_not_taken_for_a_text_in_another_language():
    with pytest.warns(UserWarning, match="foreign names in English"):
        rows = inspector.mixture_of(real("gpt2"), "/^.{5}$/")
    assert [row["language"] for row in rows if row["share"]] == ["en"]


def test_ids_may_be_far_apart(tmp_path):
    path = write_ranks(tmp_path / "a.tiktoken", trained("test-th").data[256:])
    (expected,) = inspector.mixture_of(inspector.load(path), "script:Thai")
    path.write_text(path.read_text().rstrip().rpartition(" ")[0] + " 2000000000\n")
    assert inspector.mixture_of(inspector.load(path), "script:Thai") == [expected]


def test_the_table_has_the_sentence_the_range_and_the_chart(cli):
    out = cli.out("mixture", "--of", "is:contaminated", "-v", CHINESE)
    assert re.match(r"About [\d.]+% \([\d.]+% to [\d.]+%\) of the Chinese text", out)
    assert "Whole spam pages made up more" in flat(out) and "not the model's" in flat(out)
    assert re.search(r"^ +4 +\d+ +\d+% +█", out, re.MULTILINE)
    assert max(map(len, out.splitlines()[:-1])) <= 80


def test_models_are_named_by_the_tokens_and_not_by_the_file_s_name(tmp_path):
    namesake = inspector.load(write_ranks(tmp_path / "o200k_base", trained("test-zh").data[256:]))
    shares = of_spam(namesake)
    assert shares.has_figure and "GPT-4o" not in " ".join(shares.notes)


def test_the_charts_numbers_agree_with_search(cli):
    arguments = ["mixture", "--of", "is:contaminated", "--by-length", "-v", CHINESE]
    rows = json.loads(cli.out(*arguments, "--format", "json"))["rows"]
    found = inspector.search(trained("test-zh"), "is:contaminated language:zh kind:text")
    assert sum(row["matches"] for row in rows) == len(found)
    (four,) = (row for row in rows if row["length"] == "4")
    assert four["matches"] == sum(len(row["text"].strip()) == 4 for row in found)
    assert rows[-1]["length"].endswith("+") and rows[-1]["tokens"] >= 20


def test_dismissed_tokens_are_not_counted(cli, tmp_path):
    def first_row():
        audit = inspector.Audit(trained("test-zh"), review=tmp_path / "mine.json")
        return inspector.mixture_of(trained("test-zh"), audit=audit)[0]

    before = first_row()
    ids = [row["id"] for row in inspector.search(trained("test-zh"), "category:gambling")]
    cli.out("review", *ids, "--dismiss", "--review", tmp_path / "mine.json", "-v", CHINESE)
    after = first_row()
    assert after["tokens"] < before["tokens"] and after["share"] < 0.9 * before["share"]


def test_only_spam_is_called_spam(cli):
    out = flat(cli.out("mixture", "--of", "script:Han", "-v", CHINESE))
    assert "spam" not in out.lower().replace(str(CHINESE).lower(), "")
    assert 75 < float(re.match(r"About (\d+)%", out)[1]) < 95


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("zzzzzz", "no token matches the query"),
        ("/^[0-9]+$/", "no known language"),
        ("script:Devanagari", "under 300 tokens"),
    ],
)
def test_where_there_is_no_figure_it_says_why(cli, query, answer):
    out = flat(cli.out("mixture", "--of", query, "-v", "sample"))
    assert answer in out and "About" not in out
    with pytest.warns(UserWarning, match=answer):
        assert not any(
            row["share"] for row in inspector.mixture_of(inspector.load("sample"), query)
        )


@pytest.mark.sweep
def test_words_of_no_list_and_no_lexicon_are_given_to_no_language():
    vocabulary = trained("test-cs")
    audit = inspector.Audit(vocabulary)
    audit._detected = {}
    with pytest.warns(UserWarning, match="language is unclear"):
        rows = inspector.mixture_of(vocabulary, ids_query(truth_of("test-cs")["ids"]), audit=audit)
    assert rows[0]["share"] is None


def test_wordpiece_has_a_chart_and_no_figure(cli, tmp_path):
    words = [t.strip() for t in trained("test-zh").texts if t and len(t.split()) == 1][-2000:]
    (tmp_path / "vocab.txt").write_text("\n".join(dict.fromkeys(["[UNK]", "##s", *words])), "utf-8")
    out = flat(cli.out("mixture", "--of", "script:Han", "-v", "vocab.txt"))
    assert out.startswith("Can't tell") and "WordPiece" in out and "by length" in out


def test_tokens_out_of_order_get_no_figure(tmp_path):
    backwards = trained("test-zh").data[:255:-1][:3000]
    with pytest.warns(UserWarning, match="not in the order of their merges"):
        inspector.mixture_of(inspector.load(write_ranks(tmp_path / "a.tiktoken", backwards)), "的")


def test_a_pruned_vocabulary_gets_no_figure(tmp_path):
    inspector.prune(trained("test-th"), "id:4990..4999", save_as=tmp_path / "pruned.json")
    with pytest.warns(UserWarning, match="it was pruned"):
        inspector.mixture_of(inspector.load(tmp_path / "pruned.json"), "script:Thai")


@pytest.mark.sweep
def test_new_tokens_in_the_ids_of_pruned_ones_get_no_figure(tmp_path):
    inspector.prune(real("gpt2"), "id:50246..50255", save_as=tmp_path / "pruned.json")
    pruned, text = inspector.load(tmp_path / "pruned.json"), ROOT / "samples/corpus/german.txt"
    rows = inspector.extend(pruned, text, tokens=10, save_as=tmp_path / "extended.json")
    query = ids_query(row["id"] for row in rows if row["slot"] == "freed")
    with pytest.warns(UserWarning, match="appended"):
        rows = inspector.mixture_of(inspector.load(tmp_path / "extended.json"), query)
    assert not any(row["share"] for row in rows)


def test_an_empty_query_is_not_taken_for_all_tokens():
    with pytest.raises(inspector.InspectorError, match="needs a query"):
        inspector.mixture_of(inspector.load("sample"), "")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--of", "a", "--era"], "--of and --era ask different things"),
        (["--era", "--sample", "a=b"], "--era and --sample ask"),
        (["--by-length"], "--by-length needs --of"),
        (["--era", "--language", "ko"], "--language needs --of"),
        (["--of", " "], "needs a query"),
    ],
)
def test_options_that_do_not_go_together_are_refused(cli, options, message):
    assert message in cli("mixture", "-v", "sample", *options).refusal
