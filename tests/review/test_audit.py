import pickle

import pytest

import inspector
from inspector.review.file import Mark
from tests.support import FAULTS, real, write_ranks

BRAND = ["鲸猫鼎注册", "鲸猫鼎下载", "鲸猫鼎", "的鲸猫鼎"]


@pytest.fixture
def audit(tmp_path):
    """Two tokens are known from a lexicon, and the other two only as their family."""
    (tmp_path / "terms.txt").write_text("\n".join(BRAND[:2]), encoding="utf-8")
    vocabulary = inspector.load(write_ranks(tmp_path / "v.tiktoken", BRAND))
    return inspector.Audit(vocabulary, lexicons="terms.txt", review="review.json")


def mark(audit, ids, **fields):
    audit.change_marks(ids, lambda _, old: Mark(**fields))


def by_family(audit):
    return [f.id for f in audit.findings() if f.reasons[0].cited == (256, 257)]


def test_a_dismissed_token_is_no_evidence_until_the_verdict_is_cleared(audit):
    assert by_family(audit) == [258, 259]
    mark(audit, [256, 257], verdict="dismissed")
    assert audit.findings() == []
    mark(audit, [256, 257])
    assert by_family(audit) == [258, 259]


def test_a_confirmed_token_outlasts_the_dismissal_of_its_evidence(audit):
    mark(audit, [256, 257], verdict="dismissed")
    mark(audit, [258], verdict="confirmed")
    assert [(f.id, f.level, f.score) for f in audit.findings()] == [(258, "likely", 1)]


def test_a_reason_stops_citing_a_dismissed_token(tmp_path):
    audit = inspector.Audit(real("o200k"), review=tmp_path / "review.json")
    (before,) = audit.finding(4046).reasons
    mark(audit, before.cited[:1], verdict="dismissed")
    (after,) = audit.finding(4046).reasons
    assert after.cited == before.cited[1:]
    assert after.example == real("o200k")[after.cited[0]].display


def test_a_user_s_category_and_gloss_replace_the_detector_s(audit):
    mark(audit, [256], category="adult", gloss="mine")
    mark(audit, [65], verdict="confirmed", category="game")
    assert (audit.finding(256).category, audit.finding(256).gloss()) == ("adult", "mine")
    assert (audit.finding(65).category, audit.masked().masked) == ("game", {256})


def test_an_audit_pickles_after_use(audit):
    audit.progress = lambda *arguments: None
    findings = audit.findings()
    assert pickle.loads(pickle.dumps(audit)).findings() == findings


def test_findings_read_from_the_cache_equal_those_just_made(audit):
    assert audit.detected == inspector.Audit(audit.vocabulary, lexicons="terms.txt").detected


def test_vocabularies_that_differ_only_in_their_merges_get_their_own_findings():
    first, second = (inspector.load(FAULTS / f"stale-{name}.json") for name in "ab")
    assert first.digest == second.digest
    assert inspector.suspicious(first, level="possible")
    assert inspector.suspicious(second, level="possible") == []


def test_an_audit_of_a_masked_view_finds_the_same(audit):
    view = audit.vocabulary.masking([256, 258])
    assert inspector.Audit(view, lexicons="terms.txt").findings() == audit.findings()
