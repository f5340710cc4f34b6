"""A tokenizer that can no longer produce the chosen tokens, with every other id unchanged."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

from inspector.analysis.fix import choose, keep, save
from inspector.analysis.result import Column, Result, rows_of, token_rows
from inspector.core.files import AnyPath
from inspector.core.progress import Progress, silent
from inspector.core.vocabulary import Token, TokenRow, Vocabulary
from inspector.core.wording import count
from inspector.review.audit import Audit

CAVEAT = (
    "Text that had a pruned token now reaches the model as other tokens, which it may handle "
    "differently. The model can still generate a pruned id: `inspector ban` stops that."
)
_COLUMNS = (
    Column("id", "number"),
    Column("action"),
    Column("reason"),
    Column("id", "token", "token"),
)


class PruneRow(TokenRow):
    action: Literal["pruned", "kept"]
    reason: str


def prune(
    vocabulary: Vocabulary,
    query: str = choose.DEFAULT_QUERY,
    *,
    save_as: AnyPath,
    spare: AnyPath | Iterable[AnyPath] = (),
    field: str | None = None,
    encoding: str | None = None,
    audit: Audit | None = None,
) -> list[PruneRow]:
    """Save a copy that can't produce the tokens that match, and return a row for each of those.

    A token is kept if other tokens or plain characters need it, or if the built-in sentences or
    the `spare` files use it. Kept tokens come first.
    """
    audit, path = audit or Audit(vocabulary), Path(save_as)
    texts = choose.find_spare(spare, field, encoding)
    save.check_destination(vocabulary, path, [*audit.lexicons, audit.review_file.path])
    return rows_of(run(vocabulary, choose.matching_ids(audit, query), path, spare=texts))


def run(
    vocabulary: Vocabulary,
    ids: Iterable[int],
    path: Path,
    *,
    spare: choose.Spare = choose.NO_SPARE,
    progress: Progress = silent,
) -> Result[PruneRow]:
    """Prune these ids, less those that must be kept, and save the result at `path`."""
    save.check_destination(vocabulary, path, spare.paths)
    chosen = set(ids)
    used = choose.used_by_text(vocabulary, spare, progress)
    neighbours = keep.neighbours(vocabulary, chosen, progress)
    kept = keep.reasons_to_keep(vocabulary, chosen, neighbours, used)
    pruned = chosen - kept.keys()
    texts = _texts_at_risk(vocabulary, [*sorted(chosen), *neighbours])
    draft = save.save(vocabulary, path, pruned, texts, spare.paths, progress).draft

    def row(token: Token) -> PruneRow:
        if token.id in kept:
            return {**token.row(), "action": "kept", "reason": kept[token.id]}
        return {**token.row(), "action": "pruned", "reason": "nothing needs it"}

    indexes = list(map(vocabulary.index_of, [*sorted(kept), *sorted(pruned)]))
    summary = f"Pruned {count(len(pruned), 'token')}, kept {len(kept):,}, and saved {path}."
    return Result(
        vocabularies=[vocabulary],
        row_type=PruneRow,
        rows=token_rows(vocabulary, indexes, row),
        rows_are="tokens",
        columns=_COLUMNS,
        summary=summary,
        asides=[summary],
        notes=[CAVEAT] if pruned else [],
        warnings=[*vocabulary.doubts, *draft.notes],
        about=draft.pass_on or {},
        noun="tokens",
    )


def _texts_at_risk(vocabulary: Vocabulary, ids: Iterable[int]) -> Iterator[str]:
    """Yield each token's text alone, and in a longer word, where merges have to build it."""
    for token in map(vocabulary.__getitem__, ids):
        if token.kind == "text" and token.text:
            word = f"a{token.text}" if token.continuation else token.text
            yield from (word, word + word[-1])
