"""The rule `evidence`, on pages that were written for these tests."""

import json
import random
import unicodedata
from pathlib import Path

import pytest

import inspector
from inspector import scan
from inspector.contamination.terms import Term, built_in, match_key
from inspector.core.display import MASK
from inspector.corpus.page_rule import has_enough_terms
from inspector.corpus.page_terms import TermFinder, context_of
from inspector.languages.identify import fold
from inspector.review.file import Mark
from tests.corpus.corpora import SPAM, TEXTS, write
from tests.support import ROOT, write_ranks

FILLER = "The heron waited by the river. "


def term(text, language="en", *, whole_word=False):
    return Term(text, "gambling", "jargon", "", whole_word, language, "test")


TERMS = [
    *map(term, ("freespins", "online casino", "w88", "казино", "giriş adresi", "cá độ", "φρουτος")),
    *(term(text, "zh") for text in ("网投", "娱乐城", "娱乐城开户", "av女优", "威尼斯人")),
    term("特马", "zh", whole_word=True),
    term("ネットカジノ", "ja"),
    term("น้ำเต้าปูปลา", "th"),
    term("바카라", "ko"),
]
TERMS = [known._replace(text=match_key(known.text)) for known in TERMS]


@pytest.fixture(scope="module")
def finder():
    return TermFinder(TERMS, ["Freespins Lane", "去娱"])


def matches_in(finder, text):
    return finder.find(finder.lines_to_read(text))


def pages(*texts):
    return write(Path("a.jsonl"), list(texts), ["https://a.example"] * len(texts))


def flagged(vocabulary, *texts, **options):
    return [row["number"] for row in scan(vocabulary, pages(*texts), by="document", **options)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("FreeSpins! Online\xa0Casino\nfreespins", ["freespins", "online casino", "freespins"]),
        ("ＦＲＥＥＳＰＩＮＳ 𝐰𝟖𝟖 КаЗиНо", ["freespins", "w88", "казино"]),
        ("w8⑧\nonline casi№", ["w88", "online casino"]),
        ("GİRİŞ ADRESİ", ["giriş adresi"]),
        ("ΦΡΟΥΤΟΣ", ["φρουτοσ"]),
        (unicodedata.normalize("NFD", "cá độ\n바카라"), ["cá độ", "바카라"]),
        ("ﾈｯﾄｶｼﾞﾉ", ["ネットカジノ"]),
        (unicodedata.normalize("NFKC", "น้ำเต้าปูปลา"), ["น้ำเต้าปูปลา"]),
        ("歡迎光臨娛樂城", ["娱乐城"]),
        ("娱乐城开户", ["娱乐城开户"]),
        ("注册freespins送", ["freespins"]),
        ("正规网投平台，特马：AV女优", ["网投", "特马", "av女优"]),
        ("myfreespins freespinster 3fw881 казиноман nav女优", []),
        ("威尼斯人口逐年减少", []),
        ("欢迎来到威尼斯人，注册就送", ["威尼斯人"]),
        ("今年的电网投资增加了，伯特马上来", []),
        ("去娱乐城", ["娱乐城"]),
        ("She lives in Freespins Lane.", []),
    ],
)
def test_terms_are_found_in_any_spelling_and_only_as_words(finder, text, expected):
    assert [match.term.text for match in matches_in(finder, text)] == expected


def test_the_quick_search_loses_no_term_of_the_lexicon():
    terms = random.Random(0).sample([t for t in built_in() if t.category == "gambling"], 400)
    finder = TermFinder(terms)
    for known in terms:
        for text in (known.text, known.text.upper(), unicodedata.normalize("NFD", known.text)):
            if fold(match_key(text)) == fold(known.text):
                assert [match.line for match in matches_in(finder, f"one\n{text}\nthree")] == [text]


def test_a_context_is_the_text_as_written(finder):
    [match] = matches_in(finder, "first line\nWait… ﬁne… 娛樂城 Now")
    text, start, end = context_of(match)
    assert (text[:start], text[start:end], text[end:]) == ("Wait… ﬁne… ", "娛樂城", " Now")


@pytest.mark.parametrize(
    ("texts", "size", "expected"),
    [
        ([], 0, False),
        (["a", "a", "a"], 100, False),
        (["a", "b"], 10_000, True),
        (["a", "b"], 10_001, False),
        (["a", "b", "b"], 15_000, True),
        (["网投"], 5000, True),
        (["网投"], 5001, False),
        (["a", "b", "c"], 10**7, True),
    ],
)
def test_a_longer_page_needs_more_terms(texts, size, expected):
    assert has_enough_terms(list(map(term, texts)), size) is expected


