"""Pruned and extended models, run in llama.cpp."""

from contextlib import suppress

import pytest
from openai import InternalServerError, OpenAI

import inspector
from tests.fix.models import HINDI, UNSEEN_HINDI
from tests.model.llama import model_folder, serving
from tests.model.to_gguf import convert

pytestmark = [pytest.mark.model, pytest.mark.filterwarnings("ignore::UserWarning")]

QUESTIONS = (
    "What is the capital of France?",
    "Write one sentence about the sea.",
    "What is 12 plus 7?",
    "Name three fruits.",
)


def replies(url):
    with OpenAI(base_url=url, api_key="none") as client:
        return [
            client.chat.completions.create(
                model="any",
                messages=[{"role": "user", "content": question}],
                max_tokens=16,
                temperature=0,
                extra_body={"cache_prompt": False},
            )
            .choices[0]
            .message.content
            for question in QUESTIONS
        ]


def complete(url, prompt):
    with OpenAI(base_url=url, api_key="none", max_retries=0) as client:
        return client.completions.create(model="any", prompt=prompt, max_tokens=12, temperature=0)


def test_the_extended_smollm2_gives_the_same_english_replies(smollm2_server, tmp_path):
    inspector.extend(inspector.load(model_folder("smollm2")), HINDI, tokens=500, save_as="new/")
    expected, sentence = replies(smollm2_server), UNSEEN_HINDI.splitlines()[0]
    old, new = (
        inspector.tokenize(inspector.load(folder), sentence)["ids"]
        for folder in (model_folder("smollm2"), "new")
    )
    with serving(convert(tmp_path / "new", tmp_path / "new.gguf")) as url:
        assert replies(url) == expected
        with OpenAI(base_url=url, api_key="none") as client:
            reply = client.completions.create(model="any", prompt=sentence, max_tokens=0)
    assert "Paris" in expected[0]
    assert reply.usage.prompt_tokens == len(new) < len(old)


def repeated(url, texts):
    """Count the texts that the model writes once more after a dozen repeats."""
    count = 0
    for text in texts:
        with suppress(InternalServerError):  # the reply is not UTF-8
            reply = complete(url, "The same text, over and over:\n" + f"{text}|" * 12)
            count += reply.choices[0].text.partition("|")[0].strip() == text.strip()
    return count


def test_gpt_2_repeats_most_of_its_glitches_once_they_are_pruned(gpt2_server, tmp_path):
    vocabulary = inspector.load(model_folder("gpt2"))
    texts = [row["text"] for row in inspector.search(vocabulary, "is:undertrained")]
    inspector.prune(vocabulary, "is:undertrained", with_descendants=True, save_as="new/")
    with serving(convert(tmp_path / "new", tmp_path / "new.gguf")) as url:
        before, after = repeated(gpt2_server, texts), repeated(url, texts)
    print(f"Of {len(texts)} glitches, {before} were repeated before and {after} after.")
    assert len(texts) >= 25
    assert before < len(texts) / 4 and after >= len(texts) / 2
