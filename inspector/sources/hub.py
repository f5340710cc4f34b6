"""The vocabulary of a hub repository: its best file, and no weights."""

from pathlib import PurePosixPath

from inspector.core.errors import UnavailableError
from inspector.core.vocabulary import Vocabulary
from inspector.loaders import companions, limits
from inspector.loaders.detect import best_files, load_file
from inspector.sources.network import Network
from inspector.sources.repository import Repository


def is_cached(name: str) -> bool:
    return bool(best_files(Repository(name, Network(forbidden=True)).files))


def load(name: str, network: Network, *, prefer_cache: bool = False) -> Vocabulary:
    """With `prefer_cache`, a cached tokenizer.json is used without asking for a newer one."""
    repository = Repository(name, network, prefer_cache)
    if prefer_cache and "tokenizer.json" not in repository.files:
        repository = Repository(name, network)
    candidates = best_files(repository.files)
    if not candidates:
        if network.offline:
            raise repository.not_cached()
        raise repository.unreachable or UnavailableError(
            f"{name} has no vocabulary file. Try the repository of the model that it is based on."
        )
    file = candidates[0]
    if file.endswith(".gguf") and not repository.cached(file):
        vocabulary = _load_gguf_head(repository, file)
    else:
        for partner in _partners(file):
            if partner in repository.files:
                repository.download(partner)
        vocabulary = load_file(repository.download(file))
    stale = ", as cached: the hub did not answer" if repository.unreachable else ""
    notes = (f"Read {file} of {name}{stale}.", *vocabulary.source.notices)
    return vocabulary.with_source(repository=name, notices=notes)


def _partners(file: str) -> list[str]:
    path = PurePosixPath(file)
    if not path.name.endswith(("vocab.json", "encoder.json", "vocab.txt")):
        return []
    merges = (path.name.replace("vocab.json", "merges.txt"), "vocab.bpe")
    return [str(path.with_name(name)) for name in (*merges, *companions.NAMES)]


def _load_gguf_head(repository: Repository, file: str) -> Vocabulary:
    """Nothing says how long the metadata is, so take twice as much until it is all there."""
    size = 8 * 2**20
    while True:
        head = repository.part(file, 0, size)
        try:
            return load_file(head)
        except limits.CutOffError:
            if head.stat().st_size < size or size >= limits.MAX_DATA:
                raise
            head.unlink()
            size *= 2
