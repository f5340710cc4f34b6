"""Find the settings of the model that a vocabulary was read from."""

from inspector.core.errors import InspectorError
from inspector.core.vocabulary import Vocabulary, per_vocabulary
from inspector.loaders.model import folder, gguf
from inspector.loaders.model.settings import Settings


@per_vocabulary
def settings_of(vocabulary: Vocabulary) -> Settings:
    """Return what a GGUF says itself, or what the files beside any other vocabulary say."""
    if not vocabulary.source.files:
        return Settings()
    path = vocabulary.source.files[0]
    if not path.is_file():  # a pipe, which can't be read again
        return Settings()
    try:
        return gguf.read(path) if vocabulary.format == "gguf" else folder.read(path.parent)
    except OSError as error:
        raise InspectorError(f"Can't read {path}: {error.strerror}", "Check the file.") from error
