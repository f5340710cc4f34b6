"""Format counts, sizes and lists for messages."""

from collections.abc import Sequence


def count(number: int, noun: str, plural: str = "") -> str:
    """count(1200, "token") is "1,200 tokens"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def size(number: int) -> str:
    if number >= 10**9:
        return f"{number / 10**9:.1f} GB"
    return f"{number / 10**6:.1f} MB" if number >= 10**5 else f"{number / 10**3:.1f} KB"


def some(names: Sequence[str], most: int = 5) -> str:
    """some(["a", "b", "c"], 2) is "a, b and 1 more"."""
    rest = len(names) - most
    return ", ".join(names[:most]) + (f" and {rest:,} more" if rest > 0 else "")


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def clipped_path(text: str, most: int) -> str:
    """Shorten a path from the left, because its end says more than its start."""
    return text if len(text) <= most else "…" + text[1 - most :]


def percent(share: float) -> str:
    """percent(0.1234) is "12.3%". A share under 1% gets two decimals."""
    if 0 < share < 0.0001:
        return "<0.01%"
    return f"{share:.2%}" if share < 0.01 else f"{share:.1%}"


def listed(names: Sequence[str], conjunction: str = "and") -> str:
    """listed(["a", "b", "c"]) is "a, b and c"."""
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}" if names[1:] else "".join(names)


def ratio(part: int, whole: int) -> float | None:
    """Return a share, or None if there is nothing to take it of."""
    return part / whole if whole else None
