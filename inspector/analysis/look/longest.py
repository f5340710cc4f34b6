"""The longest tokens. With a script, only that script's characters count towards the length."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Literal, NamedTuple
from unicodedata import category

from inspector.analysis.result import Result, rows_of
from inspector.analysis.steps import step
from inspector.core.display import JOINT, compiled
from inspector.core.errors import check_choice
from inspector.core.progress import Progress
from inspector.core.scripts import parse_script
from inspector.core.utf8 import whole_characters
from inspector.core.vocabulary import TokenRow, Vocabulary, Written, by_script
from inspector.core.wording import count

Unit = Literal["chars", "bytes", "graphemes"]
UNITS: tuple[Unit, ...] = ("chars", "bytes", "graphemes")
NO_EVIDENCE = "Length alone is not evidence of spam."

_ALPHABETIC = r"\p{Alphabetic}"
_LETTERS = {"Lu", "Ll", "Lt", "Lm", "Lo", "Nl"}
"""The categories whose characters are all alphabetic."""
_BETWEEN = "\udc80"
"""A character that no text holds."""


class LongestRow(TokenRow):
    length: int
    script: str | None


class Ranking(NamedTuple):
    script: str | None
    indexes: list[int]
    """Longest first, and of equally long ones the lower id."""
    lengths: dict[int, int]

    def tied_beyond(self, n: int) -> int:
        """How many tokens after the first `n` are as long as the last of those."""
        if not 0 < n < len(self.indexes):
            return 0
        return list(map(self.lengths.get, self.indexes[n:])).count(
            self.lengths[self.indexes[n - 1]]
        )

    def top(self, vocabulary: Vocabulary, n: int) -> list[LongestRow]:
        indexes = self.indexes[: n or None]
        return [
            {**token.row(), "length": self.lengths[index], "script": self.script}
            for index, token in zip(indexes, vocabulary.tokens_at(indexes), strict=True)
        ]


def longest(
    vocabulary: Vocabulary,
    script: str | None = None,
    *,
    by: Unit = "chars",
    include_all: bool = False,
    n: int = 30,
) -> list[LongestRow]:
    """Return the `n` longest tokens, or all for 0. Those with no letter need `include_all`."""
    return rows_of(run(vocabulary, script, by=by, include_all=include_all, n=n))


def rank(
    vocabulary: Vocabulary,
    scripts: Sequence[str] = (),
    by: Unit = "chars",
    include_all: bool = False,
    written: Written | None = None,
) -> Ranking:
    """Sort tokens by length. A caller that has the scripts' tokens passes them as `written`."""
    check_choice("unit", by, UNITS)
    written = written or (vocabulary.written_in(scripts) if scripts else None)
    letters, among = written or (None, vocabulary.ordinary_indexes)
    data = list(map(vocabulary.data.__getitem__, among))
    texts = list(map(whole_characters, data))
    sizes = map(len, data) if by == "bytes" and not scripts else _lengths(texts, by, letters)
    measured: Iterable[tuple[int, int]] = zip(among, sizes, strict=True)
    each_has_a_letter = letters is not None and _are_letters(letters)
    if not include_all and not each_has_a_letter:
        measured = compress(measured, map(compiled(_ALPHABETIC).search, texts))
    lengths = dict(measured)
    indexes = sorted(lengths, key=lengths.__getitem__, reverse=True)
    return Ranking("+".join(scripts) or None, indexes, lengths)


def _are_letters(chars: Iterable[str]) -> bool:
    return set(map(category, chars)) <= _LETTERS


def _lengths(texts: list[str], by: Unit, letters: frozenset[str] | None) -> Iterable[int]:
    """Measure each text. With `letters`, only those count, or the graphemes that hold one."""
    if by == "graphemes":
        each = map(compiled(r"\X").findall, texts)
        if letters is None:
            return map(len, each)
        return (sum(not letters.isdisjoint(g) for g in graphemes) for graphemes in each)
    if letters is not None and texts:  # one pass over all is three times as fast as one over each
        joined = _BETWEEN.join(texts)
        others = "".join(set(joined) - letters - {_BETWEEN})
        texts = re.sub(f"[{re.escape(others)}]+", "", joined).split(_BETWEEN) if others else texts
    return map(len, map(str.encode, texts) if by == "bytes" else texts)


