"""The defects that show in a vocabulary's entries and merges, without encoding any text."""

from collections import defaultdict
from collections.abc import Iterator

import unicodedata2

from inspector.analysis.find.unreachable import Flaw
from inspector.core.display import display
from inspector.core.merges import RankedMerges
from inspector.core.progress import Progress, tracked
from inspector.core.utf8 import NEVER_IN_UTF8
from inspector.core.vocabulary import Vocabulary


def never_merged(vocabulary: Vocabulary, progress: Progress) -> Iterator[Flaw]:
    """Yield the tokens that merging their own symbols does not build."""
    if (merges := vocabulary.merges) is None:
        return
    built = merges.surely_built() if isinstance(merges, RankedMerges) else set()
    built |= vocabulary.byte_pieces
    ids = vocabulary.ids
    others = [index for index in vocabulary.ordinary_indexes if ids[index] not in built]
    for index in tracked(others, "Replaying merges", progress):
        token_id, data = ids[index], vocabulary.data[index]
        if not merges.builds(token_id, data):
            reason = "merging its own symbols stops short of it"
            if vocabulary.parents_origin == "published" and merges.rank(token_id, data) is None:
                reason = "the merge list has no merge that makes it"
            yield Flaw(token_id, "no merging builds it", reason)


def duplicate(vocabulary: Vocabulary, progress: Progress) -> Iterator[Flaw]:
    """Yield the tokens that have the same bytes as another, which an encoder uses instead."""
    if len(set(vocabulary.data)) == len(vocabulary):
        return
    groups: defaultdict[tuple[bytes, bool], list[int]] = defaultdict(list)
    for index in vocabulary.ordinary_indexes:
        token_id = vocabulary.ids[index]
        groups[vocabulary.data[index], token_id in vocabulary.continuations].append(token_id)
    flaws = []
    for ids in (ids for ids in groups.values() if len(ids) > 1):
        used = max(ids, key=lambda i: (i not in vocabulary.byte_pieces, i))
        for spare in (i for i in ids if i != used):
            cause = (
                "byte piece of a character" if spare in vocabulary.byte_pieces else "listed twice"
            )
            flaws.append(Flaw(spare, cause, f"has the same bytes as id {used}"))
    yield from sorted(flaws)


def missing_byte(vocabulary: Vocabulary, progress: Progress) -> Iterator[Flaw]:
    """Yield the bytes that have no token, in a vocabulary that should have one for each."""
    if not vocabulary.byte_level and not vocabulary.byte_pieces:
        return
    ordinary = map(vocabulary.data.__getitem__, vocabulary.ordinary_indexes)
    present = {data for data in ordinary if len(data) == 1}
    present |= {vocabulary[i].data for i, kind in vocabulary.reserved.items() if kind == "added"}
    for byte in (bytes([n]) for n in range(256)):
        if byte not in present:
            harmless = byte[0] in NEVER_IN_UTF8
            cause = "byte that UTF-8 never has" if harmless else "byte that text can have"
            effect = "which no valid text needs" if harmless else "so text with it can't be encoded"
            yield Flaw(None, cause, f"no token is the byte {display(byte)}, {effect}", byte)


def unassigned(vocabulary: Vocabulary, progress: Progress) -> Iterator[Flaw]:
    """Yield the tokens with a code point that Unicode has not assigned."""
    chars = frozenset(c for c in vocabulary.alphabet if unicodedata2.category(c) == "Cn")
    for index in vocabulary.indexes_with(chars):
        code = ord(min(chars.intersection(vocabulary.texts[index] or "")))
        reason = f"U+{code:04X} is not a character in Unicode {unicodedata2.unidata_version}"
        yield Flaw(vocabulary.ids[index], "unassigned code point", reason)
