"""The slips of a notebook give the right answer or an InspectorError, and never a wrong answer."""

import numpy as np
import pytest

import inspector
from tests.support import ROOT, real

SAMPLE = inspector.load("sample")


def test_a_token_is_given_in_any_natural_form():
    (token,) = SAMPLE.find(" the")
    for form in (token, np.int64(token.id), " the", b" the"):
        assert inspector.show(SAMPLE, form)["id"] == token.id
    assert inspector.decode(SAMPLE, token.id)["text"] == " the"


def test_one_path_will_do_for_a_list_of_them():
    audit = inspector.Audit(SAMPLE, lexicons=str(ROOT / "samples/lexicon.csv"))
    assert (
        inspector.suspicious(SAMPLE, category="boilerplate", audit=audit)[0]["text"] == " morning"
    )
    corpus = ROOT / "samples/corpus/german.txt"
    assert inspector.train(corpus, 3) == inspector.train(corpus.read_text(encoding="utf-8"), 3)
    assert inspector.cost(SAMPLE, corpus)[0]["source"] == str(corpus)


@pytest.mark.parametrize(
    ("slip", "remedy"),
    [
        (lambda: inspector.info("o200k"), "inspector.load"),
        (lambda: inspector.diff(SAMPLE, "gpt2"), "inspector.load"),
        (lambda: inspector.cost(["o200k"]), "inspector.load"),
        (lambda: inspector.Audit("o200k"), "inspector.load"),
        (lambda: inspector.tokenize(SAMPLE, ["a", "b"]), "one str"),
        (lambda: inspector.labels(SAMPLE, "yes,no"), "a list"),
        (lambda: inspector.cost(SAMPLE, texts=["Guten Tag"]), "dict"),
        (lambda: inspector.longest(SAMPLE, n=-1), "0 for all"),
        (lambda: inspector.suspicious(SAMPLE, audit=inspector.Audit(real("r50k"))), "another"),
    ],
)
def test_a_slip_is_refused_with_a_remedy(slip, remedy):
    with pytest.raises(inspector.InspectorError, match=remedy):
        slip()
