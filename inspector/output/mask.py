"""Apply a result's mask to its rows and sentences. Drawing and exporting both begin with this.

Under the mask, an analysis gets a view of the vocabulary in which explicit tokens are blank. What
is left to hide is free text, such as a snippet, a model's reply or what the user typed.
"""

from dataclasses import replace
from typing import Any, TypeVar, get_type_hints

from inspector.analysis.result import VERBATIM, Result, Row, lazy_rows
from inspector.core.mask import Mask
from inspector.output.lines import Line

AnyResult = TypeVar("AnyResult", bound=Result[Any])


def masked(result: AnyResult) -> AnyResult:
    """Return the result with no explicit word in its rows and sentences, if its mask is on."""
    if (mask := result.mask) is None:
        return result
    hints = get_type_hints(result.row_type, include_extras=True)
    verbatim = {name for name in hints if VERBATIM in getattr(hints[name], "__metadata__", ())}
    names = {vocabulary.name for vocabulary in result.vocabularies}
    step = result.next_step

    def masked_row(row: Row) -> Row:
        hidden = {
            name: value
            if name in verbatim or (isinstance(value, str) and value in names)
            else _hide_within(value, mask)
            for name, value in row.items()
        }
        if "hex" in row and "display" in row and hidden["display"] != row["display"]:
            hidden |= {name: "" for name in ("hex", "text", "display") if name in row}
        return hidden

    return replace(
        result,
        rows=lazy_rows(result.rows, masked_row),
        summary=mask.hide(result.summary),
        notes=list(map(mask.hide, result.notes)),
        legend=list(map(mask.hide, result.legend)),
        next_step=step and step._replace(arguments=tuple(map(mask.hide, step.arguments))),
        asides=list(map(mask.hide, result.asides)),
        warnings=list(map(mask.hide, result.warnings)),
    )


def masked_line(spans: Line, mask: Mask) -> Line:
    """Hide the words of a drawn line, which a view may have taken from beside the rows."""
    texts = mask.hide_across([span.text for span in spans])
    return [span._replace(text=text) for span, text in zip(spans, texts, strict=True)]


def _hide_within(value: Any, mask: Mask) -> Any:
    if isinstance(value, str):
        return mask.hide(value)
    if isinstance(value, dict):
        return {key: _hide_within(inner, mask) for key, inner in value.items()}
    if not isinstance(value, list):
        return value
    if all(isinstance(item, str) for item in value):
        return mask.hide_across(value)
    return [_hide_within(item, mask) for item in value]
