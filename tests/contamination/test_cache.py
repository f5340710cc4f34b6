import json
import sys
from pathlib import Path

import pytest

import inspector
from inspector.contamination import cache
from inspector.contamination.detect import detect
from inspector.contamination.terms import built_in
from inspector.core.cache import code_key
from tests.support import FAULTS, ROOT


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Returns the files of an empty cache of findings."""
    monkeypatch.setenv("INSPECTOR_CACHE_DIR", str(tmp_path))
    yield lambda: list(tmp_path.glob("findings/*"))
    code_key.cache_clear()


def detected():
    return inspector.Audit(inspector.load("sample")).detected


def test_findings_come_back_as_they_were(saved):
    assert detected() == detected() != {}
    assert len(saved()) == 1


def test_a_damaged_file_is_made_again(saved):
    first = detected()
    (file,) = saved()
    file.write_bytes(file.read_bytes().replace(b"gambling", b"video"))
    assert detected() == first


@pytest.mark.parametrize(
    ("library", "files"), [("regex", 2), ("fonttools", 2), ("unicodedata2", 2), ("pandas", 1)]
)
def test_only_a_library_that_findings_depend_on_discards_them(saved, monkeypatch, library, files):
    detected()
    Path(f"site/{library}-999.dist-info").mkdir(parents=True)
    monkeypatch.syspath_prepend("site")
    code_key.cache_clear()
    detected()
    assert len(saved()) == files


def test_the_key_covers_the_code_that_the_detector_runs():
    pieces = [[text, -1.0] for text in ("北京", "北京赛车", " casino")]
    Path("u.json").write_text(json.dumps({"model": {"type": "Unigram", "vocab": pieces}}))
    vocabularies = list(map(inspector.load, ("sample", FAULTS / "added-spam.json", "u.json")))
    terms, ran = built_in()[::20], set()
    sys.setprofile(lambda frame, *_: ran.add(frame.f_code.co_filename))
    try:
        for vocabulary in vocabularies:
            detect(vocabulary, terms, progress=lambda *_: None)
    finally:
        sys.setprofile(None)
    package = ROOT / "inspector"
    modules = [Path(file) for file in ran if Path(file).is_relative_to(package)]
    assert package / "core/vocabulary.py" in modules
    assert [m for m in modules if not any(m.is_relative_to(package / p) for p in cache.CODE)] == []
