"""How much of each language's training text lay inside some tokens, such as those of spam."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from inspector.analysis.origin.ancestry.blocks import find_blocks
from inspector.analysis.origin.ancestry.relatives import ancestors
from inspector.analysis.origin.mixture.lengths import LengthRow, by_length
from inspector.analysis.query.grammar import parse
from inspector.analysis.query.match import matching_indexes
from inspector.analysis.result import Result
from inspector.core.progress import Progress
from inspector.core.vocabulary import Vocabulary
from inspector.languages.identify import token_languages
from inspector.languages.names import language_name
from inspector.review.audit import Audit

CONTAMINATED = "is:contaminated"


class ShareRow(TypedDict):
    vocab: str
    language: str
    tokens: int
    share: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True, kw_only=True)
class Shares(Result[ShareRow]):
    lengths: Mapping[str, Sequence[LengthRow]] = field(default_factory=dict)
    """For each language that is worth a chart, the share of its tokens that match, by length."""

    @property
    def has_figure(self) -> bool:
        """Whether the summary gives a share, and not the reason why there is none."""
        return any(row["share"] is not None for row in self.rows)


def overview(vocabulary: Vocabulary, audit: Audit, progress: Progress) -> Shares:
    """The share of spam."""
    chosen = set(matching_indexes(audit, parse(CONTAMINATED)))
    languages = dict(enumerate(token_languages(vocabulary)))
    languages |= {vocabulary.index_of(found.id): found.language for found in audit.findings()}
    own = defaultdict(list)
    for index, language in languages.items():
        own[language].append(index)
    matches = Counter(filter(None, map(languages.get, chosen)))
    counts = _counts(vocabulary)
    rows: list[ShareRow] = []
    for language, tokens in matches.most_common():
        sizes = {i: max(counts[i], 0) * len(vocabulary.data[i]) for i in own[language]}
        part = sum(sizes[index] for index in sizes.keys() & chosen)
        share = part / sum(sizes.values()) if part else None
        rows.append(
            {
                "vocab": vocabulary.name,
                "language": language,
                "tokens": tokens,
                "share": share,
                "low": share and share / 1.7,
                "high": share and min(share * 1.7, 1),
            }
        )
    summary = f"The share of spam in {vocabulary.name}'s training text can't be estimated."
    if first := next((row for row in rows if row["share"]), None):
        summary = (
            f"About {first['share']:.0%} of the {language_name(first['language'])} text that "
            f"{vocabulary.name}'s tokenizer was trained on lay inside spam tokens."
        )
    return Shares(
        vocabularies=[vocabulary],
        row_type=ShareRow,
        rows=rows,
        summary=summary,
        lengths={
            code: by_length(vocabulary, code, own[code], chosen)
            for code, tokens in matches.most_common(3)
            if tokens >= 20
        },
    )


def _counts(vocabulary: Vocabulary) -> dict[int, float]:
    counts: dict[int, float] = defaultdict(float)
    blocks = find_blocks(vocabulary, ancestors(vocabulary))
    last = max((block["last_id"] for block in blocks if block["kind"] == "trained"), default=0)
    tokens = vocabulary.tokens_at(vocabulary.learning_order)
    merged = (token for token in tokens if token.id <= last and token.parent_ids)
    for rank, token in enumerate(merged, 1):
        counts[vocabulary.index_of(token.id)] += rank**-1.3
        for parent in token.parent_ids or ():
            if parent >= 0:
                counts[vocabulary.index_of(parent)] -= rank**-1.3
    return counts
