"""Merge chains: tokens that were learned one straight after another, each a part of the next.

Each was then almost never seen outside the last, so one string was repeated verbatim: a name, a
template, a log line. Long words and set phrases do the same, and are cleared as ordinary.
"""

from itertools import compress, count
from operator import contains

from inspector.contamination.evidence import Evidence
from inspector.contamination.findings import Category, Reason
from inspector.contamination.signals.identifiers import category_by_shape
from inspector.languages.spaced import usage

_WITHIN = 3
"""Ranks."""
_SHORTEST_PART = 3
_SHORTEST_END = 8
_LONGEST_HANDLE = 24
_LONGEST_TOKEN = 128
_SENTENCE = 5
"""Fewer words than this, all of them common, are a set phrase and no template."""


def run(evidence: Evidence) -> None:
    texts = evidence.texts
    chains = _chains(evidence)
    # Chains of two abound in code and in languages with no word list, and then say nothing.
    pairs = sum(len(chain) == 2 for chain in chains)
    fewest = 2 if pairs * 1000 < len(texts) else 3
    for chain in chains:
        end = chain[-1]
        # One that starts in lower case, with no space, is the end of some word.
        if len(chain) < (3 if texts[end][0].islower() else fewest) or _is_natural(evidence, end):
            continue
        reason = Reason(
            "merge chain", _category(evidence, chain), "possible", figures=(len(chain), _WITHIN)
        )
        reason = evidence.citing(reason, [end], 1)
        for index in chain:
            if not evidence.is_ordinary(index):
                evidence.post(index, reason, texts[end].strip())


def _is_natural(evidence: Evidence, end: int) -> bool:
    """Whether ordinary text could have made a chain that ends in this token."""
    if evidence.votes(end) or evidence.is_ordinary(end):
        return True
    if end in evidence.phrases.keys:
        return not evidence.is_odd(end)
    text = evidence.texts[end].strip()
    if len(words := evidence.words[end].split()) > 1:
        return len(words) < _SENTENCE and all(map(usage, words))
    # Outside ASCII, a chain nearly always leads to the stem of an inflected word.
    return not text.isascii() or any(_is_foreign_compound(*pair) for pair in _halves(text))


def _is_foreign_compound(first: str, second: str) -> bool:
    """German and its neighbours join words, where English would write a space."""
    used = [usage(word) for word in (first.lower(), second)]
    joining = used[0].keys() & used[1].keys() & {"da", "de", "fi", "hu", "nb", "nl", "sv"}
    return any(all(u[code] > 3 * u.get("en", 0) for u in used) for code in joining)


def _category(evidence: Evidence, chain: list[int]) -> Category:
    category, end = evidence.usual_category(chain), evidence.texts[chain[-1]].strip()
    if category == "odd" and len(end.split()) > 1:
        return "boilerplate"
    if category != "odd" or not end.isascii():
        return category
    # Two words run together are a page's buttons with the markup stripped, and no handle.
    glued = end.islower() and any(all(map(usage, pair)) for pair in _halves(end))
    return "dump" if glued or len(end) >= _LONGEST_HANDLE else category_by_shape(end)


def _halves(text: str) -> list[tuple[str, str]]:
    text = text[:_LONGEST_HANDLE]
    return [(text[:cut], text[cut:]) for cut in range(3, len(text) - 2)]


def _chains(evidence: Evidence) -> list[list[int]]:
    """Return each chain's indexes in the order learned.

    In a vocabulary without merges, a neighbour by score that holds a token stands for its child.
    """
    vocabulary = evidence.vocabulary
    order = vocabulary.learning_order
    learned = [evidence.texts[index] for index in order]
    links = sorted(
        (place + gap, place)
        for gap in range(1, _WITHIN + 1)
        for place in compress(count(), map(contains, learned[gap:], learned))
        if len(learned[place]) >= _SHORTEST_PART and len(learned[place + gap]) <= _LONGEST_TOKEN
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
