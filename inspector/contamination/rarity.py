"""How much rarer a phrase is in ordinary text than its place in the vocabulary implies."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from inspector.contamination.phrases import Phrases
from inspector.languages.base import PhraseLanguage

_NEIGHBOURS = 120
_STEP = 20


def surprises(phrases: Phrases, learning_order: Iterable[int]) -> dict[int, float]:
    """Return, by index, how many times rarer each phrase is than those learned around it.

    Each language is ranked alone, so that nothing depends on the mixture of the training text.
    """
    ranked: defaultdict[PhraseLanguage, list[int]] = defaultdict(list)
    for index in filter(phrases.languages.__contains__, learning_order):
        ranked[phrases.languages[index]].append(index)
    found = {}
    for language, indexes in ranked.items():
        shares = [phrases.split(index).share for index in indexes]
        for index, share, expected in zip(
            indexes, shares, _expected(language, shares), strict=False
        ):
            found[index] = expected / share
    return found


def _expected(language: PhraseLanguage, shares: Sequence[float]) -> Iterator[float]:
    """Yield the upper tercile of each token's neighbours, which spam among them hardly moves.

    Where nearly all neighbours are spam, the language's word of the same rank is the better guide.
    """
    for start in range(0, len(shares), _STEP):
        middle = start + _STEP // 2
        around = sorted(shares[max(middle - _NEIGHBOURS // 2, 0) : middle + _NEIGHBOURS // 2])
        expected = max(around[len(around) * 2 // 3], language.share_at(middle) / 10)
        yield from [expected] * _STEP
