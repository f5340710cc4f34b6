"""Choosing a vocabulary for some languages: `compare --language`, and the end of `cost`."""

import csv
import io
import json

import pytest
import tiktoken

import inspector
from inspector.analysis.compare.by_language import Standing, standings
from inspector.analysis.compare.decision import decision
from inspector.analysis.text.cheapest import Cost, cost_of
from inspector.core.errors import InspectorError
from inspector.languages.names import parse_language
from inspector.languages.parallel import parallel_text
from tests.support import FAULTS, real, write_ranks

DROPS_TEXT = FAULTS / "three.tiktoken"


def standing(cost=100, spam=0, junk=0, *, loses=False, few=False, coverage="terms only"):
    return Standing(cost and Cost(cost, loses), spam, junk, 500, few, coverage)


def said(**field):
    """Each value is a standing in Korean, or a dict of them by language."""
    by_language = [own if isinstance(own, dict) else {"ko": own} for own in field.values()]
    return decision(by_language, list(field))


def words(text):
    return " ".join(text.split())


def test_the_cheapest_and_the_cleanest_are_named_with_the_price_of_being_clean():
    assert said(a=standing(100, 5), b=standing(125, 1), c=standing(150, 9)) == (
        "a is the cheapest in Korean. b is the cleanest in Korean, with 1 contaminated token. "
        "It costs 25% more than the cheapest. c has the most spam (9)."
    )


def test_the_only_one_with_words_of_the_language_is_not_called_cleaner_than_the_rest():
    assert said(a=standing(900, few=True), b=standing(300, few=True), c=standing(100, 5)) == (
        "c is the cheapest in Korean. Only c can be judged for spam in Korean: it has 5 "
        "contaminated tokens. a and b have too few Korean words to be called clean."
    )


def test_a_spam_token_does_not_make_up_for_having_few_words(tmp_path):
    tiny = inspector.load(write_ranks(tmp_path / "tiny", ["北京赛车"]))
    field = [standings(inspector.Audit(v), ["zh"]) for v in (tiny, inspector.load("sample"))]
    assert field[0]["zh"].contaminated == 1
    assert "Only sample can be judged" in decision(field, ["tiny", "sample"])
    assert "tiny has 1 contaminated token in Chinese." in decision(field[:1], ["tiny"])


def test_if_all_have_few_words_the_one_without_spam_is_not_the_cleanest():
    assert said(a=standing(100, few=True), b=standing(200, 1, few=True)) == (
        "a is the cheapest in Korean. b has 1 contaminated token in Korean. "
        "a and b have too few Korean words to be called clean."
    )


def test_nothing_is_clean_in_a_language_whose_words_are_not_recognised(tmp_path):
    english = inspector.load(write_ranks(tmp_path / "english", ["th"]))
    (empty,) = standings(inspector.Audit(english), ["mr"]).values()
    assert said(a={"mr": empty}, b={"mr": empty._replace(contaminated=3)}) == (
        "No cost was measured. b has 3 contaminated tokens in Marathi. "
        "No vocabulary is called clean in Marathi, whose words Inspector can't recognise."
    )


def test_a_winner_of_the_sum_is_not_said_to_win_in_each_language():
    text = said(
        a={"ko": standing(100, 1), "ar": standing(110, 0)},
        b={"ko": standing(150, 0), "ar": standing(100, 4)},
    )
    assert "a is the cheapest in Korean and Arabic together." in text
    assert "a is also the cleanest in Korean and Arabic together, with 1" in text


def test_ties_name_all_and_junk_is_named_where_it_breaks_one():
    text = said(a=standing(100, 0, 2), b=standing(100, 3), c=standing(110), d=standing(120))
    assert "a and b are the cheapest" in text
    assert "c and d are the cleanest in Korean, with 0 contaminated tokens and 0 junk" in text
    assert "They cost at least 10% more" in text
    assert said(a=standing(100), b=standing(110), c=standing(120, 1)).endswith(
        "So a does best on both. c has the most spam (1)."
    )


@pytest.mark.parametrize("names", ["a", "ab"])
def test_without_a_difference_nothing_is_the_cheapest_or_the_cleanest(names):
    text = said(**dict.fromkeys(names, standing(100, 2)))
    assert "100 tokens" in text
    assert "2 contaminated tokens" in text
    assert "est" not in text


def test_one_that_loses_text_is_never_the_cheapest():
    text = said(a=standing(10, loses=True), b=standing(100, 1))
    assert "b is the cheapest in Korean. a needs fewer tokens only by losing text." in text
    assert "But a loses some of the text" in text
    assert "cheapest" not in said(a=standing(10, loses=True), b=standing(20, loses=True))


def test_a_rare_unknown_token_is_not_lost_text():
    assert not cost_of(577, unknown=4, dropped=0).loses_text
    assert cost_of(577, unknown=4, dropped=2).loses_text
    assert cost_of(0, unknown=0, dropped=1).loses_text
    assert not cost_of(0, unknown=0, dropped=0).loses_text


