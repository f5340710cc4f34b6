import pickle
from contextlib import suppress

import pytest

import inspector
from tests.loaders.samples import FORMATS, all_samples

TEXT = "the otter in the reeds"


def use(vocabulary):
    if vocabulary.merges is not None:
        vocabulary.merges.build_index()
    answers = [token.row() for token in vocabulary]
    with suppress(inspector.InspectorError):  # some formats hold no rules to encode by
        answers.append(inspector.tokenize(vocabulary, TEXT, trace=True))
    return answers


@pytest.mark.parametrize("name", FORMATS)
def test_a_used_vocabulary_pickles_without_what_it_computed(tmp_path, name):
    (tmp_path / "vocabulary").write_bytes(all_samples()[name])
    vocabulary = inspector.load(tmp_path / "vocabulary")
    unused = pickle.dumps(vocabulary)
    answers = use(vocabulary)
    used = pickle.dumps(vocabulary)
    assert len(used) == len(unused)
    assert use(pickle.loads(used)) == answers
