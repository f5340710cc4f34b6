"""Changes in how a model picks among the tokens that two vocabularies share."""

from collections.abc import Iterator, Sequence
from math import isclose

from inspector.analysis.compare.comparison import Comparison, label
from inspector.core.display import MASK
from inspector.core.merge_list import Merge, merge_list
from inspector.core.merges import ListedMerges
from inspector.core.progress import Progress
from inspector.core.rules import PipelineRules, TiktokenRules
from inspector.core.sequences import longest_rising
from inspector.core.vocabulary import Token, Vocabulary

Shared = list[tuple[Token, Token]]

_OPTIONS = ("unk_token", "byte_fallback", "fuse_unk", "dropout", "max_input_chars_per_word")


def compare_models(a: Vocabulary, b: Vocabulary, found: Comparison, progress: Progress) -> None:
    """Add a change for each merge, score and option that differs."""
    if a.model != b.model:
        found.add("model", a.model, b.model)
        return
    _compare_options(a, b, found)
    if _have_the_same_merges(a, b):
        return
    in_b = _by_identity(b)
    shared = [(token, in_b[key]) for key, token in _by_identity(a).items() if key in in_b]
    if a.model == "Unigram":
        _compare_scores(shared, found)
    elif a.merges is not None and b.merges is not None:
        _compare_merges(a, b, shared, found, progress)
    elif a.model == "BPE":
        found.notes.append(f"Merges are not compared: {(b if a.merges else a).name} has none.")


def _have_the_same_merges(a: Vocabulary, b: Vocabulary) -> bool:
    """Settle the usual case of a gate at once. Replaying every merge takes seconds."""
    if _looks_up_whole(a) != _looks_up_whole(b) or a.digest != b.digest:
        return False
    if isinstance(a.merges, ListedMerges) and isinstance(b.merges, ListedMerges):
        return a.merges.ids == b.merges.ids
    return isinstance(a.rules, TiktokenRules) and isinstance(b.rules, TiktokenRules)


def _by_identity(vocabulary: Vocabulary) -> dict[bytes, Token]:
    return {token.identity: token for token in map(vocabulary.at, vocabulary.ordinary_indexes)}


def _compare_options(a: Vocabulary, b: Vocabulary, found: Comparison) -> None:
    if not (isinstance(a.rules, PipelineRules) and isinstance(b.rules, PipelineRules)):
        return
    for name in _OPTIONS if a.format == b.format else ():
        before, after = a.rules.settings["model"].get(name), b.rules.settings["model"].get(name)
        if (before or None) != (after or None):
            found.add("model", f"{name}: {before}", f"{name}: {after}")


def _compare_scores(shared: Shared, found: Comparison) -> None:
    """SentencePiece stores a score with 7 digits, so a smaller difference is only rounding."""
    for old, new in shared:
        before, after = _score(old), _score(new)
        if not isclose(before, after, rel_tol=1e-5, abs_tol=1e-6):
            found.add("score", f"{label(old)}: {before:g}", f"{label(new)}: {after:g}", (old, new))


def _score(token: Token) -> float:
    scores = token.vocabulary.scores
    return scores[token.vocabulary.index_of(token.id)] if scores else 0.0


def _compare_merges(
    a: Vocabulary, b: Vocabulary, shared: Shared, found: Comparison, progress: Progress
) -> None:
    merges_a, merges_b = ({m.result: m for m in merge_list(v, progress)} for v in (a, b))
    alike: list[tuple[Merge, Merge]] = []
    for old, new in shared:
        before, after = merges_a.get(old.id), merges_b.get(new.id)
        if before and after and a[before.left].data == b[after.left].data:
            alike.append((before, after))
        elif (before or after) and (_is_built(old) or _is_built(new)):
            found.add("merge", _spell(old, before), _spell(new, after), (old, new))

    alike.sort(key=lambda pair: (pair[0].priority, pair[1].priority))
    for place in _out_of_order([after.priority for _, after in alike]):
        before, after = alike[place]
        old, new = a[before.result], b[after.result]
        ranks = f"rank {old.rank}: {_spell(old, before)}", f"rank {new.rank}: {_spell(new, after)}"
        found.add("merge order", *ranks, tokens=(old, new))

    whole_first = _looks_up_whole(a), _looks_up_whole(b)
    if whole_first[0] != whole_first[1] and not all(_is_built(old) for old, _ in shared):
        found.add("model", f"ignore_merges: {whole_first[0]}", f"ignore_merges: {whole_first[1]}")


def _is_built(token: Token) -> bool:
    merges = token.vocabulary.merges
    is_byte_piece = token.id in token.vocabulary.byte_pieces
    return is_byte_piece or (merges is not None and merges.builds(token.id, token.data))


def _looks_up_whole(vocabulary: Vocabulary) -> bool:
    """Whether a pre-token that is a token skips merging."""
    if isinstance(vocabulary.rules, PipelineRules):
        return bool(vocabulary.rules.settings["model"].get("ignore_merges"))
    return isinstance(vocabulary.rules, TiktokenRules)


def _spell(token: Token, merge: Merge | None) -> str | None:
    if merge is None:
        return None
    if token.masked:  # its parents would spell it out
        return MASK
    return f"{token.vocabulary[merge.left].display} + {token.vocabulary[merge.right].display}"


def _out_of_order(values: Sequence[float]) -> Iterator[int]:
    """Yield the places of the fewest values without which the rest never fall.

    For [1, 5, 2, 3] that is place 1. So one moved merge is one change, not one for each it passes.
    """
    rising = set(longest_rising(values, strictly=False))
    yield from (place for place in range(len(values)) if place not in rising)
