"""Opening a file or a model's folder. The content decides the format, never the name."""

import re
from collections.abc import Iterable
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path

from inspector.core.errors import InspectorError
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import (
    gguf,
    limits,
    sentencepiece,
    sentencepiece_vocab,
    tekken,
    tiktoken,
    tokenizer_json,
    vocab_json,
    vocab_txt,
)
from inspector.loaders.file import File
from inspector.loaders.limits import FormatError

# A word list comes last, because it asks the least of a file.
LOADERS = (
    gguf,
    tokenizer_json,
    tekken,
    tiktoken,
    sentencepiece,
    sentencepiece_vocab,
    vocab_json,
    vocab_txt,
)

# The names that vocabularies go by, the most informative first.
_PREFERRED = (
    "tokenizer.json tekken*.json *.tiktoken tokenizer.model* *.model *.model.v* *.spm "
    "vocab.json encoder.json *vocab.json vocab.txt merges.txt *.bpe *.codes *.vocab *.gguf"
)
_GIVE = "Give the model's folder, or its tokenizer.json, tokenizer.model or vocab.txt."
_NOT_TEXT = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP": "an image",
    rb"%PDF-": "a PDF",
    rb"PK\x03\x04": "a zip archive or a PyTorch checkpoint",
    rb"....\0\0\0\0\{": "a safetensors file of weights",
    rb"\x80[\x02-\x05]": "a pickle",
    rb"\xfd7zXZ|BZh[1-9]1AY|\x28\xb5\x2f\xfd|.{257}ustar": "an archive that must be unpacked",
}


def load_path(path: Path) -> Vocabulary:
    try:
        return _load_folder(path) if path.is_dir() else load_file(path)
    except OSError as error:
        raise InspectorError(
            f"Can't read {error.filename or path}: {error.strerror}. Check the path."
        ) from error


def load_file(path: Path) -> Vocabulary:
    try:
        vocabulary = _load(File(path))
    except FormatError as error:
        error.args = (f"{path} {error}",)
        raise
    except MemoryError as error:
        raise InspectorError(f"{path} does not fit in memory. Free some, and retry.") from error
    files = vocabulary.source.files or (path,)
    return replace(vocabulary, name=str(path)).with_source(files=files)


def best_files(names: Iterable[str]) -> list[str]:
    """Those of a folder's or repository's files that may be its vocabulary, best first."""
    patterns = _PREFERRED.split()
    ranked = []
    for name in names:
        base = name.rpartition("/")[2].removesuffix(".gz").lower()
        places = [place for place, pattern in enumerate(patterns) if fnmatch(base, pattern)]
        if places:
            ranked.append(
                (base.endswith(".gguf"), name.count("/"), places[0], "mmproj" in base, name)
            )
    return [name for *_, name in sorted(ranked)]


def _load(file: File) -> Vocabulary:
    _refuse_impostor(file)
    loader = next((loader for loader in LOADERS if loader.sniff(file)), None)
    if loader is None:
        file.check_size()
        raise FormatError(f"is {_describe(file)}, not a vocabulary. {_GIVE}")
    vocabulary: Vocabulary = loader.load(file)
    limits.check_count(len(vocabulary))
    if not vocabulary.ids:
        raise FormatError(f"is empty of tokens. {_GIVE}")
    limits.check_token(max(map(len, vocabulary.data)))
    if vocabulary.ids[0] < 0 or vocabulary.ids[-1] > limits.MAX_ID:
        raise limits.damaged(f"an id is outside 0 to {limits.MAX_ID}")
    return vocabulary


def _refuse_impostor(file: File) -> None:
    """What a failed download leaves under a vocabulary's name."""
    text = file.head_text.lstrip()
    if not text:
        file.check_size()
        raise FormatError("is empty. Download it again.")
    if text.startswith("version https://git-lfs"):
        raise FormatError("is a Git LFS pointer, not the file itself. Run `git lfs pull`.")
    if re.match(r"(?i)<(!doctype|html[ >]|head>|\?xml)", text):
        raise FormatError("is an HTML page, not a vocabulary. Download the raw file instead.")


def _describe(file: File) -> str:
    for magic, description in _NOT_TEXT.items():
        if re.match(magic, file.head, re.DOTALL):
            return description
    if file.is_json:
        return "JSON with no tokens, such as a config.json" if file.json else "empty JSON"
    if "\0" in file.head_text:
        return "binary data, or UTF-16 with no byte order mark"
    return "text of another kind, such as a README"


def _load_folder(folder: Path) -> Vocabulary:
    """Files under the usual names come first. One of them that is broken is named, not hidden."""
    own = sorted(path.name for path in folder.iterdir() if path.is_file())
    below = [
        f"{sub}/{p.name}" for sub in ("tokenizer", "original") for p in folder.glob(sub + "/*")
    ]
    usual = best_files(own + below)
    failures: list[FormatError] = []
    for name in usual or own[:40]:
        try:
            vocabulary = load_file(folder / name)
        except FormatError as error:
            failures.append(error)
            continue
        passed = [f"Passed over: {failure}" for failure in failures if usual]
        return vocabulary.with_source(
            notices=(*passed, f"Read {folder / name}.", *vocabulary.source.notices)
        )
    if usual:
        raise failures[0]
    raise InspectorError(
        f"{folder} holds no vocabulary. Give a folder with a tokenizer.json, a tokenizer.model, "
        "a vocab.txt or a .gguf, or the file itself."
    )
