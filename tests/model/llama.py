"""Two small real models, and llama.cpp's server to run one on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from zlib import crc32

from filelock import FileLock
from huggingface_hub import snapshot_download

from tests.model import to_gguf
from tests.vocabs import FOLDER

MODELS = {"gpt2": "openai-community/gpt2", "smollm2": "HuggingFaceTB/SmolLM2-135M-Instruct"}
THREADS = os.environ.get("INSPECTOR_TEST_THREADS", "1")

_FILES = [
    "config.json",
    "generation_config.json",
    "merges.txt",
    "model.safetensors",
    "special_tokens_map.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "vocab.json",
]
_SECONDS_TO_START = 180


def model_folder(name):
    """The folder of one of `MODELS` in the hub's cache, with its weights. Don't write to it."""
    return Path(snapshot_download(MODELS[name], allow_patterns=_FILES))


def gguf_of(name):
    """One of `MODELS` as a GGUF. It is converted once for each version of the converter."""
    version = crc32(Path(to_gguf.__file__).read_bytes())
    path = FOLDER / "models" / f"{name}-{version:08x}.gguf"
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.parent / ".lock"):
        if not path.exists():
            to_gguf.convert(model_folder(name), path.with_suffix(".part")).replace(path)
    return path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serving(gguf, *flags, port=None):
    """Run the `llama-server` of the PATH on this file, and give the base URL of its API."""
    program = shutil.which("llama-server")
    assert program, "No llama-server was found. Install llama.cpp, and put it on the PATH."
    port = port or free_port()
    command = [
        *(program, "--model", gguf, "--host", "127.0.0.1", "--port", port, "--offline"),
        *("--threads", THREADS, "--parallel", 4, "--ctx-size", 4096, "--cache-ram", 0, *flags),
    ]
    with tempfile.TemporaryFile() as log:
        server = subprocess.Popen(list(map(str, command)), stdout=log, stderr=log)
        try:
            if not _comes_up(server, port):
                log.seek(0)
                raise AssertionError(log.read()[-3000:].decode(errors="replace"))
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()
            server.wait()


def _comes_up(server, port):
    deadline = time.monotonic() + _SECONDS_TO_START
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), closing(HTTPConnection("127.0.0.1", port, timeout=5)) as connection:
            connection.request("GET", "/health")
            if connection.getresponse().status == 200:
                return True
        time.sleep(0.1)
    return False
