"""The converted models work, so a failure in the other tests is not the converter's."""

import pytest
from openai import OpenAI

pytestmark = pytest.mark.model


@pytest.mark.parametrize("server", ["gpt2_server", "smollm2_server"])
def test_a_converted_model_can_count(request, server):
    with OpenAI(base_url=request.getfixturevalue(server), api_key="none") as client:
        reply = client.completions.create(
            model="any", prompt="one, two, three, four,", max_tokens=3, temperature=0
        )
    assert reply.choices[0].text == " five, six"
