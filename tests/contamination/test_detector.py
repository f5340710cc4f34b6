import csv
import io
import json

import pytest

import inspector
from inspector.contamination.detect import detect
from inspector.contamination.terms import built_in
from inspector.languages.parallel import LANGUAGES, parallel_text
from tests.support import ROOT, real, write_ranks


def finding(name, token):
    return inspector.show(real(name), token)


@pytest.mark.parametrize("token_id", [121143, 26447, 64997, 172676, 192789])
def test_an_everyday_phrase_is_never_likely(token_id):
    assert finding("o200k", token_id)["level"] != "likely"


@pytest.mark.parametrize(
    "text",
    ["下载安装", "注册码", "靠谱吗", "网址是多少", "忘初心", "解绑银行卡", " 金盾", "多久到账"],
)
def test_an_everyday_phrase_or_name_among_o200k_s_spam_is_only_possible_and_not_hidden(text):
    token_id = finding("o200k", text)["id"]
    found = inspector.Audit(real("o200k")).detected[token_id]
    assert (found.level, found.explicit) == ("possible", False)


def test_a_listed_word_that_holds_a_spam_token_is_no_innocent_name():
    assert finding("o200k", "码中特")["level"] == "likely"


def test_an_explicit_token_is_masked_whatever_its_category_and_keeps_a_safe_reason():
    rows = {row["id"]: row for row in inspector.suspicious(real("o200k"), mask=True)}
    for token_id in (194489, 180574, 107156, 198170, 123560):
        row = rows[token_id]
        assert (row["text"], row["gloss"], row["family"]) == ("", "", "")
        assert row["reasons"]
        assert all(reason.replace("▒", "").isascii() for reason in row["reasons"])
    assert rows[198170]["category"] != "adult"


def test_a_fragment_inherits_from_what_it_builds():
    row = finding("o200k", 4046)
    assert (row["kind"], row["category"], row["level"]) == ("fragment", "gambling", "likely")


@pytest.mark.parametrize("text", ["中华人民共和国", " Essex", " analysis", " Milford"])
def test_a_long_or_unlucky_word_is_clean(text):
    assert finding("o200k", text)["category"] is None


@pytest.mark.parametrize("text", [" poker", " Glücksspiel", "彩票"])
def test_an_everyday_word_for_a_topic_is_only_possible(text):
    row = finding("o200k", text)
    assert (row["category"], row["level"]) == ("gambling", "possible")
    assert "everyday word" in row["reasons"][0]


@pytest.mark.sweep
def test_the_signals_find_lottery_brands_with_no_lexicon():
    found = detect(real("o200k"), terms=())
    assert found[finding("o200k", "北京赛车")["id"]].level == "likely"
    assert not any(r.lexicon for f in found.values() for r in f.reasons)


@pytest.mark.sweep
def test_the_signals_need_neither_merges_nor_ids_in_rank_order(tmp_path):
    phrases = [t.text for t in real("o200k") if "Han" in t.scripts]
    pieces = [[text, -float(place)] for place, text in enumerate(phrases)][::-1]
    (tmp_path / "u.json").write_text(json.dumps({"model": {"type": "Unigram", "vocab": pieces}}))
    unigram = inspector.load("u.json")
    flagged = {unigram[i].text for i, f in detect(unigram, terms=()).items() if f.level == "likely"}
    assert "北京赛车" in flagged
    assert "中华人民共和国" not in flagged


def test_a_vocabulary_of_ordinary_text_has_no_likely_finding():
    inspector.train("".join(map(parallel_text, LANGUAGES)), 4000, save_as="plain.tiktoken")
    assert inspector.suspicious(inspector.load("plain.tiktoken")) == []


def test_one_brand_is_one_family_and_the_largest_is_first():
    families = inspector.families(real("o200k"))
    racing = next(row for row in families if row["family"] == "北京赛车")
    assert (racing["count"], racing["ids"][0]) == (25, 4046)
    assert "Beijing Racing" in racing["reasons"][0]
    assert families == sorted(families, key=lambda row: -row["count"])


def test_the_lexicon_is_broad_glossed_and_says_who_wrote_it():
    assert len({term.language for term in built_in()}) >= 15
    assert all(term.gloss for term in built_in())
    for path in (ROOT / "inspector/contamination/lexicon").glob("*.tsv"):
        assert "model-written" in path.read_text(encoding="utf-8").partition("\n")[0].lower()


@pytest.mark.parametrize(
    ("content", "category"),
    [
        ("zorblax\n蓝鲸宝\n".encode(), "spam"),
        ("zorblax\r\n\r\n蓝鲸宝".encode("utf-16"), "spam"),
        ("Term;Gloss;Category\nZorblax;x;game\n蓝鲸宝;y;Game\n".encode("utf-8-sig"), "game"),
        ('zorblax,game,"a, b"\n蓝鲸宝,game,c\n'.encode(), "game"),
    ],
)
def test_a_user_s_lexicon_is_read_as_people_save_it(cli, tmp_path, content, category):
    write_ranks(tmp_path / "v", [" Zorblaxes", "unzorblax", "买蓝鲸宝"])
    (tmp_path / "terms").write_bytes(content)
    rows = cli.rows("suspicious", "-v", "./v", "--lexicon", "terms")
    assert [(row["id"], row["category"]) for row in rows] == [(256, category), (258, category)]


def test_a_wrong_category_in_a_lexicon_names_its_line(cli, tmp_path):
    (tmp_path / "terms").write_text("a1,game\nb2,gmae\n")
    assert "line 2" in cli("suspicious", "-v", "sample", "--lexicon", "terms").refusal


@pytest.mark.sweep
def test_an_export_stands_alone(cli, known_names):
    export = json.loads(cli.out("suspicious", "--format", "json"))
    assert export["vocabularies"][0]["digest"] == real("o200k").digest
    assert export["detector"]["version"]
    assert all(row["reasons"] for row in export["rows"])
    rows = csv.DictReader(io.StringIO(cli.out("suspicious", "--format", "csv").lstrip("\ufeff")))
    row = next(row for row in rows if row["id"] == "181081")
    assert (row["rank"], row["left_text"], row["right_text"]) == (
        "181081",
        "␣微信",
        "公众号天天中彩票",
    )
    assert bytes.fromhex(row["hex"]) == real("o200k")[181081].data


@pytest.mark.sweep
def test_ban_lists_hold_the_likely_ids(cli, known_names):
    ids = [row["id"] for row in inspector.suspicious(real("o200k"), category="video")]
    command = ("suspicious", "--category", "video", "--format")
    assert cli.out(*command, "ids").split() == list(map(str, ids))
    assert json.loads(cli.out(*command, "logit-bias")) == {str(i): -100 for i in ids}


def test_the_gate_trips_at_n_or_more_whatever_is_shown(cli):
    found = len(cli.rows("suspicious", "-v", "sample"))
    gate = ("suspicious", "-v", "sample", "-n", 1, "--fail-at")
    assert [cli(*gate, n).code for n in (found, found + 1)] == [1, 0]


@pytest.mark.sweep
def test_findings_are_query_terms(cli, known_names):
    assert 13492 in cli.ids("search", "reason:racing")
    assert cli.ids("search", "is:suspicious") == cli.ids("suspicious")
    assert cli.ids("search", "category:gambling 京赛车") == cli.ids(
        "search", "family:#4046 is:suspicious"
    )
