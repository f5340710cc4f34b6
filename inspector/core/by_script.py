"""A vocabulary's text tokens, grouped by script."""

from collections import defaultdict

from inspector.core.scripts import script_of, scripts_of
from inspector.core.vocabulary import Vocabulary, Written, per_vocabulary


@per_vocabulary
def by_script(vocabulary: Vocabulary) -> dict[str, Written]:
    """The script with most tokens first. A token of two scripts is in both."""
    indexes: defaultdict[str, list[int]] = defaultdict(list)
    for index, text in enumerate(vocabulary.texts):
        if text and not text.isascii():
            for script in scripts_of(text):
                indexes[script].append(index)
        elif text and text.lower() != text.upper():
            indexes["Latin"].append(index)
    letters: defaultdict[str, set[str]] = defaultdict(set)
    for char in vocabulary.alphabet:
        letters[script_of(char)].add(char)
    ordered = sorted(indexes, key=lambda script: (-len(indexes[script]), script))
    return {script: Written(frozenset(letters[script]), indexes[script]) for script in ordered}
