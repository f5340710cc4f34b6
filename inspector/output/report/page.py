"""Filling in the template. It escapes everything, and its policy lets the page load nothing."""

import base64
import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from inspector.analysis.compare.compare import badness, scope, verdict
from inspector.analysis.compare.decision import decision
from inspector.analysis.compare.scripts import largest_first
from inspector.analysis.origin.mixture.share import roughly
from inspector.analysis.result import Column, Result, Row
from inspector.analysis.text.cheapest import extra
from inspector.contamination.coverage import blind_spots, terms_only_note
from inspector.contamination.findings import CATEGORIES, DETECTOR_VERSION, MEANINGS, TRADES
from inspector.contamination.held_out import HELD_OUT
from inspector.core.display import printable
from inspector.core.errors import InspectorError
from inspector.core.names import short_names
from inspector.core.outputs import writing_output
from inspector.core.progress import Progress, silent
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import listed, percent
from inspector.languages.names import language_name
from inspector.output import table
from inspector.output.lines import line, render
from inspector.output.report import captions, figures, findings, fragments, language_tables, summary
from inspector.output.report.data import ReportData
from inspector.output.report.sections import sections
from inspector.output.views.tokens import head_range
from inspector.review.audit import Audit

_TEMPLATES = Path(__file__).with_name("templates")
_SCRIPTS = ("lists.js", "search.js", "findings.js", "address.js", "charts.js")


def write_report(
    path: Path,
    audits: Sequence[Audit],
    *,
    languages: Sequence[str] = (),
    mask: bool = False,
    given: Mapping[str, Callable[[Vocabulary], Result[Any]]] | None = None,
    progress: Progress = silent,
) -> None:
    """Write the page.

    `given` adds analyses that need more than a vocabulary, by name. Each is a function that gets
    the masked view of the first vocabulary, and returns its result.
    """
    names = short_names([audit.vocabulary for audit in audits])
    everyone = [
        ReportData(
            audit, name, anchor, languages, mask, progress, (audit is audits[0] and given) or {}
        )
        for audit, name, anchor in zip(audits, names, _anchors(names), strict=True)
    ]
    for d in everyone:  # the first screen is made of this result, so its error ends the run
        if isinstance(scoreboard := d.result("compare"), str):
            raise InspectorError(scoreboard)
    script = "\n".join((_TEMPLATES / name).read_text(encoding="utf-8") for name in _SCRIPTS)
    template = _environment().get_template("page.html")
    ranked = sorted(everyone, key=lambda d: badness(d.score), reverse=True)
    html = template.render(
        names=names,
        everyone=ranked,
        several=len(everyone) > 1,
        verdict=_verdict(everyone, names),
        chosen=listed([language_name(code) for code in languages]),
        scope=scope(languages) if languages else "",
        mask=mask,
        sections=sections(ranked),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    with writing_output(path) as stream:
        stream.write(html.encode())


def _verdict(everyone: Sequence[ReportData], names: Sequence[str]) -> str:
    if everyone[0].only:
        return decision([d.standings for d in everyone], names)
    return verdict([d.score for d in everyone], names)


def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters |= {
        "n": "{:,}".format,
        "percent": percent,
        "roughly": roughly,
        "head_range": head_range,
        "language": language_name,
        "by_name": lambda codes: sorted((language_name(code), code) for code in codes),
    }
    environment.globals |= {
        "summary": summary,
        "figures": figures,
        "captions": captions,
        "fragments": fragments,
        "language_tables": language_tables,
        "extra": extra,
        "trades": TRADES,
        "coverage_note": lambda code: " ".join(blind_spots([], [code], found=True)),
        "terms_only_note": terms_only_note,
        "families": findings.families,
        "most_tokens": findings.MOST_TOKENS,
        "cell_text": _cell_text,
        "bar_shares": table.bar_shares,
        "held_out": HELD_OUT,
        "categories": CATEGORIES,
        "meanings": MEANINGS,
        "version": version("vocab-inspector"),
        "detector": DETECTOR_VERSION,
        "largest_first": largest_first,
    }
    return environment


def _anchors(names: Sequence[str]) -> list[str]:
    """A word for each name that can stand in an address."""
    words = [re.sub(r"[^A-Za-z0-9_]+", "-", name).strip("-") for name in names]
    return [
        word if word and words.count(word) == 1 else f"{word}-{number}"
        for number, word in enumerate(words, 1)
    ]


def _cell_text(result: Result[Any], column: Column, row: Row) -> str:
    cell = table.cell(result, column, row)
    return "–" if cell is None else render(line(cell))
