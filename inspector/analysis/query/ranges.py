"""The numbers in a query: comparisons such as `len>=6`, and ranges such as `id:100..200`."""

import math
import re
import sys

from inspector.core.errors import InspectorError

_DECIMAL = r"[0-9]{0,15}\.?[0-9]{1,15}"


def whole_range(key: str, sign: str, value: str) -> range:
    """Return the whole numbers that a term allows."""
    sign, value = _comparison(sign, value)
    if re.fullmatch(r"[0-9]{1,15}", value):
        number = int(value)
        low = {"<": 0, "<=": 0, ">": number + 1}.get(sign, number)
        return range(low, {">": sys.maxsize, ">=": sys.maxsize, "<": number}.get(sign, number + 1))
    ends = re.fullmatch(r"([0-9]{0,15})\.\.([0-9]{0,15})", value)
    if sign in ":=" and ends and any(ends.groups()):
        wanted = range(int(ends[1] or 0), int(ends[2]) + 1 if ends[2] else sys.maxsize)
        if wanted:
            return wanted
    raise InspectorError(
        f"'{key}{sign}{value}' needs a number or a rising range, as in {key}>=6 or {key}:100..200."
    )


def id_ranges(sign: str, value: str) -> tuple[range, ...]:
    """Return the ids that a term allows, which may be a list: `id:300,302,400..410`."""
    if "," not in value:
        return (whole_range("id", sign, value),)
    if sign not in ":=" or not re.fullmatch(r"[0-9.]+(,(?!0[0-9])[0-9.]+)+", value):
        raise InspectorError(
            f"'id{sign}{value}' is not a list of ids. Write it as in id:300,302,400..410, "
            "with no spaces, and no comma inside a number."
        )
    return tuple(whole_range("id", sign, part) for part in value.split(","))


def score_range(sign: str, value: str) -> tuple[float, float]:
    """Return the lowest and the highest score that a term allows."""
    sign, value = _comparison(sign, value)
    if re.fullmatch(_DECIMAL, value) and (number := float(value)) <= 1:
        return {
            ">": (math.nextafter(number, 2), 1),
            ">=": (number, 1),
            "<": (0, math.nextafter(number, -1)),
            "<=": (0, number),
        }.get(sign, (number, number))
    ends = re.fullmatch(rf"({_DECIMAL})?\.\.({_DECIMAL})?", value)
    if sign in ":=" and ends and any(ends.groups()):
        low, high = float(ends[1] or 0), float(ends[2] or 1)
        if low <= high <= 1:
            return low, high
    raise InspectorError(
        f"'score{sign}{value}' needs a number from 0 to 1, as in score>=0.9 or score:0.5..0.8."
    )


def _comparison(sign: str, value: str) -> tuple[str, str]:
    """`len:>=6` means `len>=6`."""
    if sign == ":" and (compared := re.match(r"[<>]=?|=", value)):
        return compared[0], value[compared.end() :]
    return sign, value
