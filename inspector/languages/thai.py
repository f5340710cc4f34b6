"""Thai: it writes no spaces between words, and a word takes many characters."""

from inspector.languages.base import PhraseLanguage


class Thai(PhraseLanguage):
    code = "th"
    longest_word = 20


THAI = Thai()
