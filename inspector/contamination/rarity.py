"""How much rarer a phrase is in ordinary text than its place in the vocabulary implies."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from inspector.contamination.phrases import Phrases
from inspector.contamination.thresholds import THRESHOLDS
from inspector.languages.base import PhraseLanguage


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


def usual_shares(shares: Sequence[float]) -> Iterator[float]:
    """Yield the frequency that each token's rank implies, going by those learned around it."""
    step, reach = THRESHOLDS.neighbours_step, THRESHOLDS.neighbours // 2
    for start in range(0, len(shares), step):
        middle = start + step // 2
        around = sorted(shares[max(middle - reach, 0) : middle + reach])
        yield from [around[int(len(around) * THRESHOLDS.neighbours_quantile)]] * step


def _expected(language: PhraseLanguage, shares: Sequence[float]) -> Iterator[float]:
    """Yield the frequency that each rank implies, with a floor from the language's word list.

    Without the floor, spam would look normal wherever nearly all its neighbours are spam too.
    """
    step = THRESHOLDS.neighbours_step
    for rank, usual in enumerate(usual_shares(shares)):
        middle = rank - rank % step + step // 2
        yield max(usual, language.share_at(middle) / THRESHOLDS.below_word_list)
