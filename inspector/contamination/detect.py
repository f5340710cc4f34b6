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
    compounds,
    fan_out,
    fragments,
    glued,
    identifiers,
    inflections,
    mojibake,
    phrase_terms,
    shared_stems,
    spam_majority,
    spread,
    stuffing,
    substrings,
    surprise,
    word_surprise,
    word_terms,
)
from inspector.contamination.terms import Term
from inspector.contamination.weighing import level_of, score_of
from inspector.core.progress import Progress, silent
from inspector.core.vocabulary import Vocabulary


def _grow(evidence: Evidence) -> None:
    """Run shared stems and spread, which feed each other, until neither finds more."""
    followed: set[int] = set()
    while fresh := evidence.likely - followed:
        shared_stems.run(evidence, fresh)
        spread.run(evidence, fresh)
        followed |= fresh


# The order matters. A step sees only the reasons of those before it, and the first of a token's
# strongest reasons gives its category.
_STEPS: Sequence[Callable[[Evidence], object]] = (
    # 1. Load what the signals read. These are steps only so that progress is reported.
    attrgetter("phrases"),
    attrgetter("surprise"),
    # 2. Match the lexicon. Only these fill `matches` and `everyday`, which later steps obey.
    phrase_terms.run,
    word_terms.run,
    compounds.run,
    inflections.run,
    # 3. Find campaigns, from the `likely` tokens so far. What `_grow` is to follow goes before it.
    fan_out.run,
    _grow,
    stuffing.run,
    spam_majority.run,
    # 4. Judge tokens by their own form. These come after 3, so that no campaign grows from them.
    mojibake.run,
    glued.run,
    surprise.run,
    word_surprise.run,
    chains.run,
    identifiers.run,
    # 5. Flag the parts of flagged tokens. These come last, since they need all other findings.
    substrings.run,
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
