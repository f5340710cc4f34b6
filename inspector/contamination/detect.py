"""The detector: every signal in turn, and then a finding for each token with a reason."""

from collections.abc import Callable, Sequence
from operator import attrgetter

from inspector.contamination.evidence import Evidence
from inspector.contamination.families import name_families
from inspector.contamination.findings import Finding
from inspector.contamination.signals import (
    chains,
    family,
    fan_out,
    fragments,
    identifiers,
    lexicon,
    mojibake,
    pieces,
    spread,
    stuffing,
    surprise,
)
from inspector.contamination.terms import Term
from inspector.core.progress import Progress, silent
from inspector.core.vocabulary import Vocabulary
from inspector.languages.identify import token_language


def _grow(evidence: Evidence) -> None:
    """Families and spread feed each other until neither finds more."""
    followed: set[int] = set()
    while fresh := evidence.likely - followed:
        family.run(evidence, fresh)
        spread.run(evidence, evidence.likely - followed)
        followed |= fresh


# A signal may build on the reasons of those before it.
SIGNALS = (
    lexicon.run,
    fan_out.run,
    _grow,
    stuffing.run,
    mojibake.run,
    surprise.run,
    chains.run,
    identifiers.run,
    pieces.run,
    fragments.run,
)


def _mark_explicit_quotes(evidence: Evidence) -> None:
    """A reason for a token of another category may hold an explicit one as its example."""
    keys, ids = evidence.phrases.keys, evidence.vocabulary.ids
    adult = [index for index in evidence.reasons if evidence.category(index) == "adult"]
    adult_ids = {ids[index] for index in adult}
    adult_keys = {keys[index] for index in adult if index in keys}
    for reasons in evidence.reasons.values():
        for place, reason in enumerate(reasons):
            if reason.term in adult_keys or not adult_ids.isdisjoint(reason.cited):
                reasons[place] = reason._replace(explicit=True)


def detect(
    vocabulary: Vocabulary, terms: Sequence[Term], progress: Progress = silent
) -> dict[int, Finding]:
    """The findings by id, in id order."""
    evidence = Evidence(vocabulary, terms)
    # Much of the time goes into what the first signal would read, so that counts as steps too.
    steps: Sequence[Callable[[Evidence], object]]
    steps = (attrgetter("phrases"), attrgetter("phrases.surprise"), *SIGNALS)
    for done, step in enumerate(steps):
        progress("Looking for contamination", done, len(steps))
        step(evidence)
    _mark_explicit_quotes(evidence)
    families = name_families(evidence)
    findings = (
        Finding(
            vocabulary.ids[index],
            evidence.category(index),
            evidence.level(index),
            tuple(evidence.reasons[index]),
            families[index],
            language=token_language(vocabulary.at(index)),
            score=0.75 if index in evidence.likely else 0.25,
            meaning=next((r.gloss for r in evidence.reasons[index] if r.gloss), ""),
            explicit=evidence.category(index) == "adult",
        )
        for index in sorted(evidence.reasons)
    )
    return {finding.id: finding for finding in findings}
