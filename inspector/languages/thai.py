"""Thai: it writes no spaces between words, and a word takes many characters."""

from inspector.languages.base import PhraseLanguage


class Thai(PhraseLanguage):
    code = "th"
    longest_word = 16
    writes_spaces = True
    writes_syllables = False
    shortest_word = 3
    shortest_phrase = 6


THAI = Thai()
