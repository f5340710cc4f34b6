"""Merge chains: tokens learned one straight after another, each a part of the next.

Each was then almost never seen outside the last, so one string was repeated verbatim: a name, a
template, a log line. Long words do the same, and are cleared by the word lists.
"""

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Reason
from inspector.contamination.signals.identifiers import category_of
from inspector.contamination.terms import match_key
from inspector.core.display import display_text

_WITHIN = 3
_SHORTEST_PART = 3
_SHORTEST_END = 8


def run(evidence: Evidence) -> None:
    texts = evidence.vocabulary.texts
    chains = _chains(evidence)
    # Chains of two abound in code and in languages with no word list, and then say nothing.
    pairs = sum(len(chain) == 2 for chain in chains)
    fewest = 2 if pairs * 1000 < len(texts) else 3
    for chain in chains:
        end = (texts[chain[-1]] or "").strip()
        inner = (texts[chain[-1]] or "")[0].islower()  # the end of some word
        if len(chain) < (3 if inner else fewest) or evidence.is_word(end):
            continue
        category = evidence.usual_category(chain)
        if category == "odd" and end.isascii():
            category = "dump" if len(end) >= 24 or _is_glued(evidence, end) else category_of(end)
        detail = (
            f"one of {len(chain)} tokens learned within {_WITHIN} ranks of each other on the way "
            f"to {display_text(end)}, which is in no word list"
        )
        for row in chain:
            if not evidence.is_word(texts[row] or ""):
                evidence.post(
                    row, Reason("merge chain", detail, category, "possible"), match_key(end)
                )


def _is_glued(evidence: Evidence, text: str) -> bool:
    """Two words run together are a page's buttons with the markup stripped, and no handle."""
    halves = ((text[:cut], text[cut:]) for cut in range(3, len(text) - 2))
    return text.islower() and any(all(map(evidence.is_word, pair)) for pair in halves)


def _chains(evidence: Evidence) -> list[list[int]]:
    """Rows in the order learned. With no merges, a neighbour by score that holds it will do."""
    vocabulary = evidence.vocabulary
    order = vocabulary.learning_order
    learned = [vocabulary.texts[row] or "" for row in order]
    links = sorted(
        (place + gap, place)
        for gap in range(1, _WITHIN + 1)
        for place, (part, whole) in enumerate(zip(learned, learned[gap:], strict=False))
        if part in whole and len(part) >= _SHORTEST_PART
    )
    chains: dict[int, list[int]] = {}
    for later, earlier in links:
        part, whole = vocabulary.at(order[earlier]), vocabulary.at(order[later])
        if vocabulary.merges is None or part.id in (whole.parent_ids or ()):
            start = chains.pop(earlier, [order[earlier]])
            chains[later] = start + chains.get(later, [order[later]])
    return [
        chain
        for last, chain in chains.items()
        if sum(map(str.isalpha, learned[last])) >= _SHORTEST_END
    ]
