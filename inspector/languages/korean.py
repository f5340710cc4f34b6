"""Korean: it writes spaces, but runs nouns, particles and endings together between them."""

from inspector.languages.base import PhraseLanguage


class Korean(PhraseLanguage):
    code = "ko"


KOREAN = Korean()
