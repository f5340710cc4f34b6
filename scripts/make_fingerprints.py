"""Make the fingerprints of the catalogue's vocabularies, and the table of their relations.

Run `python -m scripts.make_fingerprints` whenever the catalogue gains a vocabulary. Each is read
from the test data if it is there, and else opened by its name.
"""

import gzip
import json
from dataclasses import asdict, replace

import inspector
from inspector.analysis.origin.ancestry.fingerprints import (
    FINGERPRINTS,
    Fingerprint,
    fingerprint_of,
)
from inspector.analysis.origin.ancestry.relations import RELATIONS, Relation, counted
from inspector.analysis.origin.ancestry.relatives import match_all, released
from inspector.core.vocabulary import Vocabulary
from inspector.sources.catalogue import BY_NAME, CATALOGUE, first_with_same_tokens
from tests import vocabs

_FILES = ("*.tiktoken", "tekken_*.json", "*.model*", "*.gguf", "tokenizer.json")


def known_vocabularies() -> dict[str, Vocabulary]:
    """One vocabulary for each set of tokens in the catalogue, oldest first."""
    vocabs.fetch()
    found: dict[str, Vocabulary] = {}
    for pattern in _FILES:
        for path in sorted(vocabs.FOLDER.glob(f"**/{pattern}")):
            vocabulary = inspector.load(path)
            if name := vocabulary.source.known_as:
                found.setdefault(first_with_same_tokens(BY_NAME[name]).name, vocabulary)
    entries = (known for known in CATALOGUE if known.fingerprinted)
    names = dict.fromkeys(first_with_same_tokens(known).name for known in entries)
    return {name: found.get(name) or inspector.load(name) for name in sorted(names, key=released)}


def main() -> None:
    vocabularies = known_vocabularies()
    fingerprints: dict[str, Fingerprint] = {}
    relations: dict[str, list[Relation]] = {}
    for name, vocabulary in vocabularies.items():
        relations[name] = []
        for relation in match_all(vocabulary, fingerprints, relations):
            if relation.kinship == "ancestor" and released(relation.relative) == released(name):
                relation = replace(relation, kinship="related")
            relations[name].append(counted(relation, vocabulary, vocabularies[relation.relative]))
        fingerprints[name] = fingerprint_of(vocabulary)
    content = json.dumps({name: found._asdict() for name, found in fingerprints.items()})
    FINGERPRINTS.write_bytes(gzip.compress(content.encode(), mtime=0))
    table = {name: list(map(asdict, found)) for name, found in relations.items()}
    RELATIONS.write_text(json.dumps(table, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
