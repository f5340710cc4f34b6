"""Checks on the arguments of public functions, so that a slip gets a clear error."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

from inspector.core.errors import InspectorError
from inspector.core.vocabulary import Vocabulary


def check_vocabulary(value: object) -> None:
    if not isinstance(value, Vocabulary):
        raise InspectorError(
            f"A Vocabulary is needed, not a {type(value).__name__}. Get one from inspector.load()."
        )


def checked(function: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a function so that it checks its vocabularies, its strings, `n` and `audit`."""
    signature = inspect.signature(function)

    @wraps(function)
    def call(*positional: Any, **named: Any) -> Any:
        given = signature.bind(*positional, **named).arguments
        for name, value in given.items():
            wanted = signature.parameters[name].annotation
            if wanted is Vocabulary:
                check_vocabulary(value)
            elif wanted is str and not isinstance(value, str):
                raise InspectorError(f"`{name}` is a {type(value).__name__}. Give one str.")
        if (given.get("n") or 0) < 0:
            raise InspectorError("`n` is negative. Give a number of rows, or 0 for all.")
        if (audit := given.get("audit")) and audit.vocabulary.digest != given["vocabulary"].digest:
            raise InspectorError("The audit is of another vocabulary. Make one for this one.")
        return function(*positional, **named)

    return call
