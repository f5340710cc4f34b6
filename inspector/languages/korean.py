"""Korean: it writes spaces, but runs nouns, particles and endings together between them."""

from inspector.languages.base import PhraseLanguage

_POLITE_ENDINGS = ("습니다", "습니까", "합니다", "세요", "어요", "아요", "네요")


class Korean(PhraseLanguage):
    code = "ko"
    writes_spaces = True
    longest_word = 6
    noun_suffixes = "금비료역점실관자용"

    def is_word(self, text: str) -> bool:
        """The word list has stems and endings apart, and they change their spelling when joined."""
        return super().is_word(text) or text.endswith(_POLITE_ENDINGS)


KOREAN = Korean()
