"""Making a model's folder from the original, with every copy of the vocabulary rewritten."""

import posixpath
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from inspector.core.errors import InspectorError
from inspector.core.merges import ListedMerges
from inspector.core.placeholders import pruned_ids
from inspector.core.progress import Progress, Task
from inspector.core.rules import SentencePieceRules
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import some
from inspector.encoding.encoders import encoder_for
from inspector.loaders.detect import load_file
from inspector.loaders.file import File
from inspector.loaders.model import config
from inspector.sources.model_files import LocalFiles
from inspector.sources.safetensors import Checkpoint
from inspector.writers import plain_lists, pruned_record, sentencepiece, tokenizer_json
from inspector.writers.draft import InexactError
from inspector.writers.edit import Edit
from inspector.writers.formats import WRITERS
from inspector.writers.marks import with_marks_joined
from inspector.writers.original import Original
from inspector.writers.settings import SettingsFiles
from inspector.writers.weights import BLOCK, Weights, check_unquantized

_TOKENIZER_JSON = "tokenizer.json"
_COPYING = Task("Writing the weights", in_bytes=True, announce=True)


@dataclass(frozen=True)
class Copy:
    """One of a folder's copies of the vocabulary."""

    file: str
    old: Vocabulary
    edit: Edit


@dataclass
class FolderDraft:
    """A new folder that has not been checked or saved yet."""

    original: Original
    edit: Edit
    weights: Weights | None
    """The weights, if they need new rows."""
    copies: list[Copy] = field(default_factory=list)
    contents: dict[str, bytes] = field(default_factory=dict)
    """The files that differ from the original's, apart from the weights."""
    left_out: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def write_small_files(self, target: Path) -> None:
        for file in self.original.others:
            if file in self.contents or file in self.left_out:
                continue
            (target / posixpath.dirname(file)).mkdir(parents=True, exist_ok=True)
            _copy(self.original.folder / file, target / file, lambda size: None)
        for file, content in self.contents.items():
            (target / file).write_bytes(content)

    def write_weights(self, target: Path, progress: Progress) -> None:
        folder = self.original.folder
        files = [f for f in self.original.weights if f not in (*self.left_out, *self.contents)]
        paths = filter(Path.is_file, (folder / file for file in files))  # `_copy` names the others
        done, total = 0, sum(path.stat().st_size for path in paths)

        def advance(size: int) -> None:
            nonlocal done
            done += size
            progress(_COPYING, done, total)

        for file in files:
            if self.weights and file in self.weights.changed_shards:
                with (target / file).open("xb") as out:
                    self.weights.write_shard(file, out, self.edit.new, advance)
            else:
                _copy(folder / file, target / file, advance)


def weights_to_extend(original: Original, vocabulary: Vocabulary) -> Weights | None:
    """Return None for a folder with no weights. Refuse weights that can't be given new rows."""
    check_unquantized(config.read(original.folder), vocabulary.name)
    return Weights(original.folder, vocabulary) if original.weights else None


def draft_folder(
    original: Original, vocabulary: Vocabulary, edit: Edit, progress: Progress
) -> FolderDraft:
    weights = weights_to_extend(original, vocabulary) if edit.new else None
    draft = FolderDraft(original, edit, weights, left_out=list(original.left_out))
    # A link that leads nowhere, or a pipe.
    draft.left_out += [file for file in original.others if not (original.folder / file).is_file()]
    if missing := _missing_shards(original):
        draft.notes.append(
            f"{vocabulary.name} lacks {some(missing)}, which its index lists, so the new folder "
            "won't load either. Download the missing weights, and copy them to it as they are."
        )
    for file in original.copies:
        if file not in draft.contents and not _rewrite(draft, file, vocabulary, progress):
            draft.left_out.append(file)
    if _TOKENIZER_JSON not in draft.contents:
        _add_tokenizer_json(draft, vocabulary, progress)
    draft.left_out = [file for file in draft.left_out if file not in draft.contents]
    if edit.pruned:
        now = [(token_id, vocabulary[token_id].data) for token_id in sorted(edit.pruned)]
        record = [*pruned_record.read(original.folder), *now]
        draft.contents[pruned_record.NAME] = pruned_record.dump(record)
    _edit_settings(draft, vocabulary)
    return draft


def _missing_shards(original: Original) -> list[str]:
    with suppress(InspectorError, OSError):  # weights that can't be read are copied all the same
        return Checkpoint(LocalFiles(original.folder), None).missing_shards
    return []


def _rewrite(draft: FolderDraft, file: str, vocabulary: Vocabulary, progress: Progress) -> bool:
    """Add a copy to the draft, unless it is of another vocabulary or can't hold the edit."""
    path = draft.original.folder / file
    try:
        old = vocabulary if vocabulary.source.files[:1] == (path,) else load_file(path)
    except (InspectorError, OSError):
        return False
    edit = _edit_of(old, vocabulary, draft.edit)
    if edit is None or file.endswith(".gz"):
        return False
    if edit.new_pattern:
        if old.format != "tokenizer.json":
            return False
        old = with_marks_joined(old) or old
    try:
        contents = _contents(old, path, edit, progress)
    except InexactError:
        return False
    if contents:
        draft.contents |= contents
        draft.copies.append(Copy(file, old, edit))
    return bool(contents)


