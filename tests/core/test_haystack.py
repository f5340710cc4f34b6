from hypothesis import given
from hypothesis import strategies as st

from inspector.core.haystack import holding_any, parts_in

TEXTS = st.lists(st.text("ab\n彩", max_size=4), max_size=6)


@given(TEXTS, TEXTS)
def test_it_finds_what_a_plain_loop_finds(texts, parts):
    parts = list(filter(None, parts))
    expected = [n for n, text in enumerate(texts) if any(part in text for part in parts)]
    assert holding_any(texts, parts) == expected
    assert parts_in("".join(texts), parts) == {part for part in parts if part in "".join(texts)}
