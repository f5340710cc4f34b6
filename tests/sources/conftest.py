import json
import os
import threading
import time
from collections import Counter
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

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


class Hub(BaseHTTPRequestHandler):
    """A repository of the server's `files`, which it serves by range, counting the bytes `sent`."""

    log_message = Mirror.log_message

    def do_GET(self):
        if self.path.startswith("/api/"):
            siblings = [{"rfilename": name} for name in self.server.files]
            content = json.dumps({"id": "org/name", "sha": "a" * 40, "siblings": siblings}).encode()
            self.send_response(200)
        else:
            name = self.path.rpartition("/")[2]
            first, last = map(int, self.headers["Range"].removeprefix("bytes=").split("-"))
            content = self.server.files[name][first : last + 1]
            self.server.sent[name] += len(content)
            self.send_response(206)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)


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
def own_hub(new_machine, monkeypatch):
    with serving(Hub, "HF_ENDPOINT", monkeypatch) as server:
        server.files, server.sent = {}, Counter()
        yield server
