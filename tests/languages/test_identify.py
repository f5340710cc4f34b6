import pytest

import inspector
from inspector.contamination.terms import built_in
from inspector.languages.chinese import CHINESE
from inspector.languages.hashed import HashTable, write_table
from inspector.languages.identify import gloss, language, language_of, token_languages
from inspector.languages.names import NAMES, UNRECOGNISED, WRITTEN_IN, parse_language
from inspector.languages.parallel import LANGUAGES
from inspector.languages.spaced import _table, usage
from tests.support import write_ranks


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("彩票", "zh"),
        ("臺灣", "zh"),
        ("収入", "ja"),
        ("仕事", "ja"),
        ("読む", "ja"),
        (" 사랑", "ko"),
        ("ภาษา", "th"),
        (" house", "en"),
        (" Straßenbahn", "de"),
        (" почему", "ru"),
        (" чому", "uk"),
        (" ქართული", "ka"),
        ("zqxjk", None),
        (" 2024", None),
        ("", None),
    ],
)
def test_a_text_s_language_comes_from_its_script_or_its_word(text, code):
    assert language_of(text) == code


def test_each_token_of_a_vocabulary_has_its_language(tmp_path):
    tokens = ["彩票", "彩票".encode() + b"\xe4", " house", "사랑", "();"]
    vocabulary = inspector.load(write_ranks(tmp_path / "v.tiktoken", tokens))
    assert token_languages(vocabulary)[256:] == ["zh", "zh", "en", "ko", None]


@pytest.mark.parametrize(
    ("code", "words"),
    [("zh", "北京 天气"), ("ko", "학교 사람"), ("ja", "電車 の 時間"), ("th", "อาหาร ญี่ปุ่น อร่อย")],
)
def test_a_phrase_is_split_into_its_words(code, words):
    assert language(code).split(words.replace(" ", "")).words == words.split()


def test_traditional_chinese_is_folded_and_glossed():
    assert CHINESE.fold("臺灣的電腦") == "台湾的电脑"
    assert gloss("電腦") == [("電腦", "computer")]
    assert gloss("電車です") == []


def test_a_word_s_languages_come_commonest_first_and_have_names():
    used = usage("the")
    assert next(iter(used)) == "en"
    assert list(used.values()) == sorted(used.values(), reverse=True)
    assert used.keys() <= NAMES.keys()


def test_a_hash_table_returns_every_value_of_a_key(tmp_path):
    entries = [(b"%d" % (number % 5000), number) for number in range(10_000)]
    write_table(tmp_path / "table", "a heading", entries)
    table = HashTable(tmp_path / "table")
    assert all(table.values(b"%d" % number) == [number, number + 5000] for number in range(5000))
    assert (table.heading, table.values(b"other")) == ("a heading", [])


def test_a_hash_table_refuses_a_large_value_a_cut_file_and_another_format(tmp_path):
    path = tmp_path / "table"
    with pytest.raises(ValueError, match="16 bits"):
        write_table(path, "", [(b"key", 1 << 16)])
    write_table(path, "a heading", [(b"key", 1)])
    whole = path.read_bytes()
    for content in (whole[:-2], whole.replace(b"table 1", b"table 2")):
        path.write_bytes(content)
        with pytest.raises(inspector.InspectorError, match="Reinstall"):
            HashTable(path)


def test_one_table_names_the_languages_of_lexicons_word_lists_and_built_in_texts():
    with_words = {term.language for term in built_in()} | set(_table()[1])
    assert all(parse_language(NAMES[code]) == code for code in with_words | set(LANGUAGES))
    by_script = {codes[0] for codes in WRITTEN_IN.values() if len(codes) == 1}
    assert NAMES.keys() - set(_table()[1]) - by_script == set(UNRECOGNISED)


def test_a_language_with_no_built_in_text_is_named_as_that(cli):
    assert "no built-in text in Dutch" in cli("cost", "-v", "sample", "--lang", "nl").refusal