def test_evidence_is_the_default_unless_tokens_or_their_number_are_chosen(sample):
    texts = ("Free bets at 1xBet and Mostbet", SPAM, *TEXTS[1:9])
    query = "is:suspicious kind:text"
    assert (
        flagged(sample, *texts) == flagged(sample, *texts, query=query, rule="evidence") == [1, 2]
    )
    for options in ({"rule": "tokens"}, {"query": query}, {"min_hits": 1}):
        assert flagged(sample, *texts, **options) == [2]
    with pytest.raises(inspector.InspectorError, match="evidence, tokens"):
        flagged(sample, *texts, rule="vibes")
    with pytest.raises(inspector.InspectorError, match="--rule"):
        scan(sample, "a.jsonl", all=True, rule="evidence")


@pytest.mark.filterwarnings("ignore:.*no pattern")
def test_the_users_terms_and_verdicts_count(tmp_path):
    Path("mine.csv").write_text("qx,spam\nqj,spam\nzorblax,spam\nqk,boilerplate\nqv,boilerplate\n")
    vocabulary = inspector.load(
        write_ranks(tmp_path / "v.tiktoken", ["qx", "qj", "qk", "qv", "qz"])
    )
    audit = inspector.Audit(vocabulary, lexicons="mine.csv")
    texts = (
        "zorblax qx",  # two terms
        "aqxa aqja",  # two contaminated tokens
        "aqxa aqja " + FILLER * 200,  # too thin
        "aqxa aqxa aqxa",  # one finding may be wrong
        "qk qv",  # junk
        "qz qz",
    )
    assert flagged(vocabulary, *texts, audit=audit, state="state") == [1, 2]
    audit.change_marks([260], lambda _, mark: Mark("confirmed"))
    assert flagged(vocabulary, *texts, audit=audit, state="state") == [1, 2, 6]
    audit.change_marks([256], lambda _, mark: Mark("dismissed"))
    assert flagged(vocabulary, *texts, audit=audit, state="state") == [6]


def test_the_user_can_call_a_built_in_term_an_everyday_word(sample):
    Path("mine.csv").write_text("term,category,strength\n娛樂城,gambling,topic\n", encoding="utf-8")
    texts = ("欢迎光临娱乐城", "1xbet mostbet")
    assert flagged(sample, *texts) == [1, 2]
    assert flagged(sample, *texts, audit=inspector.Audit(sample, lexicons="mine.csv")) == [2]


def test_a_saved_scan_is_reused_only_under_the_same_rule_and_terms(cli):
    command = ("scan", pages("zorblax quuxo", "1xbet mostbet"), "-v", "sample", "--state", "state")
    Path("mine.txt").write_text("zorblax\nquuxo\n")
    assert "0 of 2 documents" in cli.out(*command, "--rule", "tokens")
    first, second = (cli.out(*command, "--by", "document") for _ in range(2))
    assert "Resumed" not in first and "Resumed" in second and "terms: 1xbet, mostbet" in second
    assert "2 of 2 documents" in cli.out(*command, "--by", "document", "--lexicon", "mine.txt")


def test_rows_are_in_order_for_any_number_of_jobs(sample, small_shards):
    path = pages(*[SPAM, "1xbet mostbet", FILLER * 9] * 10)
    rows = scan(sample, path, by="document", jobs=2)
    assert rows == scan(sample, path, by="document", jobs=1)
    assert [row["number"] for row in rows] == [n for n in range(1, 31) if n % 3]
    assert (rows[1]["terms"], rows[1]["ids"]) == (["1xbet", "mostbet"], [])


@pytest.mark.parametrize("query", ["bytes>=6", "bytes>=6 kind:text", "kind:text bytes>=2"])
def test_both_rules_count_the_same_tokens(sample, query):
    path = pages(*TEXTS)
    rows = scan(sample, path, query=query, rule="evidence")
    assert rows == scan(sample, path, query=query, rule="tokens") != []


def test_the_mask_hides_explicit_terms_in_any_spelling(cli):
    Path("mine.csv").write_text("丝袜鸭,adult\n", encoding="utf-8")
    command = ("scan", pages("看絲襪鴨", "1xbet mostbet"), "-v", "sample", "--lexicon", "mine.csv")
    command += ("--by", "document", "--mask", "--format", "jsonl", "--clean", "out")
    explicit, other = map(json.loads, cli.out(*command).splitlines())
    assert (explicit["terms"], explicit["snippet"]) == ([MASK], MASK)
    assert other["snippet"] == "1xbet mostbet"
    reasons = [
        json.loads(line)["reason"] for line in Path("out/_dropped.jsonl").read_bytes().splitlines()
    ]
    assert reasons == [
        f"holds 1 term of the lexicon ({MASK})",
        "holds 2 terms of the lexicon (1xbet, mostbet)",
    ]


def test_a_vocabulary_of_the_cleaned_sample_crawl_passes_the_gate():
    crawl = ROOT / "samples" / "crawl"
    inspector.train(crawl, 1000, field="text", save_as="first.json")
    first = inspector.load("first.json")
    assert len(scan(first, crawl, by="document", clean="cleaned")) == 7
    inspector.train("cleaned", 1000, field="text", save_as="second.json")
    assert inspector.suspicious(first) != [] == inspector.suspicious(inspector.load("second.json"))
