"""Find a vocabulary's relatives, in the catalogue or among vocabularies that the user names."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from inspector.analysis.origin.ancestry.fingerprints import (
    Fingerprint,
    fingerprint_of,
    known_fingerprints,
)
from inspector.analysis.origin.ancestry.matching import Match, find_match
from inspector.analysis.origin.ancestry.relations import (
    Relation,
    builds_on,
    counted,
    from_match,
    known_relations,
)
from inspector.core.errors import InspectorError
from inspector.core.vocabulary import Vocabulary, per_vocabulary
from inspector.sources.catalogue import BY_NAME, first_with_same_tokens
from inspector.sources.choose import open_vocabulary

FEWEST_TOKENS = 1200
"""A smaller cut of a large vocabulary holds too few of the tokens in its fingerprint."""

_YOUNGEST = "9999"
"""The release date of a vocabulary that is not in the catalogue, or has no date there."""


def released(name: str | None) -> str:
    return (name and BY_NAME[name].released) or _YOUNGEST


@per_vocabulary
def catalogue_name(vocabulary: Vocabulary) -> str | None:
    """The name of the known vocabulary that has the same ordinary tokens at the same ids."""
    size = len(vocabulary.ordinary_indexes)
    if (name := vocabulary.source.known_as) and BY_NAME[name].ordinary == size:
        first = first_with_same_tokens(BY_NAME[name]).name
        if first in known_relations():
            return first
    for name, fingerprint in known_fingerprints().items():
        match = find_match(vocabulary, fingerprint) if fingerprint.tokens == size else None
        if match and match.exact and match.shift == 0 and _has_digest(vocabulary, name):
            return name
    return None


def _has_digest(vocabulary: Vocabulary, name: str) -> bool:
    return BY_NAME[name].digest in ("", vocabulary.digest)


@per_vocabulary
def older_relatives(vocabulary: Vocabulary) -> list[Relation]:
    """The known relatives that came before the vocabulary, oldest first.

    For one that has no fingerprint, the later ones are among them too.
    """
    if name := catalogue_name(vocabulary):
        return known_relations()[name]
    found = match_all(vocabulary, known_fingerprints(), known_relations())
    return [_directed(relation, released(vocabulary.source.known_as)) for relation in found]


def _directed(relation: Relation, our_date: str) -> Relation:
    """Use release dates to correct an "ancestor" that is, or may be, the younger of the two."""
    if relation.kinship != "ancestor":
        return relation
    if our_date < released(relation.relative):
        return replace(relation, kinship="descendant")
    if our_date == _YOUNGEST and relation.has_same_learned_tokens:
        return replace(relation, kinship="related")
    return relation


def ancestors(vocabulary: Vocabulary) -> list[Relation]:
    return [found for found in older_relatives(vocabulary) if found.kinship == "ancestor"]


def match_all(
    vocabulary: Vocabulary,
    older: Mapping[str, Fingerprint],
    their_relations: Mapping[str, Sequence[Relation]],
) -> list[Relation]:
    """Compare with the fingerprints of older vocabularies, which come oldest first."""
    relations: list[Relation] = []
    for name, fingerprint in older.items():
        if match := find_match(vocabulary, fingerprint):
            relation = from_match(vocabulary, match, name, fingerprint.tokens, "ancestor")
            if third := _parted_at(match, their_relations[name], relations):
                relation = replace(relation, kinship="sibling", through=third)
            relations.append(relation)
    return relations


def _parted_at(match: Match, theirs: Sequence[Relation], ours: Sequence[Relation]) -> str | None:
    """Return the last common ancestor if the two are siblings, or else None."""
    our_ancestors = {found.relative: found for found in ours if found.kinship == "ancestor"}
    for origin in reversed(theirs):
        if origin.kinship == "ancestor" and origin.relative in our_ancestors:
            followed = builds_on(match, origin, our_ancestors[origin.relative])
            return None if followed else origin.relative
    return None


def in_catalogue(vocabulary: Vocabulary) -> list[Relation]:
    """All known relatives. Estimates are replaced by counts where the file is at hand."""
    relations = [with_counts(vocabulary, found) for found in older_relatives(vocabulary)]
    if name := catalogue_name(vocabulary):
        relations.append(_same(vocabulary, name))
        for younger, found in known_relations().items():
            relations += [r.seen_from_relative(younger) for r in found if r.relative == name]
    return relations


def with_counts(vocabulary: Vocabulary, relation: Relation) -> Relation:
    if not relation.exact and (relative := at_hand(relation.relative)):
        return counted(relation, vocabulary, relative)
    return relation


def at_hand(name: str) -> Vocabulary | None:
    """A known vocabulary, if it can be opened with no download."""
    try:
        vocabulary = open_vocabulary(name, offline=True)
    except InspectorError:
        return None
    return vocabulary if catalogue_name(vocabulary) == name else None


def label_of(vocabulary: Vocabulary) -> str:
    """Its name in the catalogue if it has one, and else the name that it was opened by."""
    if vocabulary.name in BY_NAME:
        return vocabulary.name
    return catalogue_name(vocabulary) or vocabulary.name


def relate(vocabulary: Vocabulary, other: Vocabulary) -> Relation | None:
    """What `other` is to the vocabulary, or None if the two are unrelated."""
    label = label_of(other)
    if len(vocabulary.ordinary_indexes) == len(other.ordinary_indexes) and (
        vocabulary.digest == other.digest
    ):
        return _same(vocabulary, label)
    our_date, their_date = (
        released(catalogue_name(each) or each.source.known_as) for each in (vocabulary, other)
    )
    if our_date == their_date:
        return _relate_undated(vocabulary, other, label)
    if our_date < their_date:
        found = _relate_to_older(other, vocabulary, label)
        found = found and found.seen_from_relative(label)
    else:
        found = _relate_to_older(vocabulary, other, label)
    if found and found.has_same_learned_tokens and _YOUNGEST in (our_date, their_date):
        return replace(found, kinship="related")
    return found


def _relate_undated(vocabulary: Vocabulary, other: Vocabulary, label: str) -> Relation | None:
    """Try each of the two as the older one."""
    found = _relate_to_older(vocabulary, other, label)
    reverse = _relate_to_older(other, vocabulary, label)
    both = [r for r in (found, reverse and reverse.seen_from_relative(label)) if r]
    if not both:
        return None
    if all(relation.kinship == "sibling" for relation in both):
        return both[0]
    return replace(both[0], kinship="related", through=None)


def _relate_to_older(younger: Vocabulary, older: Vocabulary, label: str) -> Relation | None:
    fingerprint = fingerprint_of(older)
    if not (match := find_match(younger, fingerprint)):
        return None
    relation = from_match(younger, match, label, fingerprint.tokens, "ancestor")
    if third := _parted_at(match, older_relatives(older), older_relatives(younger)):
        relation = replace(relation, kinship="sibling", through=third)
    return counted(relation, younger, older)


def _same(vocabulary: Vocabulary, name: str) -> Relation:
    size = len(vocabulary.ordinary_indexes)
    return Relation(
        relative=name, kinship="same", order=1.0, shared=size, only_theirs=0, only_ours=0
    )
