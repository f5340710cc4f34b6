"""Merge chains: tokens that were learned one straight after another, each a part of the next.

Each was then almost never seen outside the last, so one string was repeated verbatim: a name, a
template, a log line. Long words and set phrases do the same, and are cleared as ordinary.
"""

from itertools import compress, count
from operator import contains

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Category, Reason, Signal
from inspector.contamination.signals.identifiers import category_by_shape
from inspector.contamination.thresholds import THRESHOLDS
from inspector.languages.spaced import usage

CHAIN = Signal(
    "merge chain",
    0.45,
    f"one of {{total}} tokens learned within {THRESHOLDS.chain_gap} ranks of each other "
    "on the way to {example}, which is in no word list",
)


def run(evidence: Evidence) -> None:
    texts = evidence.texts
    chains = _chains(evidence)
    # Code, and languages with no word list, make many chains of two. Then these prove nothing.
    pairs = sum(len(chain) == 2 for chain in chains)
    pairs_are_rare = pairs * THRESHOLDS.chain_pair_rarity < len(texts)
    for chain in chains:
        end = chain[-1]
        # A pair that starts in lower case, with no space, is the end of some word.
        is_evidence = len(chain) >= THRESHOLDS.chain_tokens or (
            pairs_are_rare and not texts[end][0].islower()
        )
        if not is_evidence or _is_natural(evidence, end):
            continue
        reason = Reason(CHAIN, _category(evidence, chain), "possible", total=len(chain))
        reason = evidence.citing(reason, [end], 1)
        for index in chain:
            if not evidence.is_ordinary(index):
                evidence.post(index, reason, texts[end].strip())


def _is_natural(evidence: Evidence, end: int) -> bool:
    """Whether ordinary text could have made a chain that ends in this token."""
    if not evidence.is_unknown(end):
        return True
    if end in evidence.phrases.keys:
        return not evidence.is_surprising(end)
    text = evidence.texts[end].strip()
    if len(words := evidence.words[end].split()) > 1:
        return len(words) < THRESHOLDS.template_words and all(map(usage, words))
    # Outside ASCII, a chain nearly always leads to the stem of an inflected word.
    return not text.isascii() or any(_is_foreign_compound(*pair) for pair in _halves(text))


def _is_foreign_compound(first: str, second: str) -> bool:
    """German and its neighbours join words, where English would write a space."""
    used = [usage(word) for word in (first.lower(), second)]
    joining = used[0].keys() & used[1].keys() & {"da", "de", "fi", "hu", "nb", "nl", "sv"}
    ratio = THRESHOLDS.joining_ratio
    return any(all(u[code] > ratio * u.get("en", 0) for u in used) for code in joining)


def _category(evidence: Evidence, chain: list[int]) -> Category:
    category, end = evidence.usual_category(chain), evidence.texts[chain[-1]].strip()
    if category == "odd" and len(end.split()) > 1:
        return "boilerplate"
    if category != "odd" or not end.isascii():
        return category
    # Two words run together are a page's buttons with the markup stripped, and no handle.
    glued = end.islower() and any(all(map(usage, pair)) for pair in _halves(end))
    return "dump" if glued or len(end) > THRESHOLDS.longest_username else category_by_shape(end)


def _halves(text: str) -> list[tuple[str, str]]:
    text, shortest = text[: THRESHOLDS.longest_username + 1], THRESHOLDS.chain_part
    return [(text[:cut], text[cut:]) for cut in range(shortest, len(text) - shortest + 1)]


def _chains(evidence: Evidence) -> list[list[int]]:
    """Return each chain's indexes in the order learned.

    In a vocabulary without merges, a neighbour by score that holds a token stands for its child.
    """
    vocabulary = evidence.vocabulary
    order = vocabulary.learning_order
    learned = list(map(evidence.texts.__getitem__, order))
    links = sorted(
        (place + gap, place)
        for gap in range(1, THRESHOLDS.chain_gap + 1)
        for place in compress(count(), map(contains, learned[gap:], learned))
        if len(learned[place]) >= THRESHOLDS.chain_part
        and len(learned[place + gap]) <= THRESHOLDS.longest_text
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
        if sum(map(str.isalpha, learned[last])) >= THRESHOLDS.chain_end_letters
    ]
