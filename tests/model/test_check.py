"""What `check` says of a GGUF is true in llama.cpp."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.check.folders import first
from tests.support import path_of, real

pytestmark = pytest.mark.model


def pieces(path, text):
    command = ["llama-tokenize", "--model", path, "--prompt", text, "--ids", "--log-disable"]
    return "|".join(real("gpt2")[i].text for i in json.loads(subprocess.check_output(command)))


def test_a_gguf_that_lost_its_pattern_gives_the_ids_that_check_shows():
    sound, lost = path_of("gguf/ggml-vocab-gpt-2.gguf"), Path("lost.gguf")
    lost.write_bytes(sound.read_bytes().replace(b"tokenizer.ggml.pre", b"tokenizer.ggml.xxx"))
    wrong, right = pieces(lost, "1234567"), pieces(sound, "1234567")
    assert wrong != right
    assert f"It gives {wrong} for '1234567', where {right} is right." in first(lost)["message"]