def test_one_with_no_words_of_a_language_is_never_the_cleanest_but_can_be_the_worst():
    text = said(
        a={"ko": standing(few=True), "ar": standing()},
        b={"ko": standing(spam=1), "ar": standing()},
        c={"ko": standing(spam=2), "ar": standing()},
        d={"ko": standing(few=True), "ar": standing(spam=7)},
    )
    assert "b is also the cleanest" in text
    assert "d has the most spam (7)" in text
    assert "a and d have too few Korean words to be called clean." in text
    assert "cleanest" not in said(a=standing(few=True), b=standing(few=True))


def test_nothing_is_clean_in_a_language_that_was_not_checked():
    odia = {"or": standing(None, coverage="none")}
    assert said(a=odia, b=odia) == "No cost was measured. Odia was not checked for spam."
    mixed = said(a=odia | {"ko": standing()}, b=odia | {"ko": standing(spam=1)})
    assert "a is also the cleanest in Korean, with" in mixed
    assert mixed.count("Odia") == 1
    assert mixed.endswith("Odia was not checked for spam.")


def test_without_languages_clean_means_in_those_that_were_checked(cli, tmp_path):
    plain = write_ranks(tmp_path / "plain", ["ab"])
    for other in ("sample", plain):
        opening = words(cli.out("compare", "-v", plain, "-v", other).partition("\n\n")[0])
        assert "in the languages that were checked" in opening
    (row,) = cli.rows("compare", "-v", plain)
    assert (row["cost"], row["loses_text"], row["coverage"]) == (None, None, {})
    assert row["few_words"] is None


def test_a_program_can_tell_a_clean_vocabulary_from_one_with_few_words():
    sample = inspector.load("sample")
    rows = [inspector.compare(sample, languages=codes)[0] for codes in (["zh"], ["zh", "ko"])]
    assert [row["few_words"] for row in rows] == [False, True]


def test_the_cost_is_that_of_the_built_in_sentences_and_the_coverage_is_by_language(cli):
    sample = inspector.load("sample")
    chinese, german, *_ = (row["tokens"] for row in inspector.cost(sample, languages="zh,de"))
    (row,) = inspector.compare(sample, languages=["zh-CN", "German", "OR", "chinese"])
    assert (row["cost"], row["loses_text"]) == (chinese + german, False)
    assert row["cost_by_language"] == {"zh": chinese, "de": german, "or": None}
    assert row["coverage"] == {"zh": "terms and structure", "de": "terms only", "or": "none"}
    assert row["by_language"]["zh"] / row["tokens_by_language"]["zh"] == row["worst_share"]
    outcome = cli("compare", "-v", "sample", "--language", "zh,de,or", "--format", "csv")
    (cells,) = csv.DictReader(io.StringIO(outcome.out))
    assert (int(cells["cost"]), json.loads(cells["coverage"])) == (row["cost"], row["coverage"])
    assert "The cost leaves out Odia" in outcome.err
    assert "Odia was not checked for spam." in outcome.err


def test_by_language_exports_plain_cells_and_no_zero_where_nothing_was_checked(cli):
    options = ("compare", "-v", "sample", "-v", DROPS_TEXT, "--by", "language")
    out = cli.out(*options, "--language", "zh,or", "--format", "csv")
    zh, lossy, odia, _ = (list(row.values()) for row in csv.DictReader(io.StringIO(out)))
    (whole,) = inspector.compare(inspector.load("sample"), languages=["zh"])
    cost, tokens = str(whole["cost"]), str(whole["tokens_by_language"]["zh"])
    assert zh == ["sample", "zh", cost, "false", "111", "0", tokens, "false", "terms and structure"]
    assert (lossy[0], lossy[3], lossy[7]) == ("three.tiktoken", "true", "true")
    assert odia == ["sample", "or", "", "", "", "0", "0", "true", "none"]
    assert "Together" in cli.out(*options, "--language", "zh,or")
    assert "--language ko,tr" in cli(*options).refusal


def test_if_the_cheapest_is_clean_the_next_step_is_your_own_text(cli, tmp_path):
    clean = write_ranks(tmp_path / "clean", [".\n"])
    spam = write_ranks(tmp_path / "spam", ["바카라사이트"])
    out = cli.out("compare", "-v", spam, "-v", clean, "--language", "ko")
    assert "Found in spam: gambling 1" in out
    assert "inspector cost FILE -v" in out.splitlines()[-1]


def test_a_cached_cost_is_not_that_of_another_pattern(cli):
    options = ("compare", "-v", "sample", "--language", "zh")
    assert not cli.rows(*options)[0]["loses_text"]
    assert cli.rows(*options, "--pattern", r"[ -~\n]+")[0]["loses_text"]


