"""Training a vocabulary: from a corpus to merges, and from merges to a file."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import regex

from inspector.core.errors import InspectorError, check_choice
from inspector.core.outputs import writing_output
from inspector.core.progress import Progress, Task, silent
from inspector.core.rules import BYTE_LEVEL, PATTERNS, Json, split_steps, then_byte_table
from inspector.core.spelling import to_table
from inspector.encoding.learn import Learned, Pair, Ties, Word
from inspector.encoding.learn_fast import learn_fast
from inspector.loaders import tiktoken

# A saved .tiktoken holds no pattern, so training uses the one that its reader will guess.
PATTERN = PATTERNS[tiktoken.GUESSED_PATTERN]


@dataclass(frozen=True)
class Corpus:
    words: dict[Word, int]
    byte_level: bool

    @property
    def symbols(self) -> int:
        return sum(len(word) * count for word, count in self.words.items())


def corpus_of_texts(texts: Iterable[Iterable[str]]) -> Corpus:
    """Each text comes in blocks, and is cut into pre-tokens, whose symbols are bytes."""
    counts: Counter[str] = Counter()
    cut = regex.compile(PATTERN).findall
    for blocks in texts:
        open_end: list[str] = []
        for block in blocks:
            words = cut("".join(open_end) + block)
            open_end = words[-3:]  # the next block may lengthen or rejoin these
            counts.update(words[:-3])
        counts.update(open_end)
    single = [bytes([byte]) for byte in range(256)]
    words_of_bytes = {tuple(map(single.__getitem__, w.encode())): n for w, n in counts.items()}
    return Corpus(words_of_bytes, byte_level=True)


def corpus_of_counts(counts: Mapping[str, int]) -> Corpus:
    return Corpus({tuple(map(str.encode, w)): n for w, n in counts.items() if n > 0}, False)


def parse_counts(text: str) -> dict[str, int]:
    """ "low:5,lower:2" gives {"low": 5, "lower": 2}."""
    counts: Counter[str] = Counter()
    for item in filter(None, map(str.strip, text.split(","))):
        if not (match := regex.fullmatch(r"([^\s\p{Cs}]+)\s*:\s*([1-9][0-9]{0,14})", item)):
            raise InspectorError(
                f"'{item}' is not a word and its count. Write them as low:5,lower:2."
            )
        counts[match[1]] += int(match[2])
    return counts


def learn(corpus: Corpus, merges: int, ties: Ties, progress: Progress = silent) -> list[Learned]:
    check_choice("tie rule", ties, ("smallest", "first"))
    learned = []
    for merge in islice(learn_fast(corpus.words, ties), max(merges, 0)):
        learned.append(merge)
        progress(Task("Learning merges", announce=True), len(learned), merges)
    return learned


def check_destination(path: Path, corpus: Corpus) -> None:
    """Said before training, so that no long run is lost to a wrong name."""
    if path.suffix not in (".json", ".tiktoken"):
        raise InspectorError(f"Can't tell a format from {path}. End it in .json or .tiktoken.")
    if not path.parent.is_dir():
        raise InspectorError(f"Can't write {path}: there is no such folder. Make it first.")
    if path.suffix == ".tiktoken" and any(len(s) > 1 for word in corpus.words for s in word):
        raise InspectorError(
            "A .tiktoken file starts from bytes, and these words have longer characters. "
            "Save as .json."
        )


def save(path: Path, corpus: Corpus, learned: Sequence[Learned]) -> None:
    pairs = [merge.pair for merge in learned]
    base = [bytes([byte]) for byte in range(256)]
    if not corpus.byte_level and path.suffix == ".json":
        base = sorted({symbol for word in corpus.words for symbol in word})
    tokens = list(dict.fromkeys([*base, *(left + right for left, right in pairs)]))
    if path.suffix == ".tiktoken":
        content = tiktoken.dump(enumerate(tokens))
    else:
        content = json.dumps(_tokenizer_json(tokens, pairs, corpus), ensure_ascii=False).encode()
    with writing_output(path) as stream:
        stream.write(content)


def _tokenizer_json(tokens: list[bytes], pairs: list[Pair], corpus: Corpus) -> Json:
    """In version 1.0, which tokenizers reads from 0.20 on, and so transformers does."""
    spell = to_table if corpus.byte_level else bytes.decode
    cut: Json
    decoder: Json
    cut, decoder = {"type": "WhitespaceSplit"}, {"type": "Fuse"}
    if corpus.byte_level:
        cut, decoder = then_byte_table(split_steps(PATTERN)), BYTE_LEVEL
    model = {
        "type": "BPE",
        "vocab": {spell(token): token_id for token_id, token in enumerate(tokens)},
        "merges": [[spell(left), spell(right)] for left, right in pairs],
    }
    steps = {"normalizer": None, "pre_tokenizer": cut, "post_processor": None, "decoder": decoder}
    return {"version": "1.0", "added_tokens": [], **steps, "model": model}
