"""A place for computed values that must not travel with a pickle."""

from typing import Any


class Cache(dict[object, Any]):
    """A dict that pickles as an empty one. It may hold encoders and locks, which can't pickle."""

    def __reduce__(self) -> tuple[type["Cache"], tuple[()]]:
        return Cache, ()