def test_the_table_marks_what_would_mislead(cli, tmp_path):
    (tmp_path / "vocab.json").write_text(json.dumps({"a": 0, "b": 1, "ab": 2}))
    options = ("-v", "sample", "-v", DROPS_TEXT, "-v", "vocab.json", "--language", "zh,or")
    out = cli.out("compare", *options)
    lines = list(map(words, out.splitlines()))
    chinese = lines.index("Chinese · checked for spam terms and odd phrases")
    assert "cheapest 111 0" in lines[chinese + 1]
    assert "loses text" in lines[chinese + 2]
    assert lines[chinese + 2].endswith("few words")
    assert lines[chinese + 4] == "Odia · not checked for spam"
    assert lines[chinese + 5] == "sample – – 0 few words"
    assert "Together · not checked in Odia" in lines
    assert "vocab.json has no cost, because it can't encode text." in lines
    assert "inspector cost FILE -v sample" in lines[-1]


def test_the_next_step_is_to_name_languages_and_then_to_read_the_findings(cli):
    options = ("compare", "-v", DROPS_TEXT, "-v", "sample")
    assert "add --language" in words(cli.out(*options))
    out = cli.out(*options, "--language", "Chinese")
    assert out.endswith("inspector suspicious --language zh -v sample\n")


@pytest.mark.parametrize("name", ["zh", "ZH", "Chinese", "zh-CN", "zh_TW", "zh-Hant-HK"])
def test_a_language_may_be_a_code_a_name_or_a_locale(name):
    assert parse_language(name) == "zh"


@pytest.mark.parametrize("name", ["ko-", "ko-korean", "xx-KR", "ko+ar"])
def test_what_is_no_locale_is_refused(name):
    with pytest.raises(InspectorError):
        parse_language(name)


def test_cost_ends_with_a_table_that_never_marks_lost_text_as_cheapest(cli, tmp_path):
    long = write_ranks(tmp_path / ("a-rather-long-name-" * 4 + "v"), ["ab"])
    options = ("-v", "sample", "-v", DROPS_TEXT, "-v", long, "--lang", "zh,ko")
    sample, _, lossy, *_ = (row["tokens"] for row in cli.rows("cost", *options))
    closing = cli.out("cost", *options, "-n", "1").partition("side by side")[2].partition("\n\n")[0]
    assert f"Chinese {sample} * {lossy} ! {len(parallel_text('zh').encode()):,}" in words(closing)
    assert lossy < sample
    assert "together" in closing
    assert max(map(len, closing.splitlines())) <= 80
    assert "side by side" not in cli.out("cost", "-v", "sample", "--lang", "zh")


def test_the_closing_table_has_whole_file_names_and_says_how_much_more(cli, tmp_path):
    (text := tmp_path / "arabic.txt").write_text("abab")
    short, long = write_ranks(tmp_path / "short", ["ab"]), write_ranks(tmp_path / "long", ["xy"])
    out = cli.out("cost", text, "-v", short, "-v", long)
    assert "short long arabic.txt 2 * 4 +100%" in words(out)
    assert "inspector report --language LANGUAGES" in out


def test_cost_takes_the_option_for_languages_that_compare_takes(cli):
    assert cli.rows("cost", "-v", "sample", "--language", "ko")[0]["language"] == "Korean"


def test_python_skips_a_blank_language_as_the_command_line_does():
    sample = inspector.load("sample")
    assert list(inspector.compare(sample, languages="ko, ar,")[0]["coverage"]) == ["ko", "ar"]
    assert [r["source"] for r in inspector.cost(sample, languages="ko,", baseline=False)] == ["ko"]


def test_a_workbook_is_refused_with_the_format_to_use(cli):
    assert "Write .csv" in cli("compare", "-v", "sample", "-o", "choice.xlsx").refusal


@pytest.mark.sweep
def test_english_pieces_that_happen_to_be_turkish_are_not_its_words():
    field = [standings(inspector.Audit(real(name)), ["tr", "de"]) for name in ("r50k", "o200k")]
    few_words = [[own.has_few_words for own in by_language.values()] for by_language in field]
    assert few_words == [[True, True], [False, False]]


@pytest.mark.sweep
def test_a_file_that_is_shown_by_a_known_name_is_explained(cli, tmp_path):
    (mine := tmp_path / "mine.tiktoken").write_bytes(real("r50k").source.files[0].read_bytes())
    out = words(cli.out("compare", "-v", mine, "-v", "sample", "--language", "zh"))
    assert "mine.tiktoken is shown as r50k_base, which has the same tokens." in out
    assert out.count("is shown as") == 1
    out = cli.out("cost", "-v", mine, "-v", "sample", "--language", "zh")
    assert "mine.tiktoken · the same tokens as r50k_base" in out


@pytest.mark.sweep
def test_real_vocabularies_for_korean_and_arabic(known_names):
    o200k, t5 = inspector.compare([real("o200k"), real("t5")], languages=["ko", "ar"])
    encode = tiktoken.get_encoding("o200k_base").encode
    assert o200k["cost"] == sum(len(encode(parallel_text(code))) for code in ("ko", "ar"))
    assert (o200k["loses_text"], t5["loses_text"]) == (False, True)
    assert t5["tokens_by_language"] == {"ko": 0, "ar": 0}
