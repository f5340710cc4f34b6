"""The built-in parallel text: the same 30 sentences in each language, model-written."""

from pathlib import Path

from inspector.core.errors import unknown_choice

LANGUAGES = {
    "en": "English",
    "de": "German",
    "fr": "French",
    "es": "Spanish",
    "pt": "Portuguese",
    "it": "Italian",
    "pl": "Polish",
    "tr": "Turkish",
    "vi": "Vietnamese",
    "id": "Indonesian",
    "sw": "Swahili",
    "yo": "Yoruba",
    "ru": "Russian",
    "uk": "Ukrainian",
    "el": "Greek",
    "ar": "Arabic",
    "he": "Hebrew",
    "fa": "Persian",
    "hi": "Hindi",
    "bn": "Bengali",
    "ta": "Tamil",
    "ml": "Malayalam",
    "th": "Thai",
    "zh": "Chinese",
    "ja": "Japanese",
    "ko": "Korean",
}

CAVEAT = (
    "The built-in text is 30 model-written sentences, so its figures are rough. "
    "Measure your own: inspector cost FILE..."
)


def parse_language(name: str) -> str:
    """The ISO 639-1 code for a code or an English name."""
    for code, language in LANGUAGES.items():
        if name.strip().lower() in (code, language.lower()):
            return code
    hint = f"The codes are {' '.join(LANGUAGES)}; for another language give a file."
    raise unknown_choice("language", name, LANGUAGES.values(), hint)


def parallel_text(code: str) -> str:
    return (Path(__file__).with_name("parallel") / f"{code}.txt").read_text(encoding="utf-8")
