"""Ids that hold another token, and special or added tokens that differ."""

import re
from collections.abc import Iterator

from inspector.analysis.compare.comparison import Comparison, label
from inspector.core.placeholders import placeholder_ids
from inspector.core.rules import ADDED_TOKEN_FLAGS, PipelineRules
from inspector.core.vocabulary import Token, Vocabulary
from inspector.core.wording import count, some

TokenPair = tuple[Token | None, Token | None]

_GGUF_PADDING = re.compile(rb"\[PAD\d+\]")


def compare_tokens(a: Vocabulary, b: Vocabulary, found: Comparison) -> None:
    """Add a change for each token that moved, came, went or became another kind."""
    in_a, in_b = _tokens(a), _tokens(b)
    same = {i for i in in_a.keys() & in_b.keys() if _is_same(in_a[i], in_b[i])}
    renamed = set()
    if (a.format == "tiktoken") != (b.format == "tiktoken"):  # that file names no special token
        renamed = (in_a.keys() & in_b.keys() & a.reserved.keys() & b.reserved.keys()) - same
    gone = {i: token for i, token in in_a.items() if i not in same and i not in renamed}
    new = {i: token for i, token in in_b.items() if i not in same and i not in renamed}
    unused, unstated = placeholder_ids(b), [label(a[token_id]) for token_id in sorted(renamed)]
    for old_token, new_token in _pair_up(gone, new):
        if old_token and not new_token and _is_unstated(old_token, b):
            unstated.append(label(old_token))
        elif new_token and not old_token and _is_unstated(new_token, a):
            unstated.append(label(new_token))
        else:
            before, after = (label(token) if token else None for token in (old_token, new_token))
            found.add(_what(old_token, new_token, unused), before, after, (old_token, new_token))
    if unstated:
        found.notes.append(
            f"Not counted: {count(len(unstated), 'special or added token')} that one of the "
            f"formats does not state: {some(unstated, 3)}."
        )
    reserved = sorted(same & {*a.reserved, *b.reserved})
    _compare_kinds([(a[token_id], b[token_id]) for token_id in reserved], found)


def _tokens(vocabulary: Vocabulary) -> dict[int, Token]:
    unused = placeholder_ids(vocabulary)
    return {token.id: token for token in vocabulary if token.id not in unused}


def _is_same(a: Token, b: Token) -> bool:
    if a.identity == b.identity:
        return True
    # Formats disagree on whether `▁` in a special or added token stands for a space.
    reserved = a.id in a.vocabulary.reserved or b.id in b.vocabulary.reserved
    return reserved and len({token.data.replace("▁".encode(), b" ") for token in (a, b)}) == 1


def _pair_up(gone: dict[int, Token], new: dict[int, Token]) -> Iterator[TokenPair]:
    """Pair each token with itself at another id, or else with the token that took its id."""
    by_identity = {token.identity: token for token in reversed(new.values())}
    for token in list(gone.values()):
        if moved := by_identity.pop(token.identity, None):
            yield gone.pop(token.id), new.pop(moved.id)
    for token_id in sorted({*gone, *new}):
        yield gone.get(token_id), new.get(token_id)


def _what(old: Token | None, new: Token | None, unused: frozenset[int]) -> str:
    if old and new and old.identity == new.identity:
        return "moved id"
    kinds = {token.kind for token in (old, new) if token}
    for kind in ("special", "added"):
        if kind in kinds:
            return f"{kind} token"
    if old is None:
        return "new token"
    if new is None:
        return "pruned token" if old.id in unused else "removed token"
    return "replaced token"


def _is_unstated(token: Token, other: Vocabulary) -> bool:
    """Whether a special or added token is missing only because the other file can't state it."""
    if token.id not in token.vocabulary.reserved:
        return False
    own_format = token.vocabulary.format
    if own_format == other.format:
        return own_format == "tiktoken" and other.reserved.keys() <= placeholder_ids(other)
    if own_format == "gguf" and _GGUF_PADDING.fullmatch(token.data):
        return True
    has_list = any(file.name == "added_tokens.json" for file in other.source.files)
    return other.format not in ("tokenizer.json", "gguf") and not has_list


def _compare_kinds(pairs: list[tuple[Token, Token]], found: Comparison) -> None:
    """Compare the tokens that are the same, and special or added on at least one side."""
    if not pairs:
        return
    a, b = (token.vocabulary for token in pairs[0])
    options_a, options_b = _options(a), _options(b)
    marked_otherwise = []
    for old, new in pairs:
        before, after = str(old.kind), str(new.kind)
        if old.id in options_a and old.id in options_b:
            before = ", ".join([before, *options_a[old.id]])
            after = ", ".join([after, *options_b[old.id]])
        if before == after:
            continue
        kinds = {old.kind, new.kind}
        if a.format != b.format and "special" in kinds:
            marked_otherwise.append(label(old))
            continue
        what = "special token" if "special" in kinds else "added token"
        found.add(what, f"{label(old)} ({before})", f"{label(new)} ({after})", (old, new))
    if marked_otherwise:
        found.notes.append(
            f"Not counted: {count(len(marked_otherwise), 'token')} that only one format marks as "
            f"special: {some(marked_otherwise, 3)}."
        )


def _options(vocabulary: Vocabulary) -> dict[int, list[str]]:
    """Return the options that say how each added token of a tokenizer.json is matched."""
    if vocabulary.format != "tokenizer.json" or not isinstance(vocabulary.rules, PipelineRules):
        return {}
    settings = vocabulary.rules.settings
    # `normalized` makes no difference where there is no normalizer.
    names = [n for n in ADDED_TOKEN_FLAGS if n != "normalized" or settings.get("normalizer")]
    added = settings.get("added_tokens") or ()
    return {token["id"]: [name for name in names if token.get(name)] for token in added}
