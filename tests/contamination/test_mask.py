import re

import pytest

import inspector
from inspector.review.audit import mask_of
from tests.support import real

pytestmark = pytest.mark.sweep

EXPLICIT = 185118


@pytest.fixture(scope="module")
def secrets():
    """The text and the hex of each explicit Chinese token."""
    rows = inspector.suspicious(real("o200k"), level="possible", category="adult", script="Han")
    words = [form for row in rows if row["text"] for form in (row["text"].strip(), row["hex"])]
    return re.compile("|".join(map(re.escape, words)))


@pytest.mark.parametrize("output", ["table", "json"])
@pytest.mark.parametrize(
    "command",
    [
        "longest --script Han --flags -n 300",
        "suspicious --level possible",
        "suspicious --level possible --families",
        "search script:Han len>=4",
        f"show {EXPLICIT}",
        f"decode {EXPLICIT}",
        f"review {EXPLICIT} --confirm",
        "tokenize _日本毛片免费视频观看 --trace",
    ],
)
def test_no_explicit_token_shows_through_the_mask(cli, secrets, command, output, known_names):
    arguments = (*command.split(), "--format", output)
    assert secrets.findall(cli.out(*arguments, "--mask")) == []
    assert secrets.search(cli.out(*arguments))


def test_a_clean_token_s_explicit_children_are_masked(cli, secrets, known_names):
    assert f"{EXPLICIT} ▒▒▒▒" in (out := cli.out("show", 51431, "--mask"))
    assert secrets.findall(out) == []


def test_a_masked_row_keeps_its_ids_and_category(cli, known_names):
    (row,) = cli.rows("show", EXPLICIT, "--mask")
    assert (row["text"], row["display"], row["hex"], row["gloss"]) == ("", "", "", [])
    assert (row["id"], row["left"], row["right"], row["category"]) == (
        EXPLICIT,
        51431,
        125694,
        "adult",
    )


def test_a_word_that_only_ends_like_an_explicit_one_is_not_hidden():
    mask, innocent = mask_of(), "trimming, enviados, communiquer"
    assert mask.hide(innocent) == innocent
    assert mask.hide("rimming xrimming") == "▒▒▒▒ x▒▒▒▒"
    assert mask_of(texts=["flower"]).hide("sunflower") == "sun▒▒▒▒"
