"""What holds for each real vocabulary."""

import json
import random
from collections import Counter

import pytest

import inspector
from inspector.analysis.result import Result
from inspector.core.vocabulary import TokenRow
from inspector.languages.parallel import LANGUAGES, parallel_text
from inspector.output import export
from tests.support import ANSWERS, path_of

# llama.cpp spells this file's tokens and accents its own way, so the answers are not ours.
GGUF_BERT = "gguf/ggml-vocab-bert-bge.gguf"
NO_PATTERN = "gguf/ggml-vocab-gpt-neox.gguf"
"""This file names no pattern. Its answers are those of llama.cpp, which guesses alike."""
FIRST_WITH_DIGEST = {a["digest"]: file for file, a in reversed(ANSWERS["files"].items())}

pytestmark = [pytest.mark.sweep, pytest.mark.filterwarnings("ignore::UserWarning")]


@pytest.fixture(scope="module", params=ANSWERS["files"])
def file(request):
    return request.param


@pytest.fixture(scope="module")
def vocabulary(file):
    return inspector.load(path_of(file))


def random_text(chance, vocabulary):
    def part():
        match chance.randrange(4):
            case 0:
                text = parallel_text(chance.choice(list(LANGUAGES)))
                start = chance.randrange(len(text))
                return text[start : start + 30]
            case 1:
                return vocabulary.at(chance.choice(vocabulary.ordinary_indexes)).text or ""
            case 2:
                return chr(
                    chance.choice((chance.randrange(0xD800), chance.randrange(0x1F300, 0x1FA00)))
                )
        return chance.choice((" ", "  ", "\n", "\r\n", "\t", "'s", "1234", "<s>", "e\u0301"))

    return "".join(part() for _ in range(8))


def test_its_counts_and_digest_are_the_library_s(file, vocabulary):
    answer, row = ANSWERS["files"][file], inspector.info(vocabulary)
    for name in ("ordinary", "fragments", "reserved"):
        assert row[name] == answer[name], name
    assert file == GGUF_BERT or row["digest"] == answer["digest"]
    tokens = map(vocabulary.at, vocabulary.ordinary_indexes)
    groups = Counter((token.data, token.continuation) for token in tokens)
    assert sum(size > 1 for size in groups.values()) == answer["duplicate_groups"]


def test_it_encodes_as_its_library_does(file, vocabulary):
    ids = [inspector.tokenize(vocabulary, probe)["ids"] for probe in ANSWERS["probes"]]
    assert (vocabulary.guess is not None) == (file == NO_PATTERN)
    same = 1 if file == GGUF_BERT else 3  # the first probe has no accents
    assert ids[:same] == ANSWERS["files"][file]["probe_ids"][:same]


def test_the_trace_ends_in_the_library_s_ids(file, vocabulary):
    chance = random.Random(file)
    for text in (random_text(chance, vocabulary) for _ in range(40)):
        row = inspector.tokenize(vocabulary, text, trace=True)
        assert row["trace_ids"] == row["ids"], text


def test_jsonl_loses_no_byte(vocabulary):
    odd = [token for token in vocabulary if not (token.text or "\0").isprintable()]
    tokens = odd + list(vocabulary)[::50]
    rows = ({"id": t.id, "hex": t.data.hex(), "text": t.text} for t in tokens)
    result = Result(vocabularies=[vocabulary], row_type=TokenRow, rows=list(rows))
    written = "".join(export.lines(result, "jsonl")).encode()
    for token, line in zip(tokens, written.decode().splitlines(), strict=True):
        row = json.loads(line)
        assert bytes.fromhex(row["hex"]) == token.data
        assert row["text"] is None or row["text"].encode() == token.data


@pytest.mark.parametrize("name", FIRST_WITH_DIGEST.values())
def test_possible_flags_under_two_per_cent(name):
    vocabulary = inspector.load(path_of(name))
    assert len(inspector.Audit(vocabulary).findings()) < 0.02 * len(vocabulary.ordinary_indexes)
