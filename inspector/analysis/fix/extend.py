"""New tokens for a language, learned from its text, with every other id unchanged."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count as count_from
from itertools import islice
from typing import Literal

from inspector.analysis.fix import save, savings
from inspector.analysis.fix.continue_bpe import Candidate, EncodedWords, candidates
from inspector.analysis.fix.gguf_converter import converter_warnings
from inspector.analysis.fix.guard import Guard, scripts_of_sample
from inspector.analysis.fix.sample import Sample
from inspector.analysis.result import Column, Result, rows_of
from inspector.analysis.steps import step
from inspector.core import placeholders
from inspector.core.errors import InspectorError
from inspector.core.files import AnyPath
from inspector.core.progress import Progress, Task, silent
from inspector.core.scripts import parse_script
from inspector.core.vocabulary import TokenRow, Vocabulary
from inspector.core.wording import count, listed
from inspector.corpus import reader
from inspector.corpus.files import CorpusPath, files_of, find_sources, local_paths
from inspector.loaders.model.read import settings_of
from inspector.sources.network import Network
from inspector.writers import pruned_record
from inspector.writers.edit import AddedToken, Edit, NewToken
from inspector.writers.folder import weights_to_extend
from inspector.writers.marks import with_marks_joined
from inspector.writers.weights import check_unquantized

MOST_TOKENS = 200_000
CAVEAT = (
    "The model has never seen the new tokens. It reads and writes their text worse than before "
    "until it is fine-tuned on such text."
)
_COLUMNS = (
    Column("id", "number"),
    Column("slot"),
    Column("count", "count"),
    Column("id", "token", "token"),
)
_LEARNING = Task("Learning tokens", announce=True)


class ExtendRow(TokenRow):
    count: int
    slot: Literal["freed", "new"]


@dataclass(frozen=True)
class Text:
    """The corpus to learn from."""

    sources: Sequence[CorpusPath]
    field: str | None = None
    encoding: str | None = None
    keep_line_ends: bool = False


def extend(
    vocabulary: Vocabulary,
    paths: AnyPath | Iterable[AnyPath],
    *,
    tokens: int,
    save_as: AnyPath,
    join_marks: bool = False,
    script: str | None = None,
    field: str | None = None,
    encoding: str | None = None,
    offline: bool = False,
) -> list[ExtendRow]:
    """Learn up to `tokens` new tokens from files of text, and return a row for each.

    `save_as` is a file, or a new folder for the whole model, whose embeddings get their new rows.
    The new tokens are of `script`, by default the text's main ones. `join_marks` lets the pattern
    keep combining marks with their letters.
    """
    text = Text(find_sources(paths, field=field, encoding=encoding), field, encoding)
    check_extendable(vocabulary, save_as)
    to = save.destination(vocabulary, save_as, local_paths(text.sources), Network(offline))
    return rows_of(run(vocabulary, text, tokens, to, join_marks=join_marks, script=script))


def check_extendable(vocabulary: Vocabulary, save_as: AnyPath) -> None:
    """Refuse what can't be extended, before any weights are fetched. `run` relies on this."""
    name, spelling = vocabulary.name, vocabulary.spelling
    if vocabulary.model != "BPE" or vocabulary.merges is None:
        kind = "has no merges" if vocabulary.model == "BPE" else f"is {vocabulary.model}"
        raise InspectorError(f"{name} {kind}, and only BPE can be extended. Give a BPE model.")
    if mark := spelling.prefix or spelling.suffix or spelling.joiner:
        raise InspectorError(
            f"{name} marks parts of words with {mark}, which extend can't do. "
            "Give a byte-level or a SentencePiece BPE."
        )
    if moved := vocabulary.source.moved_ids:
        raise InspectorError(
            f"{moved[0].file} gives an added token the id {moved[0].stated}, and tokenizers gives "
            f"it {moved[0].real}. Fix that first: `inspector check -v {name}` says how."
        )
    if save.names_a_folder(save_as):
        check_unquantized(settings_of(vocabulary).config, name)


