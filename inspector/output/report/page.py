"""Filling in the template. It escapes everything, and its policy lets the page load nothing."""

import base64
import hashlib
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from inspector.analysis.audit import undertrained
from inspector.analysis.compare.distributions import histogram
from inspector.analysis.compare.scripts import largest_first
from inspector.contamination.audit import Audit
from inspector.contamination.findings import CATEGORIES, DETECTOR_VERSION, MEANINGS
from inspector.core.display import printable
from inspector.core.outputs import writing_output
from inspector.core.progress import Progress, silent
from inspector.core.utf8 import SHAPES
from inspector.core.wording import percent
from inspector.output.report.charts import Chart, stacked
from inspector.output.report.data import ReportData
from inspector.output.report.summary import sentences
from inspector.output.views.tokens import head_range

_TEMPLATES = Path(__file__).with_name("templates")


def write_report(
    path: Path,
    audits: Sequence[Audit],
    *,
    mask: bool = False,
    scores: undertrained.Scores | None = None,
    progress: Progress = silent,
) -> None:
    """`scores` are those of the first vocabulary."""
    dossiers = [ReportData(audit, mask, progress) for audit in audits]
    script = (_TEMPLATES / "page.js").read_text(encoding="utf-8")
    template = _environment().get_template("page.html")
    html = template.render(
        dossiers=dossiers,
        several=len(dossiers) > 1,
        mask=mask,
        reviewed=any(audit.marks for audit in audits),
        scripts=largest_first(dossier.scripts.values() for dossier in dossiers),
        languages=next((list(d.costs) for d in dossiers if d.costs), []),
        scores=scores,
        score_chart=scores and _score_chart(scores),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    with writing_output(path) as stream:
        stream.write(html.encode())


def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters |= {"n": "{:,}".format, "percent": percent, "head_range": head_range}
    environment.globals |= {
        "sentences": sentences,
        "categories": CATEGORIES,
        "meanings": MEANINGS,
        "shapes": SHAPES,
        "version": version("vocab-inspector"),
        "detector": DETECTOR_VERSION,
        "unverified": undertrained.CAVEAT,
    }
    return environment


def _score_chart(scores: undertrained.Scores) -> Chart:
    bins = histogram(scores.by_id.values(), 24)
    names, titles = [f"{b.low:.2f}" for b in bins], ("Score", "Tokens, on a log scale")
    return stacked([{"": b.size} for b in bins], names, 4, titles, logarithmic=True)
