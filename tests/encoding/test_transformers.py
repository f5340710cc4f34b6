"""Inspector beside transformers, which holds tokenizers to 0.x. Run with `-m transformers`."""

import pytest

import inspector
from inspector.encoding.languages import LANGUAGES, parallel_text
from tests.support import ANSWERS, path_of

pytestmark = pytest.mark.transformers


@pytest.mark.parametrize("model", ["gpt2", "deepseek", "xlm-roberta-base", "bert-base-chinese"])
def test_the_ids_are_those_of_transformers(model):
    from transformers import PreTrainedTokenizerFast

    path = path_of(f"{model}/tokenizer.json")
    theirs, ours = PreTrainedTokenizerFast(tokenizer_file=str(path)), inspector.load(path)
    for text in [*ANSWERS["probes"], *map(parallel_text, LANGUAGES)]:
        expected = theirs.encode(text, add_special_tokens=False)
        assert inspector.tokenize(ours, text)["ids"] == expected, text