def _edit_of(copy: Vocabulary, vocabulary: Vocabulary, edit: Edit) -> Edit | None:
    """Return the edit in the copy's own ids, or None if the copy is of another vocabulary."""
    data = dict(zip(copy.ids, copy.data, strict=True))
    needed = vocabulary.ordinary_indexes if edit.new else map(vocabulary.index_of, edit.pruned)
    if all(data.get(vocabulary.ids[index]) == vocabulary.data[index] for index in needed):
        if any(token.id in copy and token.id not in vocabulary for token in edit.new):
            return None
        # An earlier prune may have been of one file alone.
        missed = {i for i in pruned_ids(vocabulary) - pruned_ids(copy) if i in copy}
        return replace(edit, pruned=edit.pruned | missed)
    # XLM-R's .model has the same tokens, each one id lower.
    id_of = {copy.identities[index]: copy.ids[index] for index in copy.ordinary_indexes}
    if edit.new or id_of.keys() != {vocabulary.identities[i] for i in vocabulary.ordinary_indexes}:
        return None
    return Edit(pruned={id_of[vocabulary[token_id].identity] for token_id in edit.pruned})


def _contents(old: Vocabulary, path: Path, edit: Edit, progress: Progress) -> dict[str, bytes]:
    """Return the new files of one copy, or none if Inspector does not write its format."""
    if old.format == "vocab.json" and isinstance(old.merges, ListedMerges):
        names = (file.name for file in old.source.files)
        return dict(zip(names, plain_lists.vocab_and_merges(old, edit), strict=False))
    if old.format == "vocab.txt":
        return {path.name: plain_lists.vocab_txt(old, edit)}
    if old.format in ("tokenizer.json", "tiktoken"):
        return {path.name: WRITERS[old.format](old, edit, progress).content}
    if old.format == "sentencepiece" and old.source.files[0] == path:
        assert isinstance(old.rules, SentencePieceRules)
        if not old.rules.by_text:
            as_stored = replace(old, rules=SentencePieceRules(File(path).read()))
            return {path.name: sentencepiece.edited(as_stored, edit)}
    return {}


def _add_tokenizer_json(draft: FolderDraft, vocabulary: Vocabulary, progress: Progress) -> None:
    """Add a tokenizer.json if the folder would have no vocabulary, or a freed id is reused.

    Without that file, transformers may merge the pieces of a .model in the order of their ids.
    """
    if draft.copies and pruned_ids(vocabulary).isdisjoint(draft.edit.new_ids):
        return
    if {copy.old.format for copy in draft.copies} - {"sentencepiece"}:
        return
    try:
        written = tokenizer_json.write(vocabulary, draft.edit, progress)
    except InexactError:
        if not draft.copies:
            raise
        draft.notes.append(
            "No exact tokenizer.json can be made of this model, and without one transformers may "
            "merge the tokens in freed slots too early. Load it with sentencepiece."
        )
        return
    draft.contents[_TOKENIZER_JSON] = written.content
    draft.copies.append(Copy(_TOKENIZER_JSON, vocabulary, draft.edit))
    draft.notes += written.notes


def _edit_settings(draft: FolderDraft, vocabulary: Vocabulary) -> None:
    original, edit, weights = draft.original, draft.edit, draft.weights
    settings = SettingsFiles(original.folder)
    settings.suppress(pruned_ids(vocabulary) | edit.pruned, refilled=edit.new_ids)
    if edit.new_pattern:
        settings.use_tokenizer_json(vocabulary)
    is_second = draft.copies[1:] and _TOKENIZER_JSON in draft.contents.keys() - original.copies
    if is_second and encoder_for(vocabulary).normalize("a") == " a":
        settings.keep_reading_the_model_file()
    if weights:
        settings.follow_rows(weights.rows, weights.rows_with(edit.new))
        settings.raise_vocab_size(weights.rows_with(edit.new))
        draft.left_out += set(original.weights) - weights.shards - {weights.index}
        draft.left_out += {"params.json"}.intersection(original.others)  # of those other weights
        if weights.index:
            index = config.read_object(original.folder / weights.index)
            settings.changed[weights.index] = weights.edited_index(index, edit.new)
    elif edit.new:
        settings.raise_vocab_size(max(edit.new_ids) + 1)
        draft.notes.append(f"{vocabulary.name} has no weights, so no embedding rows were written.")
    is_whisper = config.read_leniently(original.folder).setting("model_type") == "whisper"
    if is_whisper and edit.new_ids - pruned_ids(vocabulary):
        draft.notes.append(
            "Whisper takes every id past its special tokens for a timestamp, so it can't use the "
            "new ids. Prune it first, and add only as many tokens as that frees."
        )
    for file, values in settings.changed.items():
        draft.contents[file] = tokenizer_json.dump_json(values, "  ") + b"\n"


def _copy(source: Path, target: Path, advance: Callable[[int], None]) -> None:
    """Copy the content, and never a link, through which a later edit would reach the original."""
    try:
        stream = source.open("rb")
    except OSError as error:
        raise InspectorError(f"Can't read {source}: {error.strerror}. Check the file.") from error
    with stream, target.open("xb") as out:
        while block := stream.read(BLOCK):
            out.write(block)
            advance(len(block))
