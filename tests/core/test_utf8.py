from hypothesis import given
from hypothesis import strategies as st

from inspector.core import utf8

CHARACTERS = st.characters(min_codepoint=0x80, exclude_categories=["Cs"])


@given(CHARACTERS, st.integers(1, 3))
def test_a_head_s_range_is_exactly_the_characters_that_start_so(char, size):
    head = char.encode()[:-1][:size]
    first, last = utf8.head_range(head)

    def starts(code):
        return code <= 0x10FFFF and chr(code).encode("utf-8", "ignore").startswith(head)

    assert first <= ord(char) <= last
    assert [starts(code) for code in (first - 1, first, last, last + 1)] == [0, 1, 1, 0]


@given(st.text(CHARACTERS, min_size=1, max_size=4), st.integers(0, 9), st.integers(1, 9))
def test_any_slice_of_a_text_is_a_tail_then_text_then_a_head(text, start, size):
    data = text.encode()[start : start + size]
    tail, whole, head = utf8.split(data)
    assert tail + whole.encode() + head == data


def test_overlong_forms_and_surrogates_are_never_valid():
    for data in (b"\xc0", b"\xe0\x80", b"\xed\xa0", b"\xf4\x90", b"a\x80b", b"\x80" * 4):
        assert utf8.shape_of(data) == "never-valid"
