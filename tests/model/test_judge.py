"""`judge` against a real model in llama.cpp."""

from pathlib import Path

import pytest

pytestmark = pytest.mark.model


def test_smollm2_is_refused_as_a_judge(cli, smollm2_server):
    asked = ("-v", "sample", "--tokens", 6, "--timeout", 600, "-o", "sheet.csv")
    refusal = cli("judge", "--server", smollm2_server, *asked).refusal
    assert "controls" in refusal
    assert "HTTP" not in refusal
    assert "timed out" not in refusal
    assert not Path("sheet.csv").exists()
