"""Inspector beside transformers, which holds tokenizers to 0.x. Run with `-m transformers`."""

import pytest

import inspector
from inspector.languages.parallel import LANGUAGES, parallel_text
from tests.support import ANSWERS, path_of

pytestmark = pytest.mark.transformers


@pytest.mark.parametrize(
    ("model", "tokenizer_class"),
    [
        ("gpt2", "GPT2TokenizerFast"),
        ("deepseek", "PreTrainedTokenizerFast"),
        ("xlm-roberta-base", "XLMRobertaTokenizerFast"),
        ("bert-base-chinese", "BertTokenizerFast"),
    ],
)
def test_the_ids_are_those_of_transformers(model, tokenizer_class):
    import transformers

    folder = path_of(f"{model}/tokenizer.json").parent
    theirs = getattr(transformers, tokenizer_class).from_pretrained(folder, local_files_only=True)
    ours = inspector.load(folder)
    for text in [*ANSWERS["probes"], *map(parallel_text, LANGUAGES)]:
        expected = theirs.encode(text, add_special_tokens=False)
        assert inspector.tokenize(ours, text)["ids"] == expected, text
