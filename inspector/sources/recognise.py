"""Tell which known vocabulary a file holds, and add what the file leaves out."""

import hashlib
from bisect import bisect_left
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from inspector.core.rules import PipelineRules, TiktokenRules, cut_by
from inspector.core.vocabulary import Vocabulary
from inspector.sources.catalogue import CATALOGUE, Known

_LARGEST_PUBLISHED = 4 * 2**20


def file_hash(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def identify_file(path: Path) -> Known | None:
    """Recognise one of OpenAI's `.tiktoken` files by its hash, without parsing it."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size < _LARGEST_PUBLISHED:
            actual = file_hash(path)
            return next((known for known in CATALOGUE if known.file_hash == actual), None)
    return None


def identify(vocabulary: Vocabulary) -> Known | None:
    """Recognise a vocabulary in any format by the digest of its ordinary tokens."""
    ordinary = len(vocabulary) - len(vocabulary.reserved)
    alike = [known for known in CATALOGUE if known.ordinary == ordinary]
    return next((known for known in alike if known.digest == vocabulary.digest), None)


def complete(vocabulary: Vocabulary, known: Known | None) -> Vocabulary:
    """Add the known pattern and special tokens, where the files themselves give none."""
    if known is None:
        return vocabulary
    vocabulary = vocabulary.with_source(known_as=known.name)
    if known.rules is None or vocabulary.guess is None:
        return vocabulary
    if vocabulary.rules.stand_in and vocabulary.format != "tiktoken":
        return vocabulary  # its tokenizer class may do more than split by a pattern
    vocabulary = with_pattern(vocabulary, known.rules).with_source(pattern_from_catalogue=True)
    if vocabulary.format != "tiktoken" or vocabulary.reserved:
        return vocabulary
    return _with_specials(vocabulary, known.specials())


def _with_specials(vocabulary: Vocabulary, specials: dict[int, str]) -> Vocabulary:
    ids, data = list(vocabulary.ids), list(vocabulary.data)
    for token_id in sorted(specials):
        index = bisect_left(ids, token_id)  # p50k's fills a gap in the ranks
        ids.insert(index, token_id)
        data.insert(index, specials[token_id].encode())
    return replace(vocabulary, ids=ids, data=data, reserved=dict.fromkeys(specials, "special"))


def with_pattern(vocabulary: Vocabulary, cut: TiktokenRules) -> Vocabulary:
    """Return a copy that splits text by the pattern of `cut`."""
    rules = vocabulary.rules
    if isinstance(rules, TiktokenRules):
        rules = replace(rules, pattern=cut.pattern, nfc=cut.nfc or rules.nfc, stand_in=False)
        return replace(vocabulary, rules=rules, guess=None)
    if not isinstance(rules, PipelineRules):
        return vocabulary
    rules = cut_by(rules, cut.pattern, byte_level=vocabulary.spelling.byte_table)
    if cut.nfc:
        rules = replace(rules, settings=rules.settings | {"normalizer": {"type": "NFC"}})
    return replace(vocabulary, rules=rules, guess=vocabulary.guess if rules.stand_in else None)
