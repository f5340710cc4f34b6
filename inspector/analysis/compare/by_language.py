"""How a vocabulary does in each language: its cost, its findings, and how well it is checked."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from inspector.analysis.find.suspicious import language_sizes, select
from inspector.analysis.text.cheapest import Cost, total
from inspector.contamination.coverage import Coverage, coverage
from inspector.contamination.findings import TRADES
from inspector.core.cache import cached_value, code_key, key_of
from inspector.core.errors import InspectorError
from inspector.core.progress import silent
from inspector.core.utf8 import whole_characters
from inspector.core.vocabulary import Vocabulary, per_vocabulary
from inspector.languages.names import UNRECOGNISED
from inspector.languages.parallel import LANGUAGES, parallel_text
from inspector.review.audit import Audit

_ENOUGH_WORDS = 100
"""A language with fewer words among the tokens is too little known to show spam."""
_SHORTEST_ASCII_WORD = 5


class Standing(NamedTuple):
    """One vocabulary in one language."""

    cost: Cost | None
    """That of the built-in sentences. None if there are none, or the vocabulary can't encode."""
    contaminated: int
    junk: int
    tokens: int | None
    """How many of its tokens are in the language. None if Inspector can't recognise them."""
    has_few_words: bool
    """True if it has almost no words of the language, so that finding no spam is no merit."""
    coverage: Coverage

    @property
    def can_be_clean(self) -> bool:
        """Whether the language was checked, and the vocabulary is known to have its words."""
        return self.coverage != "none" and self.tokens is not None and not self.has_few_words


def standings(audit: Audit, languages: Sequence[str]) -> dict[str, Standing]:
    """Return the standing of the audit's vocabulary in each language, by the language's code."""
    if not languages:
        return {}
    vocabulary = audit.vocabulary
    likely = select(audit, "likely", languages=languages)
    spam = [finding for finding in likely if finding.category in TRADES]
    found = Counter(finding.language for finding in likely)
    contaminated = Counter(finding.language for finding in spam)
    sizes, words = language_sizes(vocabulary, spam), _word_counts(vocabulary, languages)
    return {
        code: Standing(
            cost=_cost(vocabulary, code),
            contaminated=contaminated[code],
            junk=found[code] - contaminated[code],
            tokens=None if code in UNRECOGNISED else sizes[code],
            has_few_words=code not in UNRECOGNISED and words[code] < _ENOUGH_WORDS,
            coverage=coverage(code),
        )
        for code in languages
    }


def total_cost(by_language: dict[str, Standing]) -> Cost | None:
    """Add up the costs in the languages that have one."""
    costs = [standing.cost for standing in by_language.values() if standing.cost]
    return total(costs) if costs else None


def _word_counts(vocabulary: Vocabulary, languages: Sequence[str]) -> Counter[str | None]:
    """Count the tokens that are words of each of the languages."""
    from inspector.languages.identify import token_languages

    wanted = set(languages)
    return Counter(
        code
        for code, data in zip(token_languages(vocabulary), vocabulary.data, strict=True)
        if code in wanted and _is_word(whole_characters(data).strip())
    )


def _is_word(text: str) -> bool:
    """Short pieces and names are in many languages by chance: GPT-2's "ile" is also Turkish."""
    if text.isascii():
        return len(text) >= _SHORTEST_ASCII_WORD and text.islower()
    return len(text) > 1


def _cost(vocabulary: Vocabulary, code: str) -> Cost | None:
    """The count is cached, because loading an encoder takes longer than all the rest."""
    if code not in LANGUAGES:
        return None
    key = key_of(_encoding_key(vocabulary), parallel_text(code))
    try:
        return Cost(*cached_value("cost", key, lambda: _measure(vocabulary, code)))
    except InspectorError:
        return None


@per_vocabulary
def _encoding_key(vocabulary: Vocabulary) -> str:
    code = code_key("analysis/compare/by_language.py", "analysis/text", "core", "encoding")
    return key_of(vocabulary.content_key, vocabulary.rules, code)


def _measure(vocabulary: Vocabulary, code: str) -> tuple[int, bool]:
    from inspector.analysis.text.measure import Text, count_tokens

    cost = count_tokens([vocabulary], Text(code, [[parallel_text(code)]]), 0, silent)[0].cost
    return cost.tokens, cost.loses_text  # the cache takes only built-in types
