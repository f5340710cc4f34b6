"""The detector: it runs every signal, and makes a finding of each token that has a reason."""

from collections.abc import Callable, Sequence
from operator import attrgetter

from inspector.contamination.describe import language_of_finding, meaning_of
from inspector.contamination.evidence import Evidence
from inspector.contamination.explicit import explicit_indexes, marked_reasons
from inspector.contamination.families import name_families
from inspector.contamination.findings import Finding
from inspector.contamination.signals import (
    chains,
    company,
    compounds,
    family,
    fan_out,
    fragments,
    identifiers,
    mojibake,
    phrase_terms,
    pieces,
    spread,
    stuffing,
    surprise,
    word_terms,
)
from inspector.contamination.terms import Term
from inspector.contamination.weighing import level_of, score_of
from inspector.core.progress import Progress, silent
from inspector.core.vocabulary import Vocabulary


def _grow(evidence: Evidence) -> None:
    """Run family and spread, which feed each other, until neither finds more."""
    followed: set[int] = set()
    while fresh := evidence.likely - followed:
        family.run(evidence, fresh)
        spread.run(evidence, fresh)
        followed |= fresh


# A signal may build on the reasons of those before it. The first steps only load what they read.
_STEPS: Sequence[Callable[[Evidence], object]] = (
    attrgetter("phrases"),
    attrgetter("surprise"),
    phrase_terms.run,
    word_terms.run,
    compounds.run,
    fan_out.run,
    _grow,
    stuffing.run,
    company.run,
    mojibake.run,
    surprise.run,
    chains.run,
    identifiers.run,
    pieces.run,
    fragments.run,
)


def detect(
    vocabulary: Vocabulary, terms: Sequence[Term], progress: Progress = silent
) -> dict[int, Finding]:
    """Return the findings by id, in id order."""
    evidence = Evidence(vocabulary, terms)
    for done, step in enumerate(_STEPS):
        progress("Looking for contamination", done, len(_STEPS))
        step(evidence)
    families = name_families(evidence)
    explicit = explicit_indexes(evidence, families)
    findings = {}
    for index, reasons in sorted(marked_reasons(evidence, explicit).items()):
        language = language_of_finding(evidence, index)
        findings[vocabulary.ids[index]] = Finding(
            vocabulary.ids[index],
            evidence.category(index),
            level_of(reasons),
            reasons,
            families[index],
            language=language,
            score=score_of(reasons),
            meaning=meaning_of(
                vocabulary.data[index], language, evidence.matches.get(index, ()), reasons
            ),
            explicit=index in explicit,
        )
    return findings
