"""What `-v` means: a file, a folder, a known name or a hub id, and what happens without it."""

import os
import re
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from inspector.core.errors import InspectorError, UnavailableError, nearest, unknown_choice
from inspector.core.files import cache_folder, replacing
from inspector.core.progress import Progress, silent
from inspector.core.rules import PATTERNS, NoRules, SentencePieceRules, TiktokenRules
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import tiktoken
from inspector.sources import openai
from inspector.sources.catalogue import BY_NAME, Known, look_up
from inspector.sources.network import Network
from inspector.sources.recognise import complete, identify, identify_file, with_pattern

DEFAULT = "o200k_base"
SAMPLE = Path(__file__).with_name("sample.tiktoken")

_FALLBACK = "xlm-roberta-base"
_REMEMBER_SECONDS = 3600
HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*(@\S+)?", re.ASCII)


def load(
    vocab: str | os.PathLike[str] | None = None,
    *,
    pattern: str | None = None,
    offline: bool = False,
    progress: Progress = silent,
) -> Vocabulary:
    """Open a file, a model's folder, a hub id (`org/name[@revision]`) or a known name.

    With no `vocab`, open `INSPECTOR_VOCAB` or else o200k_base. `pattern` is the regular
    expression, or the name of one, that cuts text into pre-tokens.
    """
    name = default_name() if vocab is None else os.fspath(vocab)
    vocabulary = _open(name, Network(offline, progress))
    return _apply_pattern(vocabulary, pattern) if pattern else vocabulary


def default_name() -> str:
    return os.environ.get("INSPECTOR_VOCAB") or DEFAULT


def load_default_or_fallback(
    *, pattern: str | None = None, offline: bool = False, progress: Progress = silent
) -> Vocabulary:
    """The default, or the next best with a note that says why. A user's choice is not swapped."""
    if os.environ.get("INSPECTOR_VOCAB"):
        return load(pattern=pattern, offline=offline, progress=progress)
    network = Network(offline, progress)
    try:
        vocabulary = _unless_just_failed(DEFAULT, network)
    except UnavailableError as error:
        try:
            vocabulary = _unless_just_failed(_FALLBACK, network)
        except InspectorError:
            vocabulary = _open_known(BY_NAME["sample"], network)
        vocabulary = vocabulary.with_source(notices=(f"Using {vocabulary.name} instead: {error}",))
    return _apply_pattern(vocabulary, pattern) if pattern else vocabulary


def _unless_just_failed(name: str, network: Network) -> Vocabulary:
    """After a failed download, look only in the caches for an hour."""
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
    path, known = Path(os.path.expanduser(name)), look_up(name)  # noqa: PTH111
    # An exact name means the same in every folder; `./gpt2` is the way to a folder of that name.
    if known and (name in BY_NAME or not os.path.exists(path)):  # noqa: PTH110
        return _open_known(known, network)
    if published := identify_file(path):
        return replace(complete(tiktoken.load_intact(path), published), name=name)
    from inspector.loaders.detect import best_files, load_path

    if name and os.path.exists(path):  # noqa: PTH110
        vocabulary = load_path(path)
    elif HUB_ID.fullmatch(name) and not best_files([name]):
        vocabulary = _from_hub(name, network)
    else:
        raise _not_found(
            name, path, like_a_file=bool(best_files([name])) or path.suffix[1:].isalpha()
        )
    return replace(complete(vocabulary, identify(vocabulary)), name=name)


def _open_known(known: Known, network: Network) -> Vocabulary:
    if known.encoding:
        path, notes = openai.fetch(known, network)
        vocabulary = tiktoken.load_intact(path).with_source(notices=notes)
    elif not known.repository:
        vocabulary = replace(tiktoken.load_intact(SAMPLE), guess=None)
    else:
        from inspector.sources import local_copies

        vocabulary = local_copies.load(known) or _from_hub(
            known.repository, network, prefer_cache=True
        )
    vocabulary = complete(vocabulary, known).with_source(repository=known.repository)
    return replace(vocabulary, name=known.name)


def _from_hub(name: str, network: Network, *, prefer_cache: bool = False) -> Vocabulary:
    from inspector.sources import hub

    return hub.load(name, network, prefer_cache=prefer_cache)


def _not_found(name: str, path: Path, *, like_a_file: bool) -> InspectorError:
    if "/" not in name and os.sep not in name and not like_a_file:
        hint = "Or give a path or a hub id; `inspector vocabs` lists the names."
        return unknown_choice("vocabulary", name, BY_NAME, hint)
    neighbours: list[str] = []
    with suppress(OSError, ValueError):
        neighbours = nearest(path.name, (p.name for p in path.parent.iterdir()), 0.7)
    remedy = f"Nearest: {', '.join(neighbours)}." if neighbours else "Check the path."
    return InspectorError(f"There is no file or folder {name}. {remedy}")


def _apply_pattern(vocabulary: Vocabulary, pattern: str) -> Vocabulary:
    if isinstance(vocabulary.rules, SentencePieceRules | NoRules):
        raise InspectorError(f"{vocabulary.name} cuts text by no pattern. Leave out --pattern.")
    name = pattern.lower().removesuffix("_base").replace("r50k", "gpt2").replace("p50k", "gpt2")
    if name not in PATTERNS and re.fullmatch(r"[\w-]+", pattern):
        raise unknown_choice("pattern", pattern, PATTERNS, "Or give a regular expression.")
    return with_pattern(vocabulary, TiktokenRules(PATTERNS.get(name, pattern)))
