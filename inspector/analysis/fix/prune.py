"""A tokenizer that can no longer produce the chosen tokens, with every other id unchanged."""

import shlex
from collections.abc import Iterable, Iterator, Mapping, Set
from pathlib import Path
from typing import Literal

from inspector.analysis.fix import choose, keep, save
from inspector.analysis.fix.extend import check_extendable
from inspector.analysis.fix.gguf_converter import checksum_ids, converter_warnings
from inspector.analysis.fix.glitches import glitch_warnings, glitches_made
from inspector.analysis.query.grammar import parse
from inspector.analysis.result import Column, Result, rows_of, token_rows
from inspector.analysis.steps import Step, step
from inspector.core.errors import InspectorError
from inspector.core.files import AnyPath
from inspector.core.placeholders import pruned_ids
from inspector.core.progress import Progress, silent
from inspector.core.vocabulary import Token, TokenRow, Vocabulary
from inspector.core.wording import clipped, count, some
from inspector.loaders.model.folder import GENERATION
from inspector.review.audit import Audit
from inspector.sources.network import Network
from inspector.writers.edit import Edit

CAVEAT = (
    "Text that had a pruned token now reaches the model as other tokens, which it may handle "
    "differently."
)
_NO_MATCH = "No token matches all the terms of the query, so the copy has every token."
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
    with_descendants: bool = False,
    spare: AnyPath | Iterable[AnyPath] = (),
    field: str | None = None,
    encoding: str | None = None,
    offline: bool = False,
    audit: Audit | None = None,
) -> list[PruneRow]:
    """Save a copy that can't produce the tokens that match, and return a row for each of those.

    `save_as` is a file, or a new folder for the whole model. A token is kept if plain characters
    need it, or if the built-in sentences or the `spare` files use it. So is one that other tokens
    are built from, unless `with_descendants` prunes those too. Kept tokens come first.
    """
    audit, texts = audit or Audit(vocabulary), choose.find_spare(spare, field, encoding)
    inputs = [*texts.paths, *parse(query).files, *audit.lexicons, audit.review_file.path]
    to = save.destination(vocabulary, save_as, inputs, Network(offline))
    ids = choose.matching_ids(audit, query)
    result = run(vocabulary, ids, to, audit=audit, with_descendants=with_descendants, spare=texts)
    return rows_of(result)


def run(
    vocabulary: Vocabulary,
    ids: Iterable[int],
    to: save.Destination | Path,
    *,
    audit: Audit | None = None,
    with_descendants: bool = False,
    spare: choose.Spare = choose.NO_SPARE,
    progress: Progress = silent,
) -> Result[PruneRow]:
    """Prune these ids, less those that must be kept, and save the result. A `Path` is a file."""
    if isinstance(to, Path):
        to = save.file_destination(vocabulary, to, spare.paths)
    chosen, used = set(ids), choose.used_by_text(vocabulary, spare, progress)
    if to.original:  # a whole model may be converted to a GGUF next
        used = dict.fromkeys(checksum_ids(vocabulary), "the test text of llama.cpp") | used
    parent_of = _descendants(vocabulary, chosen, used, progress) if with_descendants else {}
    chosen |= parent_of.keys()
    neighbours = keep.neighbours(vocabulary, chosen, progress)
    kept = keep.reasons_to_keep(vocabulary, chosen, neighbours, used)
    pruned = chosen - kept.keys()
    texts = list(_texts_at_risk(vocabulary, [*sorted(chosen), *neighbours]))
    saved = save.save(vocabulary, to, Edit(pruned=pruned), texts, progress)
    glitches = glitches_made(audit or Audit(vocabulary), saved.used, pruned)
    exposed = {glitch["arrives_as"] for glitch in glitches if glitch["kind"] == "undertrained"}
    exposed = keep.prunable(saved.used, exposed, used, progress)

    def row(token: Token) -> PruneRow:
        if token.id in kept:
            return {**token.row(), "action": "kept", "reason": kept[token.id]}
        parent = parent_of.get(token.id)
        reason = "nothing needs it" if parent is None else f"built from token {parent}"
        return {**token.row(), "action": "pruned", "reason": reason}

    indexes = list(map(vocabulary.index_of, [*sorted(kept), *sorted(pruned)]))
    summary = f"Pruned {count(len(pruned), 'token')}, kept {len(kept):,}, and saved {to}."
    notes = [f"{CAVEAT} {_ban_advice(to, saved)}"] if pruned else []
    if not with_descendants and any(reason.endswith(keep.IS_PARENT) for reason in kept.values()):
        notes.append("--with-descendants also prunes the tokens that are built from a chosen one.")
    return Result(
        vocabularies=[vocabulary],
        row_type=PruneRow,
        rows=token_rows(vocabulary, indexes, row),
        rows_are="tokens",
        columns=_COLUMNS,
        summary=summary,
        asides=[summary],
        notes=notes,
        next_step=_next_step(to, saved, exposed) if pruned else None,
        warnings=[
            *([] if chosen else [_NO_MATCH]),
            *vocabulary.doubts,
            *spare.notices,
            *saved.notes,
            *_descendant_warnings(vocabulary, parent_of.keys() & pruned),
            *glitch_warnings(glitches),
            *converter_warnings(vocabulary, saved.used),
        ],
        about={"glitches": glitches, **saved.pass_on},
        noun="tokens",
    )


