"""Open what `-v` names: a file, a folder, a known name or a place on the hub."""

import os
import re
import time
import warnings
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from inspector.core.display import printable
from inspector.core.errors import InspectorError, UnavailableError, nearest, unknown_choice
from inspector.core.files import cache_folder, replacing
from inspector.core.progress import Progress, silent
from inspector.core.rules import PATTERNS, PipelineRules, TiktokenRules, empty_match
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import tiktoken
from inspector.sources import openai
from inspector.sources.catalogue import BY_NAME, Known, all_names, first_with_same_tokens, look_up
from inspector.sources.network import Network
from inspector.sources.recognise import complete, identify, identify_file, with_pattern

DEFAULT = "o200k_base"
SAMPLE = Path(__file__).with_name("sample.tiktoken")

_FALLBACK = "xlm-roberta-base"
_REMEMBER_SECONDS = 3600
_CONFIGS = ("tokenizer_config.json", "added_tokens.json")
"""Files that add tokens to a `.tiktoken` file beside them."""


def load(
    vocab: str | os.PathLike[str] | None = None,
    *,
    pattern: str | None = None,
    offline: bool = False,
    progress: Progress = silent,
) -> Vocabulary:
    """Open a file, a model's folder, a known name, or a hub id or URL.

    A hub id is `org/name[/folder or file][@revision]`.

    With no `vocab`, open `INSPECTOR_VOCAB` or else o200k_base. `pattern` is the regular
    expression, or the name of one, that cuts text into pre-tokens.
    """
    vocabulary = open_vocabulary(vocab, pattern=pattern, offline=offline, progress=progress)
    for warning in vocabulary.source.warnings:
        warnings.warn(printable(f"{vocabulary.name}: {warning}"), stacklevel=3)
    return vocabulary


def open_vocabulary(
    vocab: str | os.PathLike[str] | None = None,
    *,
    pattern: str | None = None,
    offline: bool = False,
    progress: Progress = silent,
) -> Vocabulary:
    """As `load`, for a front end that shows the vocabulary's notices itself."""
    name = default_name() if vocab is None else os.fspath(vocab)
    vocabulary = _open(name, Network(offline, progress))
    return _apply_pattern(vocabulary, pattern) if pattern else vocabulary


def default_name() -> str:
    return os.environ.get("INSPECTOR_VOCAB") or DEFAULT


def load_default_or_fallback(
    *, pattern: str | None = None, offline: bool = False, progress: Progress = silent
) -> Vocabulary:
    """Open the default vocabulary or, if it is unavailable, another with a notice that says so.

    A default that the user set in `INSPECTOR_VOCAB` is never replaced.
    """
    if os.environ.get("INSPECTOR_VOCAB"):
        return open_vocabulary(pattern=pattern, offline=offline, progress=progress)
    network = Network(offline, progress)
    try:
        vocabulary = _unless_just_failed(DEFAULT, network)
    except UnavailableError as error:
        try:
            vocabulary = _unless_just_failed(_FALLBACK, network)
        except InspectorError:
            vocabulary = _open_known(BY_NAME["sample"], network)
        notice = f"Using {vocabulary.name} instead: {error}"
        vocabulary = vocabulary.with_source(notices=(notice,), fallback=True)
    return _apply_pattern(vocabulary, pattern) if pattern else vocabulary


def _unless_just_failed(name: str, network: Network) -> Vocabulary:
    """Open a known vocabulary, but do not repeat a download that failed in the last hour."""
    known = BY_NAME[name]
    try:
        return _open_known(known, Network(forbidden=True))
    except UnavailableError:
        if network.offline:
            raise
    memo = cache_folder() / "failed" / name
    servers = f"{openai.mirror()} {os.environ.get('HF_ENDPOINT', '')}\n"
    with suppress(OSError, UnicodeError):
        text = memo.read_text(encoding="utf-8")
        if text.startswith(servers) and time.time() - memo.stat().st_mtime < _REMEMBER_SECONDS:
            raise UnavailableError(f"{text.removeprefix(servers)} `-v {name}` tries again now.")
    try:
        return _open_known(known, network)
    except UnavailableError as error:
        with suppress(InspectorError), replacing(memo, make_folder=True) as stream:
            stream.write(f"{servers}{error}".encode())
        raise


