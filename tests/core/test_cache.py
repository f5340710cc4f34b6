import os
import time
from dataclasses import replace

import pytest

import inspector
from inspector.core import cache

code_key = cache.code_key.__wrapped__


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("INSPECTOR_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache" / "kind"


def test_a_result_is_computed_once_and_again_if_its_file_is_damaged(folder):
    assert cache.cached("kind", "key", lambda: b"first") == b"first"
    assert cache.cached("kind", "key", lambda: b"second") == b"first"
    (folder / "key").write_bytes((folder / "key").read_bytes()[:-1])
    assert cache.cached("kind", "key", lambda: b"third") == b"third"


def test_a_cache_that_cannot_be_written_still_gives_the_result(folder):
    folder.parent.write_text("a file, where the folder should be")
    assert cache.cached("kind", "key", lambda: b"result") == b"result"


def test_the_files_that_were_used_longest_ago_are_deleted(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 3500)
    a, b, c, d, large = map(cache.key_of, range(5))
    for age, key in enumerate((a, b, c)):
        cache.save("kind", key, bytes(1000))
        os.utime(folder / key, (age, age))
    cache.load("kind", a)
    cache.save("kind", d, bytes(1000))
    assert {path.name for path in folder.iterdir()} == {a, c, d}
    cache.save("kind", large, bytes(5000))
    assert cache.load("kind", large) == bytes(5000)


def test_a_file_of_the_user_s_in_the_same_folder_is_never_deleted(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 10)
    folder.mkdir(parents=True)
    (folder / "thai.txt").write_bytes(bytes(1000))
    cache.save("kind", cache.key_of(1), bytes(1000))
    assert (folder / "thai.txt").exists()


@pytest.fixture
def code(tmp_path, monkeypatch):
    """A folder of code, as a process that starts later finds it."""
    monkeypatch.setattr(cache, "IMPORTED_AT", time.time() + 3600)
    (tmp_path / "code").mkdir()
    (tmp_path / "code" / "rule.py").write_text("LIMIT = 1")
    return tmp_path / "code"


def test_the_key_of_the_code_changes_with_a_file_and_with_a_library(code, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    keys = [code_key(code)]
    (code / "rule.py").write_text("LIMIT = 2")
    keys.append(code_key(code))
    (code / "rule.py").rename(code / "other.py")  # a lexicon's name is its language
    keys.append(code_key(code))
    of_click = code_key(libraries=("click",))
    of_regex = code_key(libraries=("regex",))
    (tmp_path / "Regex-2099.1.dist-info").mkdir()
    assert code_key(libraries=("click",)) == of_click
    assert code_key(libraries=("regex",)) != of_regex
    keys.append(code_key(code))
    assert len(set(keys)) == 4
    assert code_key(code) == keys[-1]


def test_the_key_of_the_code_passes_over_files_that_come_and_go(code):
    before = code_key(code)
    (code / "__pycache__").mkdir()
    (code / "__pycache__" / "rule.cpython-311.pyc.1403").write_text("another process's draft")
    (code / ".#rule.py").symlink_to("an editor's lock")
    assert code_key(code) == before


def test_a_process_that_is_older_than_the_code_does_not_fill_the_cache_of_it(code, monkeypatch):
    of_later_processes = code_key(code)
    monkeypatch.setattr(cache, "IMPORTED_AT", time.time() - 3600)
    assert code_key(code) != of_later_processes


def test_the_key_of_a_vocabulary_follows_its_content_and_not_its_name():
    sample = inspector.load("sample")
    changes = [
        {"data": [*sample.data[:-1], b"other"]},
        {"ids": [i + 1 for i in sample.ids]},
        {"reserved": {**sample.reserved, 300: "added"}},
        {"continuations": frozenset({300})},
        {"merges": None},
    ]
    keys = {replace(sample, **change).content_key for change in changes}
    assert len(keys - {sample.content_key}) == len(changes)
    assert replace(sample, name="other").content_key == sample.content_key