def run(
    vocabulary: Vocabulary,
    text: Text,
    tokens: int,
    to: save.Destination,
    *,
    join_marks: bool = False,
    script: str | None = None,
    progress: Progress = silent,
) -> Result[ExtendRow]:
    """Learn the tokens, save the result, and measure it on the text that was held back."""
    if not 1 <= tokens <= MOST_TOKENS:
        raise InspectorError(f"Can't add {tokens:,} tokens. Ask for 1 to {MOST_TOKENS:,}.")
    scripts: Sequence[str] = parse_script(script) if script else ()
    if to.original:
        weights_to_extend(to.original, vocabulary)  # to be refused now, not after the learning
    joined = with_marks_joined(vocabulary) if join_marks else None
    base, record = joined or vocabulary, _pruned_before(vocabulary, to)

    sample = _read(text, tokens, progress)
    forbidden = [data for _, data in record]
    learned, scripts = _learn(base, sample, tokens, scripts, forbidden, progress)
    if not learned:
        raise _nothing_learned(scripts, may_join=not join_marks)

    ids = _ids_for(vocabulary, len(learned), to)
    new = [NewToken(i, c.data, c.parents, c.pieces) for i, c in zip(ids, learned, strict=False)]
    edit = Edit(new=new, added=_added_tokens(vocabulary), new_pattern=joined is not None)
    saved = save.save(base, to, edit, sample.held_back[:64], progress)

    shown = _masked_like(saved.loaded, vocabulary, new)
    rows: list[ExtendRow] = [
        {
            **shown[token.id].row(),
            "count": candidate.occurrences,
            "slot": "freed" if token.id in vocabulary else "new",
        }
        for token, candidate in zip(new, learned, strict=True)
    ]
    freed = sum(row["slot"] == "freed" for row in rows)
    slots = f", {freed:,} of them in freed slots" if freed else ""
    added = f"Added {count(len(rows), 'token')} for {listed(scripts)}{slots}, and saved {to}."
    report = savings.Savings(vocabulary, saved.used, sample.held_back)
    notes = [*report.notes(), CAVEAT]
    if sample.unit > 1:
        notes.insert(0, "The text's rare words were sampled, so the counts are estimates.")
    if len(rows) < tokens:
        notes.insert(0, f"Stopped after {count(len(rows), 'token')}: no other pair occurs twice.")
    warnings = [
        *vocabulary.doubts,
        *reader.notices(files_of(text.sources), text.field),
        *saved.notes,
        *_slot_warnings(vocabulary, to, edit, recorded={token_id for token_id, _ in record}),
        *_pattern_warnings(
            vocabulary, saved.used, edit, join_marks=join_marks, in_folder=bool(to.original)
        ),
    ]
    summary = f"{added} {report.sentence()}"
    return Result(
        vocabularies=[shown],
        row_type=ExtendRow,
        rows=rows,
        rows_are="tokens",
        columns=_COLUMNS,
        summary=summary,
        asides=[summary],
        notes=notes,
        next_step=step("check the result", "check", "-v", str(to)),
        warnings=warnings,
        about={**report.fields(), "scripts": list(scripts), **saved.pass_on},
        noun="tokens",
    )


def _read(text: Text, tokens: int, progress: Progress) -> Sample:
    """Read the text into a sample, which is larger if more tokens are wanted.

    Learning takes about 150 times the sample's size in memory.
    """
    sample, files = Sample(room=min(max(400 * tokens, 2 << 20), 16 << 20)), files_of(text.sources)
    size = None if any(f.compression for f in files) else sum(f.size or 0 for f in files) or None
    texts = reader.texts(files, text.field, text.encoding, keep_line_ends=text.keep_line_ends)
    sample.read(texts, size, progress)
    return sample


def _learn(
    vocabulary: Vocabulary,
    sample: Sample,
    tokens: int,
    scripts: Sequence[str],
    forbidden: Iterable[bytes],
    progress: Progress,
) -> tuple[list[Candidate], Sequence[str]]:
    """Return the new tokens and their scripts, which are the text's main ones if none is given."""
    words = EncodedWords(vocabulary, sample.words, progress)
    scripts = scripts or scripts_of_sample(words.counts)
    guard, learned = Guard(vocabulary, scripts, forbidden), []
    for found in islice(candidates(words, guard, least=sample.unit + 1), tokens):
        learned.append(found)
        progress(_LEARNING, len(learned), tokens)
    return learned, scripts


