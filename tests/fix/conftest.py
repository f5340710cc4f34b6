import warnings

import pytest


@pytest.fixture(autouse=True)
def _no_warnings_of_the_api():
    """Nearly every save has something to say. The tests read that from the command line."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)
        yield
