"""The built-in parallel text: the same 30 sentences in each language, model-written."""

from pathlib import Path

from inspector.core.errors import InspectorError
from inspector.languages.names import NAMES

_CODES = "en de fr es pt it pl tr vi id sw yo ru uk el ar he fa hi bn ta ml th zh ja ko"

LANGUAGES = {code: NAMES[code] for code in _CODES.split()}
"""The name of each language that has the text, in the order in which `cost` lists them."""

CAVEAT = "The built-in text is 30 model-written sentences, so its figures are rough."


def parallel_text(code: str) -> str:
    if code not in LANGUAGES:
        raise InspectorError(
            f"There is no built-in text in {NAMES[code]}. Give a file of your own, "
            f"or choose from: {_CODES}."
        )
    return Path(__file__).with_name(f"{code}.txt").read_text(encoding="utf-8")
