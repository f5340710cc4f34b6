"""Merge chains: tokens learned one straight after another, each a part of the next.

Each was then almost never seen outside the last, so one string was repeated verbatim: a name, a
template, a log line. Long words do the same, and are cleared by the word lists.
"""

from itertools import compress, count
from operator import contains

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Reason
from inspector.contamination.signals.identifiers import category_of
from inspector.contamination.terms import match_key
from inspector.core.display import display_text

_WITHIN = 3
_SHORTEST_PART = 3
_SHORTEST_END = 8
_LONGEST_HANDLE = 24


def run(evidence: Evidence) -> None:
    texts = evidence.vocabulary.texts
    chains = _chains(evidence)
    # Chains of two abound in code and in languages with no word list, and then say nothing.
    pairs = sum(len(chain) == 2 for chain in chains)
    fewest = 2 if pairs * 1000 < len(texts) else 3
    # One that starts in lower case, with no space, is the end of some word.
    chains = [c for c in chains if len(c) >= (3 if (texts[c[-1]] or "")[0].islower() else fewest)]
    halves = (half for c in chains for pair in _halves(texts[c[-1]] or "") for half in pair)
    words = evidence.words_among([*halves, *(texts[index] for chain in chains for index in chain)])
    for chain in (chain for chain in chains if texts[chain[-1]] not in words):
        end = (texts[chain[-1]] or "").strip()
        category = evidence.usual_category(chain)
        if category == "odd" and end.isascii():
            # Two words run together are a page's buttons with the markup stripped, not a handle.
            glued = end.islower() and any(map(words.issuperset, _halves(end)))
            category = "dump" if glued or len(end) >= _LONGEST_HANDLE else category_of(end)
        reason = Reason(
            "merge chain",
            category,
            "possible",
            cited=(evidence.vocabulary.ids[chain[-1]],),
            example=display_text(end),
            figures=(len(chain), _WITHIN),
        )
        for index in chain:
            if texts[index] not in words:
                evidence.post(index, reason, match_key(end))


def _halves(text: str) -> list[tuple[str, str]]:
    text = text.strip()[:_LONGEST_HANDLE]
    return [(text[:cut], text[cut:]) for cut in range(3, len(text) - 2)]


def _chains(evidence: Evidence) -> list[list[int]]:
    """Rows in the order learned. With no merges, a neighbour by score that holds it will do."""
    vocabulary = evidence.vocabulary
    order = vocabulary.learning_order
    learned = [vocabulary.texts[index] or "" for index in order]
    links = sorted(
        (place + gap, place)
        for gap in range(1, _WITHIN + 1)
        for place in compress(count(), map(contains, learned[gap:], learned))
        if len(learned[place]) >= _SHORTEST_PART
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
