"""What `prune` and `convert` write, read by transformers and so by tokenizers 0.x."""

from pathlib import Path

import pytest

import inspector
from inspector.encoding.languages import LANGUAGES, parallel_text
from inspector.encoding.probes import HARD_TEXTS
from tests.fix.small import oracle
from tests.support import path_of, real

pytestmark = pytest.mark.transformers


def with_transformers(path):
    from transformers import PreTrainedTokenizerFast

    return PreTrainedTokenizerFast(tokenizer_file=str(path))


@pytest.mark.parametrize("model", ["deepseek", "xlm-roberta-base"])
def test_a_pruned_tokenizer_loses_only_the_pruned_tokens(model):
    source = path_of(f"{model}/tokenizer.json")
    rows = inspector.prune(inspector.load(source), "script:Han len>=4", save_as="new.json")
    pruned = {row["id"]: row["text"] for row in rows if row["action"] == "pruned"}
    old, new = with_transformers(source), with_transformers("new.json")
    assert {i for _, i in old.get_vocab().items() - new.get_vocab().items()} == pruned.keys()
    text = "\n".join(pruned.values())
    assert len(pruned.keys() & old.encode(text)) > 100
    assert not pruned.keys() & new.encode(text)
    assert all(new.encode(text) == old.encode(text) for text in map(parallel_text, LANGUAGES))


@pytest.mark.parametrize("name", ["cl100k", "o200k", "llama3"])
def test_a_converted_vocabulary_gives_tiktoken_s_ids(name):
    vocabulary = real(name)
    inspector.convert(vocabulary, "new.json")
    ours, theirs = with_transformers(Path("new.json")), oracle(path_of(name), name)
    for text in [*HARD_TEXTS, *map(parallel_text, LANGUAGES)]:
        assert ours.encode(text) == theirs(text)
        assert ours.decode(theirs(text), clean_up_tokenization_spaces=False) == text
    assert all(ours.encode(vocabulary[i].text) == [i] for i in vocabulary.reserved)