def _pruned_before(vocabulary: Vocabulary, to: save.Destination) -> list[tuple[int, bytes]]:
    folders = [to.original.folder] if to.original else [f.parent for f in vocabulary.source.files]
    return pruned_record.read(folders[0]) if folders else []


def _nothing_learned(scripts: Sequence[str], *, may_join: bool) -> InspectorError:
    if not scripts:
        return InspectorError("The text has no letters to learn from. Check the files and --field.")
    return InspectorError(
        f"Nothing was saved, because no new {listed(scripts, 'or')} token would occur twice in the "
        f"text. Give more text{', or try --join-marks' if may_join else ''}."
    )


def _ids_for(vocabulary: Vocabulary, number: int, to: save.Destination) -> Iterator[int]:
    """Yield freed ids, and then those past the end. In a .tiktoken file the id is the rank.

    The slots with the last names are taken, since a file's placeholders are numbered from 1.
    """
    if to.format != "tiktoken":
        yield from sorted(placeholders.pruned_in_order(vocabulary)[-number:])
    yield from count_from(vocabulary.ids[-1] + 1)


def _added_tokens(vocabulary: Vocabulary) -> list[AddedToken]:
    ids = placeholders.special_and_added_ids(vocabulary)
    entries = vocabulary.entries
    return [
        AddedToken(
            token.id,
            entries[vocabulary.index_of(token.id)] if entries else str(token.text),
            token.kind == "special",
        )
        for token in map(vocabulary.__getitem__, ids)
    ]


def _masked_like(new: Vocabulary, old: Vocabulary, tokens: Sequence[NewToken]) -> Vocabulary:
    if old.mask is None:
        return new
    explicit = (token.id for token in tokens if list(old.mask.spelled_by([token.data])))
    return new.masking(old.masked.union(explicit), old.mask)


def _slot_warnings(
    vocabulary: Vocabulary, to: save.Destination, edit: Edit, recorded: set[int]
) -> list[str]:
    warnings, freed = [], placeholders.pruned_ids(vocabulary)
    if forgotten := freed - recorded:
        warnings.append(
            f"No {pruned_record.NAME} lists {count(len(forgotten), 'pruned token')} of "
            f"{vocabulary.name}, so the text may have taught those tokens again. Look at the new "
            "ones with `inspector suspicious`."
        )
    if freed & edit.new_ids:
        warnings.append(
            "An earlier ban list of the pruned ids would now stop new tokens. Make it again."
        )
    if freed and to.format == "tiktoken":
        warnings.append(
            f"A .tiktoken file can't use its {count(len(freed), 'freed slot')}, because an id is "
            "also a rank there. Save as .json to fill them."
        )
    if vocabulary.format == "tiktoken" and not _added_tokens(vocabulary):
        warnings.append(
            f"No special tokens of {vocabulary.name} are known. If its model has some from id "
            f"{vocabulary.ids[-1] + 1} on, the new tokens have taken their ids: list them in a "
            "tokenizer_config.json beside it, and extend it again."
        )
    elif to.format == "tiktoken":
        warnings.append(
            "Give the special tokens their old ids. A loader that numbers them from the end of "
            "the file, as Llama's does, would move them."
        )
    return warnings


def _pattern_warnings(
    old: Vocabulary, new: Vocabulary, edit: Edit, *, join_marks: bool, in_folder: bool
) -> list[str]:
    if edit.new_pattern:
        warning = "llama.cpp can't hold the new pattern, since a GGUF only names a known one."
        if forced := new.source.class_rules:
            warning += (
                f" AutoTokenizer of transformers 5 ignores it too, since it gives this kind of "
                f"model {forced.tokenizer_class}: load it with PreTrainedTokenizerFast."
            )
        elif not in_folder:
            warning += " Transformers heeds it only with the class PreTrainedTokenizerFast."
        return [warning]
    needless = [f"--join-marks changed nothing: {old.name} cuts no letter from its marks."]
    return [*(needless if join_marks else []), *converter_warnings(old, new)]
