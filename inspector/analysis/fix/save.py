"""Saving a changed vocabulary, after loading it again and checking it against the original."""

import json
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from inspector.core.display import display_text
from inspector.core.errors import InspectorError
from inspector.core.files import cannot_write
from inspector.core.outputs import check_output, writing_output
from inspector.core.placeholders import placeholder_ids
from inspector.core.progress import Progress, tracked
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import clipped, some
from inspector.encoding import probes
from inspector.encoding.encoders import encoder_for
from inspector.encoding.library import calling
from inspector.loaders.detect import load_file
from inspector.writers import tiktoken
from inspector.writers.draft import Draft
from inspector.writers.formats import WRITERS, format_for


class Saved(NamedTuple):
    vocabulary: Vocabulary
    """The new file, as it loads."""
    draft: Draft


class CheckError(InspectorError):
    def __init__(self, path: str, fault: str) -> None:
        super().__init__(
            f"{path} was not written, because it failed its check: {fault}. "
            "Try another format, or the tokenizer.json that was published with the model."
        )


def check_destination(vocabulary: Vocabulary, path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a file that can't or must not be written, before any slow work."""
    check_output(path, [*vocabulary.source.files, *inputs])
    format_for(path, vocabulary)


def save(
    vocabulary: Vocabulary,
    path: Path,
    pruned: Set[int],
    texts: Iterable[str],
    inputs: Iterable[Path],
    progress: Progress,
) -> Saved:
    """Write the vocabulary without the pruned tokens, in the format that the name asks for.

    Nothing is written unless every other token keeps its id, and `texts` keep theirs.
    """
    file_format = format_for(path, vocabulary)
    draft = WRITERS[file_format](vocabulary, pruned, progress)
    new = _load(draft, path)
    _check_tokens(vocabulary, new, pruned)
    if file_format != vocabulary.format:
        texts = [*texts, *probes.token_texts(vocabulary, vocabulary.ordinary_indexes)]
        if file_format == "tokenizer.json":
            _check_added_tokens(new, draft)
            texts += [str(vocabulary[i].text) + " a" for i in _added_ids(vocabulary)]
    texts = [*probes.HARD_TEXTS, *probes.sentences(), *texts]
    _check_ids(vocabulary, _as_used(new, vocabulary), pruned, texts, progress)
    with writing_output(path, [*vocabulary.source.files, *inputs]) as stream:
        stream.write(draft.content)
    companions = [file.name for file in vocabulary.source.files[1:]]
    if companions and file_format == vocabulary.format:
        note = (
            f"The original was read with {some(companions)}. The new file needs the same beside it."
        )
        draft = draft._replace(notes=(*draft.notes, note))
    return Saved(new, draft)


def _load(draft: Draft, path: Path) -> Vocabulary:
    """Load the draft from a folder of its own, where no config file can change its meaning."""
    try:
        with TemporaryDirectory(prefix="inspector-") as folder:
            copy = Path(folder, "draft")
            copy.write_bytes(draft.content)
            new = load_file(copy)
    except OSError as error:
        raise cannot_write(path, error) from error
    return replace(new, name=str(path)).with_source(files=(path,))


def _check_tokens(old: Vocabulary, new: Vocabulary, pruned: Set[int]) -> None:
    before, after = (dict(zip(v.ids, v.data, strict=True)) for v in (old, new))
    for index in old.ordinary_indexes:
        token_id = old.ids[index]
        if token_id not in pruned and after.get(token_id) != before[token_id]:
            raise CheckError(new.name, f"id {token_id} holds another token")
    if missed := pruned - placeholder_ids(new):
        raise CheckError(new.name, f"id {min(missed)} holds no placeholder")


def _check_added_tokens(new: Vocabulary, draft: Draft) -> None:
    """Open the very file in tokenizers, which renumbers added tokens without a word."""
    from inspector.encoding.tokenizers_library import Tokenizer

    spec = json.loads(draft.content)
    with calling("tokenizers", new):
        tokenizer = Tokenizer(spec, new.name)
    for token in spec["added_tokens"]:
        if tokenizer.token_to_id(token["content"]) != token["id"]:
            raise CheckError(new.name, f"tokenizers gives token {token['id']} another id")


def _added_ids(vocabulary: Vocabulary) -> list[int]:
    return [token_id for token_id, kind in vocabulary.reserved.items() if kind == "added"]


def _as_used(new: Vocabulary, old: Vocabulary) -> Vocabulary:
    """Add what the file can't hold, and so gets from its user or from the files beside it."""
    if new.format == "tiktoken":
        new = replace(new, rules=tiktoken.rules_for(old))
    elif new.format == old.format == "tokenizer.json":
        new = replace(new, rules=old.rules)
    # As special tokens, the placeholders would be hidden from the library, and so from the check.
    unused = placeholder_ids(new)
    return replace(new, reserved={i: kind for i, kind in new.reserved.items() if i not in unused})


def _check_ids(
    old: Vocabulary, new: Vocabulary, pruned: Set[int], texts: Sequence[str], progress: Progress
) -> None:
    """No text may give a placeholder, and a text without a pruned token must keep its ids."""
    before, after = encoder_for(old), encoder_for(new)
    unused = placeholder_ids(new)
    names = [new[token_id].text or "" for token_id in sorted(unused)[:1]]
    # The user passes on the added tokens that the format can't hold, so those texts may differ.
    may_differ = {*pruned, *(i for i in _added_ids(old) if i not in new.reserved)}
    if old.model == "WordPiece" and before.unknown is not None:
        may_differ.add(before.unknown)  # a pruned token may have led a word into a dead end
    for text in tracked([*texts, *names], "Checking the new file", progress, every=64):
        expected, found = before.encode(text), after.encode(text)
        if not unused.isdisjoint(found):
            fault = f"a text still gives id {min(unused.intersection(found))}"
            raise CheckError(new.name, fault)
        if found != expected and may_differ.isdisjoint(expected):
            shown = display_text(clipped(text, 30))
            raise CheckError(new.name, f"the text {shown} gets other ids")
