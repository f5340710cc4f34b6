"""Which language a text or a token is in."""

from functools import cache
from math import inf

from inspector.core.cache import cached_value, code_key, key_of
from inspector.core.scripts import script_of
from inspector.core.utf8 import whole_characters
from inspector.core.vocabulary import Token, Vocabulary, per_vocabulary
from inspector.languages.base import Language, PhraseLanguage
from inspector.languages.chinese import CHINESE
from inspector.languages.japanese import HAN, JAPANESE, KANA
from inspector.languages.korean import KOREAN
from inspector.languages.names import WRITTEN_IN
from inspector.languages.spaced import usage
from inspector.languages.thai import THAI

PHRASE_LANGUAGES: dict[str, PhraseLanguage] = {
    language.code: language for language in (CHINESE, JAPANESE, KOREAN, THAI)
}

_SHORTEST_WORD = 3
"""A shorter run of an alphabet's letters is a word in too many languages."""
_FAR_LIKELIER = 10
_ENGLISH_LOAN = 3
"""Every language's text quotes English, so another language must use a word this much more."""


def language(code: str) -> Language:
    return PHRASE_LANGUAGES.get(code) or Language()


def fold(text: str) -> str:
    """Return the form in which all texts are compared. Each character keeps its place."""
    return text if text.isascii() else CHINESE.fold(text)


def gloss(text: str) -> list[tuple[str, str]]:
    """Return a text's dictionary words and their meanings: [("彩票", "lottery ticket")]."""
    return CHINESE.glosses(text) if HAN.search(text) and not KANA.search(text) else []


def romanise(text: str) -> str:
    """Return how a text is read, in Latin letters, or "" if that adds nothing."""
    return "" if text.isascii() else language(language_of(text) or "").romanise(text.strip())


def language_of(text: str) -> str | None:
    """Return the ISO 639-1 code of the text's language, or None if it can't be told.

    A script decides where one language is its main user. Otherwise the text must be a common word,
    and the language that uses it most wins. So a piece of a word usually has no language.
    """
    script = "Latin" if text.isascii() else _first_script_beyond_latin(text)
    if script == "Han":
        return "ja" if japanese_odds(text.strip()) > _FAR_LIKELIER else "zh"
    candidates = WRITTEN_IN.get(script, ())
    if len(candidates) < 2:
        return candidates[0] if candidates else None
    word = text.strip().lower()
    if len(word) < _SHORTEST_WORD or not (shares := usage(word)) or word.isdigit():
        return None
    commonest = next(iter(shares))
    if shares.get("en", 0) * _ENGLISH_LOAN >= shares[commonest] and script == "Latin":
        return "en"
    return commonest if commonest in candidates else None


def token_language(token: Token) -> str | None:
    """Return a token's language. A fragment has that of its whole characters."""
    return None if token.kind == "special" else language_of(whole_characters(token.data))


@per_vocabulary
def token_languages(vocabulary: Vocabulary) -> list[str | None]:
    """Return the language of the token at each index."""
    key = key_of(vocabulary.content_key, code_key("core", "languages"))
    return cached_value("languages", key, lambda: _token_languages(vocabulary))


def _token_languages(vocabulary: Vocabulary) -> list[str | None]:
    texts = map(whole_characters, vocabulary.data)
    # Many tokens are one word, with and without a space or a capital.
    words = [text.strip().lower() if text.isascii() else text for text in texts]
    codes = list(map(cache(language_of), words))
    for token_id, kind in vocabulary.reserved.items():
        if kind == "special":
            codes[vocabulary.index_of(token_id)] = None
    return codes


def japanese_odds(text: str) -> float:
    """Return how many times likelier a text with Han characters is as Japanese than as Chinese."""
    if KANA.search(text):
        return inf
    folded = CHINESE.fold(text)
    if JAPANESE.is_certain(folded):
        return inf
    if len(text) <= 2:
        if not JAPANESE.is_word(text):
            return 0
        return JAPANESE.share(text) / share if (share := CHINESE.share(folded)) else inf
    if CHINESE.is_common(folded) or not JAPANESE.can_write(text):
        return 0
    return JAPANESE.split(text).share / CHINESE.split(folded).share


def _first_script_beyond_latin(text: str) -> str:
    """Return "Latin" only if there is no other: its letters turn up inside every language."""
    return next(filter(None, map(_script_beyond_latin, text)), "Latin")


@cache
def _script_beyond_latin(char: str) -> str:
    script = script_of(char)
    return "" if script in ("Latin", "Common", "Inherited", "Unknown") else script
