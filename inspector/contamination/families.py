"""Naming each finding's family: the stem that it shares with most others of its category."""

from collections import Counter, defaultdict

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Category
from inspector.contamination.phrases import is_chinese_word
from inspector.contamination.terms import match_key
from inspector.core.haystack import Haystack
from inspector.core.utf8 import loose

_COVER = 0.6
"""A longer stem names the family if this share of the members hold it."""


def name_families(evidence: Evidence) -> dict[int, str]:
    by_category: defaultdict[Category, list[int]] = defaultdict(list)
    for row in evidence.reasons:
        by_category[evidence.category(row)].append(row)
    return {
        row: stem for rows in by_category.values() for row, stem in _name(evidence, rows).items()
    }


def _name(evidence: Evidence, rows: list[int]) -> dict[int, str]:
    phrases, data = evidence.phrases, evidence.vocabulary.data
    keys = {row: phrases.keys.get(row) or match_key(loose(data[row])).strip() for row in rows}
    brands = {
        keys[row]
        for row in rows
        if row in evidence.likely and row in phrases.surprise
        if len(keys[row]) > 2 and not is_chinese_word(keys[row])
    }
    options = {
        row: brands.intersection([key, *phrases.inside(key)]) or set(evidence.stems.get(row, [key]))
        for row, key in keys.items()
    }
    sizes = Counter(stem for stems in options.values() for stem in stems)
    members: defaultdict[str, list[int]] = defaultdict(list)
    for row, stems in options.items():
        members[max(stems, key=lambda stem: (sizes[stem], len(stem), stem))].append(row)

    names: dict[int, str] = {}
    for stem, family in members.items():
        shared = Counter(s for row in family for s in options[row] if stem in s)
        name = max(
            (s for s in shared if shared[s] >= _COVER * len(family)), key=lambda s: (len(s), s)
        )
        names |= dict.fromkeys(family, name)

    # The pieces of a brand, and the fragments that build it, belong with the brand.
    largest = [name for name, _ in Counter(names.values()).most_common() if name in brands]
    holders = Haystack([brand.encode() for brand in largest])
    for row, name in names.items():
        if name in brands or keys[row] == name or row not in phrases.keys:
            holding = holders.holding(name.encode("utf-8", "surrogatepass"))
            names[row] = next(map(largest.__getitem__, holding), name)
    return names
