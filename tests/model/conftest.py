"""Running servers, for the tests that have the marker `model`."""

import pytest

from tests.model.llama import gguf_of, serving


@pytest.fixture(scope="session")
def gpt2_server():
    """The URL of GPT-2, which only completes text."""
    with serving(gguf_of("gpt2")) as url:
        yield url


@pytest.fixture(scope="session")
def smollm2_server():
    """The URL of SmolLM2-135M-Instruct, which also chats."""
    with serving(gguf_of("smollm2")) as url:
        yield url
