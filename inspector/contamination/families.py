"""Naming each finding's family: the stem that it shares with most others of its category."""

from collections import Counter, defaultdict

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Category
from inspector.contamination.terms import match_key
from inspector.core.haystack import Haystack
from inspector.core.utf8 import loose

_COVER = 0.6
"""A longer stem names the family if this share of the members hold it."""


def name_families(evidence: Evidence) -> dict[int, str]:
    by_category: defaultdict[Category, list[int]] = defaultdict(list)
    for index in evidence.reasons:
        by_category[evidence.category(index)].append(index)
    return {
        index: stem
        for indexes in by_category.values()
        for index, stem in _name(evidence, indexes).items()
    }


def _name(evidence: Evidence, indexes: list[int]) -> dict[int, str]:
    phrases, data = evidence.phrases, evidence.vocabulary.data
    keys = {
        index: phrases.keys.get(index) or match_key(loose(data[index])).strip() for index in indexes
    }
    brands = {
        keys[index]
        for index in indexes
        if index in evidence.likely and index in phrases.surprise
        if len(keys[index]) > 2 and not phrases.is_word(keys[index])
    }
    options = {
        index: brands.intersection([key, *phrases.inside(key)])
        or set(evidence.stems.get(index, [key]))
        for index, key in keys.items()
    }
    sizes = Counter(stem for stems in options.values() for stem in stems)
    members: defaultdict[str, list[int]] = defaultdict(list)
    for index, stems in options.items():
        members[max(stems, key=lambda stem: (sizes[stem], len(stem), stem))].append(index)

    names: dict[int, str] = {}
    for stem, family in members.items():
        shared = Counter(s for index in family for s in options[index] if stem in s)
        name = max(
            (s for s in shared if shared[s] >= _COVER * len(family)), key=lambda s: (len(s), s)
        )
        names |= dict.fromkeys(family, name)

    # The pieces of a brand, and the fragments that build it, belong with the brand.
    largest = [name for name, _ in Counter(names.values()).most_common() if name in brands]
    holders = Haystack([brand.encode() for brand in largest])
    for index, name in names.items():
        if name in brands or keys[index] == name or index not in phrases.keys:
            holding = holders.holding(name.encode("utf-8", "surrogatepass"))
            names[index] = next(map(largest.__getitem__, holding), name)
    return names
