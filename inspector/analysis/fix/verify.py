"""The check before saving: a new file is loaded again, and compared with the original."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace

from inspector.core.display import display_text
from inspector.core.errors import InspectorError
from inspector.core.placeholders import placeholder_ids
from inspector.core.progress import Progress, tracked
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import clipped
from inspector.encoding import probes
from inspector.encoding.encoders import encoder_for
from inspector.encoding.library import calling
from inspector.writers import tiktoken
from inspector.writers.edit import Edit


class CheckError(InspectorError):
    def __init__(self, path: str, fault: str) -> None:
        super().__init__(
            f"{path} was not written, because it failed its check: {fault}. "
            "Try another format, or the tokenizer.json that was published with the model."
        )


def verify(
    old: Vocabulary,
    new: Vocabulary,
    content: bytes,
    edit: Edit,
    texts: Iterable[str],
    progress: Progress,
) -> Vocabulary:
    """Return `new` with the rules that it will be used with, or raise if the edit went wrong.

    Every other token must keep its id, and `texts` theirs. `content` is the new file.
    """
    _check_tokens(old, new, edit)
    is_converted = new.format != old.format
    if new.format == "tokenizer.json" and (is_converted or edit.new):
        _check_added_tokens(new, content)
    if is_converted:
        texts = [*texts, *probes.token_texts(old, old.ordinary_indexes)]
        if new.format == "tokenizer.json":
            texts += [str(old[i].text) + " a" for i in _added_ids(old)]
    used = _as_used(new, old, edit)
    _check_ids(old, used, edit, [*probes.HARD_TEXTS, *probes.sentences(), *texts], progress)
    return used


def _check_tokens(old: Vocabulary, new: Vocabulary, edit: Edit) -> None:
    expected = {old.ids[index]: old.data[index] for index in old.ordinary_indexes}
    expected |= {token.id: token.data for token in edit.new}
    found, pruned = dict(zip(new.ids, new.data, strict=True)), edit.emptied
    for token_id, data in expected.items():
        if token_id not in pruned and found.get(token_id) != data:
            raise CheckError(new.name, f"id {token_id} holds another token")
    if missed := pruned - placeholder_ids(new):
        raise CheckError(new.name, f"id {min(missed)} holds no placeholder")
    for token in edit.new:
        if token.id in new.reserved or not (new.merges and new.merges.builds(token.id, token.data)):
            raise CheckError(new.name, f"merging does not build the new token {token.id}")


def _check_added_tokens(new: Vocabulary, content: bytes) -> None:
    """Open the very file in tokenizers, which renumbers added tokens without a word."""
    from inspector.encoding.tokenizers_library import Tokenizer

    spec = json.loads(content)
    with calling("tokenizers", new):
        tokenizer = Tokenizer(spec, new.name)
    for token in spec.get("added_tokens") or ():
        if tokenizer.token_to_id(token["content"]) != token["id"]:
            raise CheckError(new.name, f"tokenizers gives token {token['id']} another id")


def _added_ids(vocabulary: Vocabulary) -> list[int]:
    return [token_id for token_id, kind in vocabulary.reserved.items() if kind == "added"]


def _as_used(new: Vocabulary, old: Vocabulary, edit: Edit) -> Vocabulary:
    """Add what the file can't hold, and so gets from its user or from the files beside it."""
    if new.format == "tiktoken":
        new = replace(new, rules=tiktoken.rules_for(old))
    elif new.format == old.format != "sentencepiece" and not edit.new_pattern:
        new = replace(new, rules=old.rules)
    # As special tokens, the placeholders would be hidden from the library, and so from the check.
    unused = placeholder_ids(new)
    return replace(new, reserved={i: kind for i, kind in new.reserved.items() if i not in unused})


def _check_ids(
    old: Vocabulary, new: Vocabulary, edit: Edit, texts: Sequence[str], progress: Progress
) -> None:
    """Raise if a text gives a placeholder, or gets other ids with no pruned or new token in it."""
    before, after = encoder_for(old), encoder_for(new)
    unused, new_ids = placeholder_ids(new), edit.new_ids
    names = [new[token_id].text or "" for token_id in sorted(unused)[:1]]
    # The user passes on the added tokens that the format can't hold, so those texts may differ.
    may_differ = {*edit.pruned, *(i for i in _added_ids(old) if i not in new.reserved)}
    if old.model == "WordPiece" and before.unknown is not None:
        may_differ.add(before.unknown)  # a pruned token may have led a word into a dead end
    for text in tracked([*texts, *names], "Checking the new file", progress, every=64):
        expected, found = before.encode(text), after.encode(text)
        if not unused.isdisjoint(found):
            fault = f"a text still gives id {min(unused.intersection(found))}"
            raise CheckError(new.name, fault)
        if found != expected and may_differ.isdisjoint(expected) and new_ids.isdisjoint(found):
            shown = display_text(clipped(text, 30))
            raise CheckError(new.name, f"the text {shown} gets other ids")
