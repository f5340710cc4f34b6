from collections import Counter

import pytest

from inspector.encoding.counting import TokenCounter
from inspector.encoding.encoders import encoder_for
from inspector.languages.parallel import parallel_text
from tests.support import real

PROSE = "".join(map(parallel_text, ("en", "zh", "hi", "th")))
RUNS = " " * 3000 + "1234567" * 700 + "ab" * 900


@pytest.mark.parametrize("name", ["cl100k", "gpt2", "mistral", "t5", "bert-chinese"])
@pytest.mark.parametrize("size", [701, 4099])
def test_counting_in_blocks_is_exact(name, size):
    encode = encoder_for(real(name)).encode
    text = PROSE + RUNS
    counter = TokenCounter(real(name))
    for start in range(0, len(text), size):
        counter.add(text[start : start + size])
    assert counter.by_id() == Counter(encode(text))
