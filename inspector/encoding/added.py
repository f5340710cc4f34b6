"""Cuts a text at its added tokens, for the libraries that don't know of them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from inspector.core.vocabulary import Vocabulary


def added_tokens(vocabulary: Vocabulary) -> dict[str, int]:
    """Return the id of each added token's text. Special tokens are not among them."""
    tokens = (vocabulary[i] for i, kind in vocabulary.reserved.items() if kind == "added")
    return {token.text: token.id for token in tokens if token.text}


class AddedTokens:
    """Finds added tokens from left to right, and the longest where several start at one place."""

    def __init__(self, ids: Mapping[str, int]) -> None:
        self._ids = ids
        # Grouped by their first character, thousands of tokens are ruled out in one step.
        rests = defaultdict(list)
        for text in sorted(ids, key=len, reverse=True):
            rests[re.escape(text[0])].append(re.escape(text[1:]))
        choices = (f"{first}(?:{'|'.join(rest)})" for first, rest in rests.items())
        self._pattern = re.compile(f"({'|'.join(choices)})")

    def are_in(self, texts: Iterable[str]) -> bool:
        return bool(self._ids) and any(map(self._pattern.search, texts))

    def cut(self, text: str) -> Iterator[tuple[str, int | None]]:
        """Yield each added token with its id, and each text between them with None."""
        for part in self._pattern.split(text) if self._ids else [text]:
            if part:
                yield part, self._ids.get(part)
