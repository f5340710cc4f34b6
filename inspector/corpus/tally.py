"""What the scan of one shard found, and how that is stored."""

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from inspector.corpus.documents import Damage
from inspector.corpus.snippets import Context
from inspector.encoding.dropped import Dropped

EXAMPLES = 3
"""A token's examples are from the first so many documents that hold it."""


class Example(NamedTuple):
    token: int
    """An index in the vocabulary."""
    number: int
    context: Context


class Flagged(NamedTuple):
    number: int
    url: str | None
    hits: list[int]
    """The indexes of the distinct chosen tokens."""
    context: Context
    terms: list[str]
    """The distinct terms of the lexicon that it holds, under the rule `evidence`."""


@dataclass
class ShardTally:
    """The counts and findings of one shard. Records are numbered from 1 within the shard."""

    records: int = 0
    documents: int = 0
    without_text: int = 0
    flagged_documents: int = 0
    counts: NDArray[np.int64] = field(default_factory=lambda: np.zeros((3, 0), np.int64))
    """Three rows: the index of each token that occurs, how often, and in how many documents."""
    examples: list[Example] = field(default_factory=list)
    flagged: list[Flagged] = field(default_factory=list)
    damage: list[tuple[int, Damage]] = field(default_factory=list)
    site_documents: Counter[str] = field(default_factory=Counter)
    site_flagged: Counter[str] = field(default_factory=Counter)
    dropped: Dropped = field(default_factory=Counter)
    encoder_notes: list[str] = field(default_factory=list)

    def pack(self) -> bytes:
        """Return JSON, not a pickle, since a state folder may come from anywhere."""
        plain = {"counts": self.counts.tolist(), "dropped": [*self.dropped.items()]}
        return json.dumps(vars(self) | plain, separators=(",", ":")).encode()

    @classmethod
    def unpack(cls, data: bytes) -> Self:
        saved = json.loads(data)
        typed = {
            "counts": np.array(saved["counts"], np.int64),
            "examples": [Example(t, n, Context(*c)) for t, n, c in saved["examples"]],
            "flagged": [
                Flagged(number, url, hits, Context(*context), terms)
                for number, url, hits, context, terms in saved["flagged"]
            ],
            "damage": [(number, Damage(*damage)) for number, damage in saved["damage"]],
            "site_documents": Counter(saved["site_documents"]),
            "site_flagged": Counter(saved["site_flagged"]),
            "dropped": Counter({tuple(key): count for key, count in saved["dropped"]}),
        }
        return cls(**saved | typed)
