"""Opening a file or a model's folder. The content decides the format, never the name."""

import re
from collections.abc import Iterable
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path

from inspector.core.errors import InspectorError
from inspector.core.placeholders import reserve_placeholders
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import (
    clip,
    companions,
    ctc,
    fairseq,
    folder_config,
    gguf,
    js_ranks,
    limits,
    llama2c,
    marian_yaml,
    minbpe,
    rwkv,
    sentencepiece,
    sentencepiece_vocab,
    symbol_table,
    tekken,
    tiktoken,
    token_list,
    tokenizer_json,
    vocab_json,
    vocab_txt,
)
from inspector.loaders.file import File
from inspector.loaders.limits import FormatError

# In the order tried. A vocab.txt comes last, because it is the least distinct from other text.
LOADERS = (
    gguf,
    tokenizer_json,
    tekken,
    js_ranks,
    minbpe,
    marian_yaml,
    symbol_table,
    fairseq,
    tiktoken,
    rwkv,
    sentencepiece,
    llama2c,
    sentencepiece_vocab,
    clip,
    ctc,
    vocab_json,
    token_list,
    vocab_txt,
)

# The usual names of vocabulary files, the most informative first.
_PREFERRED = (
    "tokenizer.json tekken*.json *.tiktoken tokenizer.model* "
    f"{' '.join(companions.TOKEN_LISTS)} *.model *.model.v* *.spm "
    "vocab.json encoder.json *vocab.json vocab.txt rwkv_vocab*.txt *vocab*.yml *vocab*.yaml "
    "dict.txt dict.*.txt bpe_simple_vocab*.txt tokenizer.bin merges.txt *.bpe *.codes *.vocab "
    "*.gguf"
)
_GGUF_WITHOUT_VOCABULARY = re.compile(r"mmproj.*\.gguf|(^|[._-])imatrix\.gguf|^imatrix.*\.gguf")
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
    """Load a file, or the best file of a folder."""
    try:
        return _load_folder(path) if path.is_dir() else load_file(path)
    except OSError as error:
        raise InspectorError(
            f"Can't read {error.filename or path}: {error.strerror}", "Check the path."
        ) from error


def load_file(path: Path, *, called: str = "") -> Vocabulary:
    """Load a file of any format with the config files beside it. An error says `called` for it."""
    try:
        vocabulary = _load(File(path))
    except FormatError as error:
        error.cause = f"{called or path} {error.cause}"
        error.args = (f"{called or path} {error}",)
        raise
    except MemoryError as error:
        raise InspectorError(f"{path} does not fit in memory", "Free some, and retry.") from error
    files = vocabulary.source.files or (path,)
    return replace(vocabulary, name=str(path)).with_source(files=files)


def best_files(names: Iterable[str]) -> list[str]:
    """Return those of a folder's or repository's files that may be its vocabulary, best first."""
    patterns = _PREFERRED.split()
    ranked = []
    for name in names:
        base = name.rpartition("/")[2].removesuffix(".gz").lower()
        places = [place for place, pattern in enumerate(patterns) if fnmatch(base, pattern)]
        if places and not _GGUF_WITHOUT_VOCABULARY.search(base):
            ranked.append((base.endswith(".gguf"), name.count("/"), places[0], name))
    return [name for *_, name in sorted(ranked)]


def _load(file: File) -> Vocabulary:
    _refuse_failed_download(file)
    loader = next((loader for loader in LOADERS if loader.sniff(file)), None)
    if loader is None:
        file.check_size()
        raise FormatError(f"is {_describe(file)}, not a vocabulary", _GIVE)
    vocabulary: Vocabulary = loader.load(file)
    limits.check_count(len(vocabulary))
    if not vocabulary.ids:
        raise FormatError("is empty of tokens", _GIVE)
    vocabulary = folder_config.apply(vocabulary, file)
    limits.check_token(max(map(len, vocabulary.data)))
    if vocabulary.ids[0] < 0 or vocabulary.ids[-1] > limits.MAX_ID:
        raise limits.damaged(f"an id is outside 0 to {limits.MAX_ID}")
    return reserve_placeholders(vocabulary)


def _refuse_failed_download(file: File) -> None:
    """Refuse an empty file, a Git LFS pointer or a web page."""
    text = file.head_text.lstrip()
    if not text:
        file.check_size()
        raise FormatError("is empty", "Download it again.")
    if text.startswith("version https://git-lfs"):
        raise FormatError("is a Git LFS pointer, not the file itself", "Run `git lfs pull`.")
    if re.match(r"(?i)<(!doctype|html[ >]|head>|\?xml)", text):
        raise FormatError("is an HTML page, not a vocabulary", "Download the raw file instead.")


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
    """Load a folder's best file. A better one that is broken is named in a notice."""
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
        f"{folder} holds no vocabulary",
        "Give a folder with a tokenizer.json, a tokenizer.model, "
        "a vocab.txt or a .gguf, or the file itself.",
    )
