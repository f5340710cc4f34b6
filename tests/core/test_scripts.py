import pytest
import regex

from inspector.core.scripts import parse_script, scripts_of
from tests.support import real


@pytest.mark.parametrize("name", ["Han", "han", "Hani", "chinese"])
def test_a_script_goes_by_many_names(name):
    assert parse_script(name) == ("Han",)


def test_japanese_is_three_scripts():
    assert parse_script("japanese") == ("Han", "Hiragana", "Katakana")


def test_scripts_are_not_script_extensions():
    assert scripts_of("。ー1\u0301") == ()
    assert scripts_of("A股") == ("Han", "Latin")


@pytest.mark.parametrize("script", ["Han", "Latin", "Arabic", "Hangul", "Greek"])
def test_a_script_s_tokens_are_those_that_the_regex_library_finds(script):
    o200k, has = real("o200k"), regex.compile(rf"\p{{Script={script}}}").search
    expected = [row for row, text in enumerate(o200k.texts) if text and has(text)]
    assert o200k.written_in([script]).indexes == expected
