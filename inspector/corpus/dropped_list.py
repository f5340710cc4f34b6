"""The list of what `--clean` dropped, and why. It quotes no document."""

import json
from collections.abc import Sequence
from pathlib import Path

from inspector.core.files import replacing
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count, listed, some
from inspector.corpus.files import DROPPED_LIST, CorpusFile
from inspector.corpus.page_rule import EvidenceRule
from inspector.corpus.tally import Flagged
from inspector.corpus.totals import DocumentPlace, Totals


def write_dropped_list(
    folder: Path,
    vocabulary: Vocabulary,
    query: str | None,
    evidence: EvidenceRule | None,
    files: Sequence[CorpusFile],
    totals: Totals,
) -> None:
    found: list[tuple[DocumentPlace, str | None, str, list[int]]] = [
        (place, flagged.url, _reason(flagged, vocabulary, query, evidence), flagged.hits)
        for place, flagged in totals.flagged
    ]
    for place, damage in totals.damage:
        subject = "dropped from here on, since the file" if damage.ends_file else "the record"
        found.append((place, None, f"damaged: {subject} {damage.problem}", []))
    order = {file: number for number, file in enumerate(files)}
    found.sort(key=lambda entry: (order[entry[0].file], entry[0].number))
    with replacing(folder / DROPPED_LIST, make_folder=True) as stream:
        for (file, number), url, reason, hits in found:
            ids = [vocabulary.ids[index] for index in hits]
            entry = {"file": file.name, "number": number, "url": url, "reason": reason, "ids": ids}
            stream.write(json.dumps(entry).encode() + b"\n")


def _reason(
    flagged: Flagged, vocabulary: Vocabulary, query: str | None, evidence: EvidenceRule | None
) -> str:
    held = []
    if evidence and flagged.terms:
        terms = evidence.shown(flagged.terms, vocabulary)
        held.append(f"{count(len(terms), 'term')} of the lexicon ({some(terms)})")
    if flagged.hits:
        held.append(f"{count(len(flagged.hits), 'token')} of the query {query}")
    return f"holds {listed(held)}"
