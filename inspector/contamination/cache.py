"""Findings kept on disk, so that only the first command on a vocabulary waits for the detector."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from inspector.contamination.findings import Finding, Reason
from inspector.contamination.terms import Term, built_in
from inspector.core.errors import InspectorError
from inspector.core.files import cache_folder, replacing
from inspector.core.progress import Progress
from inspector.core.vocabulary import Vocabulary


def findings_of(
    vocabulary: Vocabulary, own_terms: Sequence[Term], progress: Progress
) -> dict[int, Finding]:
    path = cache_folder() / "findings" / _key(vocabulary, own_terms)
    with suppress(OSError, ValueError, TypeError):
        checksum, _, content = path.read_bytes().partition(b"\n")
        if checksum == _checksum(content):
            return {fields["id"]: _finding(fields) for fields in json.loads(content)}
    from inspector.contamination.detect import detect

    findings = detect(vocabulary, [*built_in(), *own_terms], progress)
    content = json.dumps([vars(finding) for finding in findings.values()]).encode()
    with suppress(InspectorError), replacing(path, make_folder=True) as stream:
        stream.write(_checksum(content) + b"\n" + content)
    return findings


def _finding(fields: dict[str, Any]) -> Finding:
    """Rebuild a finding from JSON, which has turned its tuples into lists."""
    reasons = [Reason(*values) for values in fields.pop("reasons")]
    frozen = (r._replace(cited=tuple(r.cited), figures=tuple(r.figures)) for r in reasons)
    return Finding(**fields, reasons=tuple(frozen))


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()


def _key(vocabulary: Vocabulary, own_terms: Sequence[Term]) -> str:
    """All that the findings depend on, the detector's own code and lexicon included."""
    merges, package = vocabulary.merges, Path(__file__).parent
    order = hash(tuple(merges.order if merges is not None else vocabulary.scores or ()))
    facts = (vocabulary.digest, vocabulary.parents_origin, order, hash(vocabulary.continuations))
    key = hashlib.sha256(ascii((facts, own_terms)).encode())
    for file in sorted(
        [
            *package.rglob("*.py"),
            *package.rglob("*.tsv"),
            *package.glob("../core/*.py"),
            *package.glob("../languages/*.py"),
        ]
    ):
        key.update(file.read_bytes())
    return key.hexdigest()[:32]
