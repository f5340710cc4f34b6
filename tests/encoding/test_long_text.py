import pytest

import inspector
from inspector.analysis.text import tokenize
from inspector.encoding import long_text, notes
from inspector.encoding.encoders import encoder_for
from inspector.languages.parallel import parallel_text
from tests.support import FAULTS, real

PROSE = "".join(map(parallel_text, ("en", "zh", "ru")))


@pytest.fixture
def small_blocks(monkeypatch):
    for module in (long_text, notes):
        monkeypatch.setattr(module, "BLOCK", 1000)


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("name", ["cl100k", "mistral", "t5", "bert-chinese"])
@pytest.mark.parametrize("middle", ["", "1" * 3001, " " * 3001, "ab" * 1500], ids=lambda m: m[:2])
def test_blocks_give_the_ids_of_the_whole_text(name, middle):
    encoder, text = encoder_for(real(name)), PROSE + middle + PROSE
    assert long_text.encode_long(encoder, text) == encoder.encode(text)


def test_blocks_give_the_notes_of_the_whole_text(request):
    text = PROSE + "ﬁ\x01"
    whole = inspector.tokenize(real("t5"), text)
    request.getfixturevalue("small_blocks")
    assert inspector.tokenize(real("t5"), text) == whole
    assert r"Drops \x01" in whole["notes"][-1]


def test_a_text_over_32_mb_is_refused_before_a_vocabulary_is_opened(cli, tmp_path):
    (tmp_path / "large.txt").write_bytes(b"a" * (tokenize.MAX_BYTES + 1))
    message = cli("tokenize", "--file", "large.txt", "-v", "./missing").refusal
    assert "limit of 32 MB" in message
    assert "inspector cost" in message


def test_the_limit_counts_bytes():
    with pytest.raises(inspector.InspectorError, match="limit"):
        inspector.tokenize(inspector.load(FAULTS / "three.tiktoken"), "中" * (11 * 2**20))
