"""List the likely findings of the known vocabularies that lack a good meaning.

    python -m scripts.missing_meanings

Each line has a hash, a token and its present gloss. Add the hash and a meaning to
inspector/contamination/meanings.tsv, in the order of the hashes. Exits with 1 if any is listed.
"""

import sys
from collections.abc import Iterator

import inspector
from inspector.contamination.detect import detect
from inspector.contamination.findings import Finding
from inspector.contamination.keys import token_key
from inspector.contamination.meanings import hash_of, written_meaning
from inspector.contamination.terms import built_in
from inspector.core.display import display_text
from inspector.core.utf8 import whole_characters
from inspector.core.vocabulary import Vocabulary
from tests import vocabs

_FILES = ("*.tiktoken", "tekken_*.json", "*.model*", "ggml-*.gguf", "tokenizer.json")


def lacks_meaning(finding: Finding, text: str) -> bool:
    """A gloss that is pieced together may mislead, so only one for the whole token will do."""
    key = token_key(text)
    if not key or written_meaning(text):
        return False
    if text.isascii() and finding.language in ("en", None):
        return False
    return not any(r.meaning or (r.gloss and token_key(r.term) == key) for r in finding.reasons)


def known_vocabularies() -> Iterator[Vocabulary]:
    """Yield each set of tokens in the test data that the catalogue knows."""
    vocabs.fetch()
    seen = {None}
    for path in (path for pattern in _FILES for path in sorted(vocabs.FOLDER.rglob(pattern))):
        vocabulary = inspector.load(path)
        if vocabulary.source.known_as not in seen:
            seen.add(vocabulary.source.known_as)
            yield vocabulary


def main() -> int:
    listed = set()
    for vocabulary in known_vocabularies():
        for finding in detect(vocabulary, built_in()).values():
            text = whole_characters(vocabulary[finding.id].data)
            is_new = finding.level == "likely" and hash_of(text) not in listed
            if is_new and lacks_meaning(finding, text):
                listed.add(hash_of(text))
                print(hash_of(text), display_text(text.strip()), finding.meaning, sep="\t")
    return 1 if listed else 0


if __name__ == "__main__":
    sys.exit(main())