def _next_step(to: save.Destination, saved: save.Saved, exposed: Set[int]) -> Step:
    """`exposed` are the under-trained tokens that pruned text now arrives as, and that can go."""
    target = "DIR/" if to.original else f"FILE{to.path.suffix}"
    if exposed:
        query = f"id:{','.join(map(str, sorted(exposed)))}"
        prune = ["prune", query, "-v", str(to), "--save", target]
        return step("prune the under-trained tokens that took their place", *prune)
    if not _can_fill_slots(to, saved):
        return step("check the result", "check", "-v", str(to))
    free = len(pruned_ids(saved.loaded))
    extend = ["extend", "TEXT", "-v", str(to), "--tokens", str(free), "--save", target]
    return step("give the freed ids to your language", *extend)


def _can_fill_slots(to: save.Destination, saved: save.Saved) -> bool:
    try:
        check_extendable(saved.loaded, str(to))
    except InspectorError:
        return False
    return to.format != "tiktoken"  # there an id is also a rank


def _descendants(
    vocabulary: Vocabulary, chosen: Set[int], used: Mapping[int, str], progress: Progress
) -> dict[int, int]:
    """Return the descendants to prune, each with a parent.

    If one of a chosen token's descendants must stay, so must that token, and pruning its other
    descendants would gain nothing.
    """
    roots = chosen - keep.reasons_to_keep(vocabulary, chosen, (), used).keys()
    found = keep.descendants(vocabulary, roots, progress)
    kept = keep.reasons_to_keep(vocabulary, roots | found.keys(), (), used)
    if not roots.isdisjoint(kept):
        roots -= kept.keys()
        found = keep.descendants(vocabulary, roots, progress)
    return {child: parent for child, parent in found.items() if child not in chosen}


def _ban_advice(to: save.Destination, saved: save.Saved) -> str:
    """Say how to keep the model from generating the pruned ids.

    It selects the placeholders, since the user's query would miss descendants and ban kept tokens.
    """
    if not saved.suppresses:
        return "The model can still generate a pruned id: `inspector ban` stops that."
    advice = f"`inspector ban kind:special pruned -v {shlex.quote(str(to))} --for ENGINE`"
    if saved.loaded.format == "tiktoken":  # its placeholders have no name to search for
        advice = f"give it the ids in {GENERATION}"
    return f"Transformers won't generate a pruned id. For another engine: {advice}."


def _descendant_warnings(vocabulary: Vocabulary, ids: Set[int]) -> list[str]:
    """Name the pruned descendants, lowest id first, since those are the commonest.

    They can be healthy words: SmolLM2's ` researc` leads to ` researchers`.
    """
    if not ids:
        return []
    shown = [clipped(vocabulary[token_id].display, 30) for token_id in sorted(ids)]
    return [
        f"Pruned {count(len(ids), 'descendant')} too: {some(shown, 8)}. If these are ordinary "
        "words, the model will now read and write them worse. To keep them, give text that has "
        "them as --spare, or leave out --with-descendants."
    ]


def _texts_at_risk(vocabulary: Vocabulary, ids: Iterable[int]) -> Iterator[str]:
    """Yield each token's text alone, and in a longer word, where merges have to build it."""
    for token in map(vocabulary.__getitem__, ids):
        if token.kind == "text" and token.text:
            word = f"a{token.text}" if token.continuation else token.text
            yield from (word, word + word[-1])
