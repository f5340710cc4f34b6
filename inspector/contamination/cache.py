"""Findings kept on disk, so that only the first command on a vocabulary waits for the detector."""

import marshal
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
        return _unpacked(saved)
    from inspector.contamination.detect import detect

    findings = detect(vocabulary, [*built_in(), *own_terms], progress)
    cache.save("findings", key, _packed(findings))
    return findings


def _packed(findings: dict[int, Finding]) -> bytes:
    """Many reasons cite one long tuple of ids, which marshal writes only once."""
    rows = [
        vars(finding) | {"reasons": [(tuple(r.signal), *r[1:]) for r in finding.reasons]}
        for finding in findings.values()
    ]
    return marshal.dumps(rows)


def _unpacked(data: bytes) -> dict[int, Finding]:
    rows = marshal.loads(data)
    for row in rows:
        row["reasons"] = tuple(Reason(Signal(*signal), *rest) for signal, *rest in row["reasons"])
    return {row["id"]: Finding(**row) for row in rows}
