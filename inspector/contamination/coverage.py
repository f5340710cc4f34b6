"""How well the detector sees each language, and what to say where it may be blind."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import filterfalse
from typing import Literal

from inspector.contamination.findings import TRADES
from inspector.contamination.terms import FOLDER
from inspector.core.cache import cached_value, code_key, key_of
from inspector.core.names import short_names
from inspector.core.scripts import script_of, scripts_of
from inspector.core.vocabulary import Vocabulary, per_vocabulary
from inspector.core.wording import listed, some
from inspector.languages.identify import PHRASE_LANGUAGES
from inspector.languages.names import WRITTEN_IN, language_name, listed_languages

Coverage = Literal["terms and structure", "terms only", "none"]

_WITH_STRUCTURE = tuple(PHRASE_LANGUAGES)
"""The languages in which surprise is measured, so that spam shows without any term.

It is measured in Arabic too, but makes no `likely` finding there.
"""
_CODE = ("contamination/coverage.py", "languages/names.py")
_MANY_TOKENS = 100
"""A script with fewer tokens of several characters has had no room for spam."""


def coverage(code: str) -> Coverage:
    """Return what the detector can find spam by in a language.

    Mojibake and merge chains are sought in any language, but they find junk, and don't count.
    """
    if code in _WITH_STRUCTURE:
        return "terms and structure"
    return "terms only" if _has_spam_terms(code) else "none"


def blind_spots(
    vocabularies: Sequence[Vocabulary], languages: Iterable[str] = (), *, found: bool
) -> list[str]:
    """Return the sentences that keep a count of findings from misleading.

    They are about the `languages` that the user asked for, or else about the vocabularies.
    `found` says whether spam was found in every one.
    """
    if codes := list(dict.fromkeys(languages)):
        return _language_notes(codes)
    notes = [] if found else [terms_only_note()]
    for name, vocabulary in zip(short_names(vocabularies), vocabularies, strict=True):
        sizes = [f"{language} ({n:,} tokens)" for language, n in _unchecked(vocabulary).items()]
        if sizes:
            where = f" in {name}" if len(vocabularies) > 1 else ""
            notes.append(f"Not checked for spam{where}, for lack of terms: {some(sizes, 4)}.")
    return notes


def _language_notes(codes: Sequence[str]) -> list[str]:
    notes = []
    if names := [language_name(code) for code in codes if coverage(code) == "terms only"]:
        notes.append(
            f"{_are(names)} checked only by the lexicon's terms, so spam in other words is missed."
        )
    if names := [language_name(code) for code in codes if coverage(code) == "none"]:
        notes.append(f"{_are(names)} not checked for spam: the built-in lexicon has no such terms.")
    return notes


def terms_only_note() -> str:
    names = listed_languages(_WITH_STRUCTURE)
    return (
        f"There may be spam that was not found: languages other than {names} are checked only "
        "by the lexicon's terms, or not at all."
    )


@cache
def _has_spam_terms(code: str) -> bool:
    """Search the one file, since parsing the whole lexicon would slow a cached command."""
    path = FOLDER / f"{code}.tsv"
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    return any(f"\t{trade}\tjargon\t" in text for trade in TRADES)


@per_vocabulary
def _unchecked(vocabulary: Vocabulary) -> dict[str, int]:
    """Count the tokens of each script that no checked language uses, largest first.

    Tokens of a shared script can't be counted: an unchecked language has no word list either.
    """
    checked = [script for script, codes in WRITTEN_IN.items() if any(map(_has_spam_terms, codes))]
    key = key_of(vocabulary.content_key, checked, code_key(*_CODE, libraries=("fonttools",)))
    return cached_value("unchecked", key, lambda: _sizes_beyond(checked, vocabulary))


def _sizes_beyond(checked: Sequence[str], vocabulary: Vocabulary) -> dict[str, int]:
    texts = "\n".join(filterfalse(str.isascii, filter(None, vocabulary.texts)))
    alphabet = "".join(set(texts))
    unchecked = set(scripts_of(alphabet)).difference(checked)
    letters = [char for char in alphabet if script_of(char) in unchecked]
    # A match is a token's first such letter, if more follows it.
    firsts = re.findall(f"([{''.join(letters)}]).+", texts) if letters else []
    sizes = Counter(map(script_of, firsts))
    return {
        listed_languages(WRITTEN_IN.get(script, ())) or f"{script} script": size
        for script, size in sizes.most_common()
        if size >= _MANY_TOKENS
    }


def _are(names: Sequence[str]) -> str:
    return f"{listed(names)} {'is' if len(names) == 1 else 'are'}"
