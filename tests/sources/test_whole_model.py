import numpy as np
import pytest
from safetensors.numpy import save

import inspector
from tests.check import faults
from tests.check.folders import END


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def errors(*, offline=False):
    rows = inspector.check(inspector.load("org/name", offline=offline), offline=offline)
    return [row["check"] for row in rows if row["severity"] == "error"]


@pytest.mark.parametrize(
    ("fault", "check"), [(faults.wrong_stop, "stop-token"), (faults.stale_copy, "copies")]
)
def test_a_hub_model_is_checked_whole_and_then_offline_and_no_weights_are_fetched(
    hub, fault, check
):
    weights = save({"embed_tokens.weight": np.ones((END + 1, 8), np.float32)})
    hub.publish(files_of(fault()) | {"model.safetensors": weights})
    assert errors() == [check]
    assert not any("safetensors" in request for request in hub.requests)
    hub.requests.clear()
    assert (errors(offline=True), hub.requests) == ([check], [])


def test_offline_it_says_that_files_are_missing(hub):
    hub.publish(files_of(faults.stale_copy()))
    inspector.load("org/name")
    with pytest.warns(UserWarning, match="Only the model's cached files"):
        assert errors(offline=True) == []
