"""Naming each finding's family: the stem that it shares with most others of its category."""

from collections import Counter, defaultdict

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Category
from inspector.contamination.keys import token_key
from inspector.contamination.thresholds import THRESHOLDS
from inspector.core.haystack import Haystack
from inspector.core.utf8 import loose


def name_families(evidence: Evidence) -> dict[int, str]:
    """Return the name of each flagged token's family, by index."""
    by_category: defaultdict[Category, list[int]] = defaultdict(list)
    names: dict[int, str] = {}
    for index in evidence.reasons:
        if evidence.is_everyday_phrase(index):
            names[index] = _own_text(evidence, index)
        else:
            by_category[evidence.category(index)].append(index)
    for indexes in by_category.values():
        texts = {index: _own_text(evidence, index) for index in indexes}
        brands = _brands(evidence, indexes)
        named = _name_by_stems(
            {index: _stems(evidence, index, texts[index], brands) for index in indexes}
        )
        names |= _join_parts_to_brands(evidence, named, texts, set(brands.values()))
    return names


def _own_text(evidence: Evidence, index: int) -> str:
    """Return the name of a family of one. It keeps its case: Ãº is not ão."""
    if index in evidence.phrases.keys:
        return evidence.phrases.spelled(index) or evidence.texts[index].strip()
    text = loose(evidence.vocabulary.data[index])
    return text.strip() or text


def _brands(evidence: Evidence, indexes: list[int]) -> dict[str, str]:
    """Return the spelling of each `likely` phrase that is no word, by its key."""
    phrases = evidence.phrases
    return {
        phrases.keys[index]: phrases.spelled(index)
        for index in indexes
        if index in evidence.likely and index in phrases.languages and not phrases.is_word(index)
        if phrases.can_be_stem(index)
    }


def _stems(evidence: Evidence, index: int, text: str, brands: dict[str, str]) -> set[str]:
    """Return what could name the token's family: the brands in it, or else its reasons' stems."""
    key = evidence.phrases.keys.get(index) or token_key(text)
    inside = {brands[part] for part in (key, *evidence.phrases.inside(key)) if part in brands}
    return inside or set(evidence.stems.get(index, [text]))


def _name_by_stems(options: dict[int, set[str]]) -> dict[int, str]:
    sizes = Counter(stem for stems in options.values() for stem in stems)
    members: defaultdict[str, list[int]] = defaultdict(list)
    for index, stems in options.items():
        members[max(stems, key=lambda stem: (sizes[stem], len(stem), stem))].append(index)
    names: dict[int, str] = {}
    for stem, family in members.items():
        shared = Counter(s for index in family for s in options[index] if stem in s)
        covering = (s for s in shared if shared[s] >= THRESHOLDS.family_name_share * len(family))
        names |= dict.fromkeys(family, max(covering, key=lambda s: (len(s), s)))
    return names


def _join_parts_to_brands(
    evidence: Evidence, names: dict[int, str], texts: dict[int, str], brands: set[str]
) -> dict[int, str]:
    """Put the substrings of a brand, and the fragments that build it, into the brand's family."""
    largest = [name for name, _ in Counter(names.values()).most_common() if name in brands]
    holders = Haystack([brand.encode() for brand in largest])
    joined = dict(names)
    for index, name in names.items():
        is_part = name in brands or texts[index] == name or index not in evidence.phrases.keys
        if is_part and not name.isascii():
            holding = holders.holding(name.encode("utf-8", "surrogatepass"))
            joined[index] = next(map(largest.__getitem__, holding), name)
    return joined
