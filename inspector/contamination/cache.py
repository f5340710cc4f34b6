"""Findings kept on disk, so that only the first command on a vocabulary waits for the detector."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from inspector.contamination.findings import Finding, Reason
from inspector.contamination.terms import Term, built_in
from inspector.core.errors import InspectorError
from inspector.core.files import cache_folder, replacing
from inspector.core.merges import ListedMerges
from inspector.core.progress import Progress
from inspector.core.vocabulary import Vocabulary

_PACKAGE = Path(__file__).parents[1]


def findings_of(
    vocabulary: Vocabulary, own_terms: Sequence[Term], progress: Progress
) -> dict[int, Finding]:
    """Return the findings by id. A missing or damaged file is made again."""
    path = cache_folder() / "findings" / _key(vocabulary, own_terms)
    with suppress(OSError, ValueError, TypeError):
        checksum, _, content = path.read_bytes().partition(b"\n")
        if checksum == _checksum(content):
            return _from_json(content)
    from inspector.contamination.detect import detect

    findings = detect(vocabulary, [*built_in(), *own_terms], progress)
    content = _to_json(findings)
    with suppress(InspectorError), replacing(path, make_folder=True) as stream:
        stream.write(_checksum(content) + b"\n" + content)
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
    read = (Reason(*values) for values in listed)
    reasons = [r._replace(cited=tuple(r.cited), figures=tuple(r.figures)) for r in read]
    for row in rows:
        row["reasons"] = tuple(reasons[number] for number in row["reasons"])
    return {row["id"]: Finding(**row) for row in rows}


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()


def _key(vocabulary: Vocabulary, own_terms: Sequence[Term]) -> str:
    """Return a hash of everything that the findings depend on."""
    key = hashlib.sha256(ascii([*_facts(vocabulary), own_terms]).encode())
    for folder in ("contamination", "core", "languages"):
        for file in sorted((_PACKAGE / folder).rglob("*.*")):
            if file.suffix != ".pyc":
                key.update(b"%d " % crc32(file.read_bytes()))
    return key.hexdigest()[:32]


def _facts(vocabulary: Vocabulary) -> Iterator[object]:
    """Yield what the detector reads of a vocabulary. Numbers hash alike in every run."""
    # The digest says the same as these three, but takes four times as long.
    yield hashlib.sha256(b"".join(vocabulary.data)).digest()
    yield hash(tuple(map(len, vocabulary.data)))
    yield hash(tuple(vocabulary.ids))
    yield [(i, kind, vocabulary[i].data) for i, kind in sorted(vocabulary.reserved.items())]
    yield hash(vocabulary.continuations)
    yield hash(tuple(vocabulary.scores or ()))
    merges = vocabulary.merges
    if isinstance(merges, ListedMerges):
        yield [hash(tuple(column)) for column in merges.ids]
        yield merges.spelling.prefix, merges.spelling.suffix
    elif merges is not None:
        yield hash(tuple(merges.order)), merges.first_id, merges.by_character
