import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from inspector.core.display import display, display_text, printable


@pytest.mark.parametrize(
    ("data", "shown"),
    [
        (b" the", "␣the"),
        (b"\xe4\xb8", r"\xe4\xb8"),
        ("\ufffd".encode(), "\ufffd"),
        ("ी".encode(), "◌ी"),
        (" ी".encode(), "␣◌ी"),
        ("की".encode(), "की"),
        (b"\x1b[31m\0\r\n", r"\x1b[31m\x00\r\n"),
        ("\u202e\u200b\xa0\u3164".encode(), r"\u202e\u200b\u00a0\u3164"),
        ("␣\\n".encode(), r"\u2423\\n"),
    ],
)
def test_a_token_is_shown_by_the_rule(data, shown):
    assert display(data) == shown


def test_a_continuation_keeps_its_mark():
    assert display(b"ing", continuation=True) == "##ing"


@given(st.binary(max_size=12) | st.text(max_size=8).map(str.encode))
def test_nothing_invisible_is_left(data):
    assert not regex.search(r"[\p{C}\p{Z}]", display(data))


@given(st.lists(st.sampled_from([b" ", b"\\", b"n", b"\n", b"x", b"80", b"\x80", "␣".encode()])))
def test_a_display_can_be_read_back(parts):
    escapes = {r"\\": b"\\", r"\n": b"\n", r"\x80": b"\x80", r"\u2423": "␣".encode(), "␣": b" "}
    shown = regex.findall(r"\\x..|\\u....|\\.|.", display(b"".join(parts)))
    assert b"".join(escapes.get(s, s.encode()) for s in shown) == b"".join(parts)


def test_half_a_surrogate_pair_is_shown_as_bytes():
    assert display_text("\ud800") == r"\xed\xa0\x80"


def test_prose_keeps_its_spaces_and_loses_its_controls():
    assert printable("a b\x1b\x9b\u202e\n") == r"a b\x1b\u009b\u202e\n"
