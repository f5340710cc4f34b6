import os
import socket
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants, file_download

from tests.sources.loopback_hub import Hub, HubHandler
from tests.support import path_of
from tests.vocabs import CLOSED_PORT


class Mirror(BaseHTTPRequestHandler):
    """OpenAI's `encodings/` folder, with the fault that the server's `mood` names."""

    def do_GET(self):
        mood, content = self.server.mood, path_of(self.path.lstrip("/")).read_bytes()
        self.server.requests += 1
        if mood == "absent":
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if mood == "wrong":
            content = content.replace(b"IQ== 0", b"Ig== 0")
        self.wfile.write(content[:1000])
        time.sleep({"slow": 0.6, "silent": 2}.get(mood, 0))
        if mood not in ("cut", "silent"):
            self.wfile.write(content[1000:])
        return None

    def log_message(self, *_):
        pass


@pytest.fixture
def new_machine(tmp_path, monkeypatch):
    """Empty caches. The hub's settings are read at import, so they hold for new processes only."""
    for name in ("TIKTOKEN_CACHE_DIR", "INSPECTOR_CACHE_DIR", "HF_HUB_CACHE"):
        monkeypatch.setenv(name, str(tmp_path / name))
    return tmp_path / "INSPECTOR_CACHE_DIR"


@pytest.fixture
def no_hub(new_machine):
    return os.environ | {"HF_ENDPOINT": CLOSED_PORT}


@contextmanager
def serving(handler, variable, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv(variable, f"http://127.0.0.1:{server.server_port}")
        yield server
        server.shutdown()


@pytest.fixture
def mirror(new_machine, monkeypatch):
    with serving(Mirror, "INSPECTOR_OPENAI_URL", monkeypatch) as server:
        server.mood, server.requests = "sound", 0
        yield server


@pytest.fixture
def hub(new_machine, monkeypatch):
    """A hub of the test's own. Waits between retries are recorded in `waits`, and skipped."""
    with serving(HubHandler, "HF_ENDPOINT", monkeypatch) as server:
        server.hub = hub = Hub(os.environ["HF_ENDPOINT"])
        template = hub.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", hub.url)
        for module in (constants, file_download):  # huggingface_hub 0.x keeps a second copy
            monkeypatch.setattr(module, "HUGGINGFACE_CO_URL_TEMPLATE", template, raising=False)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", os.environ["HF_HUB_CACHE"])
        monkeypatch.setattr(time, "sleep", hub.waits.append)
        allow_only(server.server_address, monkeypatch)
        yield hub


def allow_only(address, monkeypatch):
    """Fail a test that is about to connect anywhere else."""
    resolve = socket.getaddrinfo

    def checked(host, port, *arguments, **options):
        assert (host, port) == address
        return resolve(host, port, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", checked)
