"""Files as people save them give the digest of the clean file."""

import gzip
import json
import os

import pytest

import inspector
from tests.loaders.samples import TEXT_FORMATS, all_samples, text_samples
from tests.support import CASES, finished

WAYS = {
    "byte order mark": lambda data: b"\xef\xbb\xbf" + data,
    "CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "CR": lambda data: data.replace(b"\n", b"\r"),
    "UTF-16 LE": lambda data: ("\ufeff" + data.decode().replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 BE": lambda data: ("\ufeff" + data.decode()).encode("utf-16-be"),
    "gzip": gzip.compress,
    "blank last lines": lambda data: data + b"\n\r\n\n",
    "no last line feed": lambda data: data.rstrip(b"\n"),
}


def loaded(path, data):
    path.write_bytes(data)
    vocabulary = inspector.load(path)
    return vocabulary.format, vocabulary.digest, [token.parent_ids for token in vocabulary]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", TEXT_FORMATS)
def test_a_text_format_survives(tmp_path, name, way):
    clean = text_samples()[name]
    assert loaded(tmp_path / "Copy (2).txt", WAYS[way](clean)) == loaded(tmp_path / "clean", clean)


@pytest.mark.parametrize("name", ["sentencepiece", "llama2.c", "gguf"])
def test_a_binary_format_survives_gzip(tmp_path, name):
    clean = all_samples()[name]
    assert loaded(tmp_path / "a", gzip.compress(clean)) == loaded(tmp_path / "b", clean)


def test_the_order_of_lines_does_not_matter_where_they_hold_ids(tmp_path):
    clean = text_samples()["tiktoken"]
    turned = b"".join(reversed(clean.splitlines(keepends=True)))
    assert loaded(tmp_path / "a", turned) == loaded(tmp_path / "b", clean)


@pytest.mark.parametrize("name", ["tokenizer.json", "vocab.json", "tekken", "js-tiktoken", "ctc"])
def test_the_order_of_keys_does_not_matter(tmp_path, name):
    clean = text_samples()[name]
    turned = json.dumps(json.loads(clean, object_pairs_hook=lambda pairs: dict(pairs[::-1])))
    assert loaded(tmp_path / "a", turned.encode()) == loaded(tmp_path / "b", clean)


def test_the_locale_does_not_matter():
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    outcome = finished("search", "あ", "-v", CASES / "separator/vocab.txt", env=ascii_only)
    assert outcome.code == 0 and " あ\n" in outcome.out
