import pytest

import inspector
from inspector.corpus import reader


@pytest.fixture(scope="session")
def sample():
    return inspector.load("sample")


@pytest.fixture
def small_shards(monkeypatch):
    """Cuts the tests' files of 20 KB as a real scan cuts files of gigabytes."""
    monkeypatch.setattr(reader, "SMALLEST_SHARD", 1500)
