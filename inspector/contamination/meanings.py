"""Model-written meanings of the known vocabularies' findings.

They are keyed by a hash of a token's text, so the file holds no one's tokens. A meaning only
explains a finding: no signal reads it.
"""

import hashlib
from functools import cache
from pathlib import Path

from inspector.contamination.keys import token_key

FILE = Path(__file__).with_name("meanings.tsv")


def written_meaning(text: str) -> str:
    """Return the meaning that ships for a token's text, or "" if there is none."""
    return _meanings().get(hash_of(text), "")


def hash_of(text: str) -> str:
    """Spaces and punctuation at the ends, case and Traditional characters don't change it."""
    return hashlib.sha256(token_key(text).encode()).hexdigest()[:12]


@cache
def _meanings() -> dict[str, str]:
    lines = FILE.read_text(encoding="utf-8").splitlines()
    return dict(line.split("\t") for line in lines if not line.startswith("#"))
