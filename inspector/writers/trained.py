"""Saving the merges that `train` learned as a vocabulary."""

from collections.abc import Sequence
from pathlib import Path

from inspector.core.errors import InspectorError
from inspector.core.outputs import writing_output
from inspector.core.progress import silent
from inspector.core.rules import pipeline, split_steps
from inspector.core.spelling import Spelling, to_table
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.learn import Learned, Pair
from inspector.encoding.training import PATTERN, Corpus
from inspector.loaders import build, tiktoken
from inspector.writers import tokenizer_json
from inspector.writers.edit import NO_EDIT


def check_format(path: Path, corpus: Corpus) -> None:
    """Refuse a wrong name before training, so that no long run is lost to it."""
    if path.suffix not in (".json", ".tiktoken"):
        raise InspectorError(f"Can't tell a format from {path}. End it in .json or .tiktoken.")
    if path.suffix == ".tiktoken" and any(len(s) > 1 for word in corpus.words for s in word):
        raise InspectorError(
            "A .tiktoken file starts from bytes, and these words have longer characters. "
            "Save as .json."
        )
    if path.suffix == ".json" and not (corpus.byte_level or any(corpus.words)):
        raise InspectorError("There are no words to make a vocabulary of. Give at least one.")


def save(path: Path, corpus: Corpus, learned: Sequence[Learned]) -> None:
    pairs = [merge.pair for merge in learned]
    base = [bytes([byte]) for byte in range(256)]
    if not corpus.byte_level and path.suffix == ".json":
        base = sorted({symbol for word in corpus.words for symbol in word})
    tokens = list(dict.fromkeys([*base, *(left + right for left, right in pairs)]))
    if path.suffix == ".tiktoken":
        content = tiktoken.dump(enumerate(tokens))
    else:
        vocabulary = _vocabulary(tokens, pairs, byte_level=corpus.byte_level)
        content = tokenizer_json.write(vocabulary, NO_EDIT, silent).content
    with writing_output(path) as stream:
        stream.write(content)


def _vocabulary(tokens: list[bytes], pairs: list[Pair], *, byte_level: bool) -> Vocabulary:
    spell, spelling = to_table if byte_level else bytes.decode, Spelling(byte_table=byte_level)
    entries = list(map(spell, tokens))
    id_of = {entry: token_id for token_id, entry in enumerate(entries)}
    merges = build.list_merges(((spell(a), spell(b)) for a, b in pairs), id_of, spelling)
    cut = split_steps(PATTERN) if byte_level else {"type": "WhitespaceSplit"}
    rules = pipeline({"type": "BPE", "byte_level": byte_level}, pre_tokenizer=cut)
    return build.from_entries("trained", "BPE", entries, spelling, rules, {}, merges=merges)
