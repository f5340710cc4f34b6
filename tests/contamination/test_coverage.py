import json
from itertools import product
from pathlib import Path

import pytest

from inspector.contamination.coverage import coverage
from inspector.contamination.findings import TRADES
from inspector.contamination.terms import built_in
from inspector.languages.names import NAMES
from tests.support import write_ranks

CHEROKEE = ["".join(pair) for pair in product(map(chr, range(0x13A0, 0x13AB)), repeat=2)]
TERMS_ONLY = "are checked only by the lexicon's terms, or not at all"


def said(outcome):
    return " ".join((outcome.out + outcome.err).split())


def test_coverage_follows_the_lexicon():
    with_terms = {t.language for t in built_in() if t.category in TRADES and t.strength == "jargon"}
    assert {code for code in NAMES if coverage(code) != "none"} == with_terms & NAMES.keys()
    assert list(map(coverage, ("ko", "de", "dv"))) == ["terms and structure", "terms only", "none"]
    assert coverage("ar") == "terms only"


@pytest.mark.parametrize("command", ["suspicious", "compare"])
def test_a_language_that_is_asked_for_is_named_with_its_blind_spot(cli, command):
    text = said(cli(command, "-v", "sample", "--language", "zh,ar,de,tr,dv"))
    assert "Arabic, German and Turkish are checked only by the lexicon's terms" in text
    assert "Dhivehi is not checked for spam" in text
    assert "Chinese is" not in said(cli(command, "-v", "sample", "--language", "zh"))


@pytest.mark.parametrize("command", ["suspicious", "compare", "check"])
def test_no_findings_comes_with_what_was_not_checked(cli, command):
    text = said(cli(command, "-v", write_ranks(Path("a.tiktoken"), CHEROKEE)))
    assert TERMS_ONLY in text
    assert "Not checked for spam, for lack of terms: Cherokee script (121 tokens)." in text
    assert "Cherokee" not in said(cli(command, "-v", write_ranks(Path("b.tiktoken"), CHEROKEE[:9])))
    assert TERMS_ONLY not in said(cli(command, "-v", "sample"))


def test_an_export_stays_clean_and_the_note_goes_to_stderr(cli):
    outcome = cli("suspicious", "-v", "sample", "--language", "de", "--format", "json")
    assert "German" in outcome.err and "German" not in json.dumps(json.loads(outcome.out))
