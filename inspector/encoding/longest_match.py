"""Encoding by the longest match, as RWKV does. No library that we depend on does it."""

from collections import defaultdict

from inspector.core.vocabulary import Vocabulary
from inspector.encoding.library import Encoder, PreToken


class LongestMatchEncoder(Encoder):
    library = "Inspector"

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._id_of = {vocabulary.data[i]: vocabulary.ids[i] for i in vocabulary.ordinary_indexes}
        lengths = defaultdict(set)
        for data in self._id_of:
            lengths[data[:2]].add(len(data))
        self._lengths = {start: sorted(found, reverse=True) for start, found in lengths.items()}
        """The lengths of the tokens that start with each two bytes, longest first."""

    def encode(self, text: str) -> list[int]:
        data, at, ids = text.encode(), 0, []
        while at < len(data):
            for length in (*self._lengths.get(data[at : at + 2], ()), 1):
                if (token_id := self._id_of.get(data[at : at + length])) is not None:
                    ids.append(token_id)
                    break
            at += length
        return ids

    def pretokens(self, text: str) -> list[PreToken]:
        return [PreToken(text.encode())] if text else []
