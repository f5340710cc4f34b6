"""Findings kept on disk, so that only the first command on a vocabulary waits for the detector."""

import json
from collections.abc import Sequence

from inspector.contamination.findings import Finding, Reason, Signal
from inspector.contamination.terms import Term, built_in
from inspector.core import cache
from inspector.core.progress import Progress
from inspector.core.vocabulary import Vocabulary

_CORE = "bpe bpe_arrays columns display haystack merges scripts sequences utf8 vocabulary wording"
CODE = ("contamination", "languages", *(f"core/{module}.py" for module in _CORE.split()))
"""The parts of the package that findings depend on. A test traces the detector to check them."""
_LIBRARIES = ("anyascii", "fonttools", "regex", "unicodedata2", "vocab_inspector")
"""Those that hold Unicode tables, and Inspector itself."""


def findings_of(
    vocabulary: Vocabulary, own_terms: Sequence[Term], progress: Progress
) -> dict[int, Finding]:
    """Return the findings by id, from the cache if they are there."""
    code = cache.code_key(*CODE, libraries=_LIBRARIES)
    key = cache.key_of(vocabulary.content_key, own_terms, code)
    if (saved := cache.load("findings", key)) is not None:
        return _from_json(saved)
    from inspector.contamination.detect import detect

    findings = detect(vocabulary, [*built_in(), *own_terms], progress)
    cache.save("findings", key, _to_json(findings))
    return findings


def _to_json(findings: dict[int, Finding]) -> bytes:
    """Members of a family share their reasons, so each reason is written once."""
    numbers: dict[Reason, int] = {}
    rows = [
        vars(finding) | {"reasons": [numbers.setdefault(r, len(numbers)) for r in finding.reasons]}
        for finding in findings.values()
    ]
    return json.dumps([list(numbers), rows]).encode()


def _from_json(content: bytes) -> dict[int, Finding]:
    listed, rows = json.loads(content)
    read = (Reason(Signal(*signal), *values) for signal, *values in listed)
    reasons = [reason._replace(cited=tuple(reason.cited)) for reason in read]
    for row in rows:
        row["reasons"] = tuple(reasons[number] for number in row["reasons"])
    return {row["id"]: Finding(**row) for row in rows}