@dataclass(frozen=True, kw_only=True)
class Longest(Result[LongestRow]):
    per_script: bool


def run(
    vocabulary: Vocabulary,
    script: str | None = None,
    *,
    per_script: bool = False,
    by: Unit = "chars",
    include_all: bool = False,
    n: int = 30,
) -> Longest:
    """Rank one script's tokens, all tokens, or with `per_script` those of each script in turn."""
    if per_script:
        rankings = rank_each_script(vocabulary, by, include_all)
    else:
        rankings = [rank(vocabulary, parse_script(script) if script else (), by, include_all)]
    rows = [row for ranking in rankings for row in ranking.top(vocabulary, n)]
    if per_script:
        summary = f"the longest tokens of {count(len(rankings), 'script')}"
    else:
        noun = f"{rankings[0].script or ''} token".lstrip()
        among = count(len(rankings[0].indexes), noun)
        summary = f"the longest {len(rows):,} of {among}" if rows else f"no {noun}s"
    return Longest(
        vocabularies=[vocabulary],
        row_type=LongestRow,
        rows=rows,
        rows_are="tokens",
        view="longest",
        summary=f"{summary}, by {by.replace('chars', 'characters')}" if rows else summary,
        notes=_ties(rankings, n, per_script),
        legend=[merges_note(vocabulary), NO_EVIDENCE] if rows else [],
        next_step=step("look for spam", "suspicious", "--families", vocabulary),
        per_script=per_script,
    )


def overview(vocabulary: Vocabulary, audit: object, progress: Progress) -> Longest:
    return run(vocabulary, per_script=True, n=3)


def rank_each_script(vocabulary: Vocabulary, by: Unit, include_all: bool) -> list[Ranking]:
    from inspector.core.cache import cached_value, code_key, key_of

    def rank_all() -> list[tuple[str, list[int], list[int], list[int]]]:
        """Return each script's tokens in order, their lengths, and those that have no letter."""
        has_letter, texts, found = compiled(_ALPHABETIC).search, vocabulary.texts, []
        for script, written in by_script(vocabulary).items():
            _, indexes, lengths = rank(vocabulary, [script], by, True, written)
            doubtful = () if _are_letters(written.letters) else indexes
            letterless = [index for index in doubtful if not has_letter(texts[index] or "")]
            found.append((script, indexes, [lengths[index] for index in indexes], letterless))
        return found

    key = key_of(vocabulary.content_key, by, code_key("analysis/look", "core"))
    rankings = []
    for script, indexes, sizes, letterless in cached_value("lengths", key, rank_all):
        lengths = dict(zip(indexes, sizes, strict=True))
        for index in () if include_all else letterless:
            del lengths[index]
        rankings.append(Ranking(script, list(lengths), lengths))
    return rankings


def merges_note(vocabulary: Vocabulary) -> str:
    if vocabulary.merges is None:
        return f"This {vocabulary.model} vocabulary has no merges, so no ranks or parents."
    recovered = vocabulary.parents_origin == "recovered"
    source = "recovered from the ranks" if recovered else "as published"
    return f"{JOINT} marks each token's last merge, {source}."


def _ties(rankings: list[Ranking], n: int, per_script: bool) -> list[str]:
    ties = [(ranking, more) for ranking in rankings if (more := ranking.tied_beyond(n))]
    if not ties:
        return []
    if per_script:
        listed = ", ".join(f"{ranking.script} {more:,}" for ranking, more in ties)
        return [f"More tokens tie with the last one shown: {listed}."]
    ranking, more = ties[0]
    length, verb = ranking.lengths[ranking.indexes[n - 1]], "ties" if more == 1 else "tie"
    return [f"{more:,} more {verb} at length {length}; -n {n + more} shows them."]
