"""What other vocabularies hold: a text that they learned too is ordinary, and no accident.

`references.bin` has a hash of each token of some large vocabularies, with a bit for each one that
holds it and in which it is not spam. `make tables` makes it.
"""

import json
from collections import Counter
from functools import cache
from pathlib import Path

from inspector.contamination.keys import token_key
from inspector.contamination.thresholds import THRESHOLDS
from inspector.core.vocabulary import Vocabulary
from inspector.languages.hashed import HashTable

TABLE = Path(__file__).with_name("references.bin")


class OtherVocabularies:
    """The reference vocabularies that are no relatives of this one.

    Relatives are told by their tokens and never by name, so a vocabulary that Inspector has never
    seen gets the same treatment as one of the references.
    """

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._table, own_tokens = _table()
        texts = vocabulary.texts
        step = max(len(texts) // THRESHOLDS.relatives_sample, 1)
        keys = {token_key(text) for text in texts[::step] if text}
        holders = Counter(map(self._holders, filter(is_listed, keys)))
        self.relatives: list[str] = []
        self._independent = 0
        for bit, (name, own) in enumerate(own_tokens.items()):
            shared = holders[1 << bit]
            is_built_on = shared * step >= THRESHOLDS.built_on_share * own
            if is_built_on or shared >= max(
                THRESHOLDS.cut_from_share * (shared + holders[0]), THRESHOLDS.cut_from_tokens
            ):
                self.relatives.append(name)
            else:
                self._independent |= 1 << bit

    def votes(self, key: str) -> int:
        """Count the independent vocabularies that have a token with this `token_key`."""
        return (self._holders(key) & self._independent).bit_count()

    def _holders(self, key: str) -> int:
        return max(self._table.values(key.encode("utf-8", "surrogatepass")), default=0)


def is_listed(key: str) -> bool:
    """Whether the table would have the key. Every vocabulary has the shortest ones."""
    return len(key) > 1 and len(key.encode("utf-8", "surrogatepass")) > 3


@cache
def _table() -> tuple[HashTable, dict[str, int]]:
    """The heading lists the references in the order of their bits, with their unshared tokens."""
    table = HashTable(TABLE)
    return table, json.loads(table.heading)
