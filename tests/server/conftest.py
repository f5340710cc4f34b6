import pytest

from inspector.server import transport
from tests.server_mock import MockServer, serving


@pytest.fixture
def mock(monkeypatch, tmp_path):
    """A server whose model shouts its prompt back. Nothing is cached, and waits are short."""
    monkeypatch.setenv("INSPECTOR_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("INSPECTOR_API_KEY", raising=False)
    monkeypatch.setattr(transport, "_FIRST_WAIT", 0.001)
    with serving(MockServer(str.upper)) as running:
        yield running
