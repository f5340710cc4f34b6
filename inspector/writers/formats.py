"""The formats that can be written, and which of them a file's name asks for."""

from collections.abc import Callable
from pathlib import Path

from inspector.core.errors import InspectorError
from inspector.core.progress import Progress
from inspector.core.vocabulary import Vocabulary
from inspector.writers import sentencepiece, tiktoken, tokenizer_json
from inspector.writers.draft import Draft
from inspector.writers.edit import Edit

WRITERS: dict[str, Callable[[Vocabulary, Edit, Progress], Draft]] = {
    "tiktoken": tiktoken.write,
    "tokenizer.json": tokenizer_json.write,
    "sentencepiece": sentencepiece.write,
}
"""Each takes a vocabulary and what to change in it. The keys are values of `Vocabulary.format`."""

_BY_SUFFIX = {".tiktoken": "tiktoken", ".json": "tokenizer.json"}


def format_for(path: Path, vocabulary: Vocabulary) -> str:
    """Choose by the file's extension.

    `.model` and `.model.v3` can mean two formats, because Llama 3 gives that name to a tiktoken
    file. So they stand for whichever of the two the vocabulary is in.
    """
    suffixes = [suffix.lower() for suffix in path.suffixes]
    if suffixes and suffixes[-1] in _BY_SUFFIX:
        return _BY_SUFFIX[suffixes[-1]]
    if not {".model", ".spm"}.isdisjoint(suffixes) and suffixes[-1] != ".gz":
        return "tiktoken" if vocabulary.format == "tiktoken" else "sentencepiece"
    raise InspectorError(
        f"Can't tell a format from the name {path}. End it in .json, .tiktoken or .model."
    )
