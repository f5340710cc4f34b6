from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.core.display import MASK
from inspector.core.mask import Mask, together
from inspector.review.audit import mask_of

WORDS = Mask.of(["smut", "Naughty film", "色情", "πρόστυχοσ"])


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("SMUT, smutty", "#, smutty"),
        ("a naughty␣film, naughty-films", "a #, #s"),
        ("ｓｍｕｔ ＳＭＵＴ πρόστυχος ΠΡΌΣΤΥΧΟΣ", "# # # #"),
        ("İ 看色情片", "İ 看#片"),
        (
            "https://a.example/%E8%89%B2%E6%83%85x/b?q=%73mut&r=%20",
            "https://a.example/#/b?q=#&r=%20",
        ),
        ("100%25 \udc97 plain", "100%25 \udc97 plain"),
    ],
)
def test_words_are_hidden_in_any_case_and_spelling(text, hidden):
    assert WORDS.hide(text) == hidden.replace("#", MASK)


def test_a_word_is_hidden_in_each_piece_that_holds_a_part():
    assert WORDS.hide_across(["a s", "mu", "", "t!", "ok"]) == [
        *(f"a {MASK}", MASK, "", f"{MASK}!", "ok")
    ]


@given(st.sets(st.integers(1, 13)))
def test_however_bytes_are_cut_exactly_the_pieces_of_the_word_are_found(cuts):
    data, word = "é 色情 看.".encode(), range(3, 9)
    edges = [0, *sorted(cuts), len(data)]
    spans = [range(start, end) for start, end in pairwise(edges)]
    found = WORDS.spelled_by([data[span.start : span.stop] for span in spans])
    assert list(found) == [n for n, span in enumerate(spans) if set(span) & set(word)]


def test_a_term_that_asks_for_a_whole_word_spares_the_words_that_it_begins():
    hidden = together(mask_of(), WORDS).hide("chatter, escorted, chatte, cheapescort.com, pornhubs")
    assert hidden == f"chatter, escorted, {MASK}, cheap{MASK}.com, {MASK}s"
