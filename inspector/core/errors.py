"""The exception that users see, and the messages for a mistyped choice."""

from collections.abc import Iterable

from inspector.core.display import printable


class InspectorError(Exception):
    """Bad input, or a missing resource. The message is one line: the cause, then the remedy.

    Where a caller may want another remedy, give the two apart, the cause without a full stop.
    """

    def __init__(self, cause: str = "", remedy: str = "") -> None:
        super().__init__(f"{cause}. {remedy}" if remedy else cause)
        self.cause, self.remedy = cause.removesuffix("."), remedy

    def __str__(self) -> str:
        return printable(super().__str__())  # it may quote a file


class UnavailableError(InspectorError):
    """A vocabulary is not cached and can't be downloaded."""


def nearest(value: str, choices: Iterable[str], cutoff: float = 0.4) -> list[str]:
    """Up to three choices that look most like `value`, ignoring case."""
    from difflib import get_close_matches

    by_key = {choice.lower(): choice for choice in choices}
    return [by_key[key] for key in get_close_matches(value.lower(), by_key, 3, cutoff)]


def unknown_choice(what: str, value: str, choices: Iterable[str], hint: str = "") -> InspectorError:
    """Return an error that lists the valid choices, or only the nearest if there are many."""
    names = list(dict.fromkeys(choices))
    if len(names) <= 12:
        remedy = f"Choose from: {', '.join(names)}."
    else:
        remedy = f"Nearest: {', '.join(nearest(value, names) or names[:3])}."
    return InspectorError(f"Unknown {what} '{value}'. {remedy} {hint}".rstrip())


def check_choice(what: str, value: str, choices: Iterable[str]) -> None:
    names = list(choices)
    if value not in names:
        raise unknown_choice(what, value, names)