def _open(name: str, network: Network) -> Vocabulary:
    # An exact name means the same in every folder; `./gpt2` is the way to a folder of that name.
    if name in BY_NAME:
        return _open_known(BY_NAME[name], network)
    path = Path(os.path.expanduser(name))  # noqa: PTH111
    if name and os.path.exists(path):  # noqa: PTH110
        return replace(_open_path(path), name=name)
    if known := look_up(name):
        return _open_known(known, network)
    from inspector.loaders.detect import best_files
    from inspector.sources.address import parse

    address, like_a_vocabulary = parse(name), bool(best_files([name]))
    # `folder/tokenizer.json` has the form of `org/name`, but is a path.
    if address is None or (like_a_vocabulary and address.repository == name):
        raise _not_found(name, path, like_a_file=like_a_vocabulary or path.suffix[1:].isalpha())
    from inspector.sources import hub

    vocabulary = hub.load(address, network)
    return replace(complete(vocabulary, identify(vocabulary)), name=name)


def _open_path(path: Path) -> Vocabulary:
    has_config = any((path.parent / name).exists() for name in _CONFIGS)
    if not has_config and (published := identify_file(path)):
        return complete(tiktoken.load_intact(path), published)
    from inspector.loaders.detect import load_path

    vocabulary = load_path(path)
    return complete(vocabulary, identify(vocabulary))


def _open_known(known: Known, network: Network) -> Vocabulary:
    if known.openai_file:
        path, notes = openai.fetch(known, network)
        vocabulary = tiktoken.load_intact(path).with_source(notices=notes)
    elif known.repository:
        vocabulary = _open_model(known, known.repository, network)
    else:
        vocabulary = replace(tiktoken.load_intact(SAMPLE), guess=None)
    vocabulary = complete(vocabulary, known).with_source(repository=known.repository, by_name=True)
    return replace(vocabulary, name=known.name)


def _open_model(known: Known, repository: str, network: Network) -> Vocabulary:
    """Open the user's own copy, or else the hub's, or else a copy of a model with its tokens."""
    from inspector.sources import local_copies

    if copy := local_copies.load(known):
        return copy
    from inspector.sources import hub

    try:
        return hub.load_known(repository, network)
    except UnavailableError:
        relative = first_with_same_tokens(known)
        copy = local_copies.load(relative)
        if copy is None:
            raise
    notice = f"Using your copy of {relative.name}, because {repository} is unavailable."
    if copy.reserved:
        notice += f" Its special tokens may not be those of {known.name}."
    return copy.with_source(notices=(notice,))


def _not_found(name: str, path: Path, *, like_a_file: bool) -> InspectorError:
    if "/" not in name and os.sep not in name and not like_a_file:
        hint = "Or give a path or a hub id; `inspector vocabs` lists the names."
        return unknown_choice("vocabulary", name, all_names(), hint)
    neighbours: list[str] = []
    with suppress(OSError, ValueError):
        neighbours = nearest(path.name, (p.name for p in path.parent.iterdir()), 0.7)
    remedy = f"Nearest: {', '.join(neighbours)}." if neighbours else "Check the path."
    return InspectorError(f"There is no file or folder {name}. {remedy}")


def _apply_pattern(vocabulary: Vocabulary, pattern: str) -> Vocabulary:
    if not isinstance(vocabulary.rules, TiktokenRules | PipelineRules):
        raise InspectorError(
            f"{vocabulary.name} does not split text by a pattern. Leave out --pattern."
        )
    name = pattern.lower().removesuffix("_base").replace("r50k", "gpt2").replace("p50k", "gpt2")
    if name not in PATTERNS and re.fullmatch(r"[\w-]+", pattern):
        raise unknown_choice("pattern", pattern, PATTERNS, "Or give a regular expression.")
    import regex

    with suppress(regex.error):  # the encoder reports an invalid pattern
        if regex.fullmatch(pattern, ""):
            raise empty_match(pattern)
    vocabulary = with_pattern(vocabulary, TiktokenRules(PATTERNS.get(name, pattern)))
    return vocabulary.with_source(class_rules=None)
