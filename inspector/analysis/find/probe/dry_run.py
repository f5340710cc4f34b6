"""Say what a run would send, without a server."""

from inspector.analysis.find.asking import AFTER_DRY_RUN, DRY_RUN_COLUMNS
from inspector.analysis.find.probe.candidates import Candidates
from inspector.analysis.find.probe.grading import untested
from inspector.analysis.find.probe.plan import make_plan
from inspector.analysis.find.probe.prompts import prompts_for
from inspector.analysis.find.probe.rows import ProbeRow, probe_rows, untested_notes
from inspector.analysis.find.probe.tokenizer import samples
from inspector.analysis.result import Result, guess_warnings
from inspector.core.errors import check_choice
from inspector.core.progress import Progress, silent
from inspector.core.vocabulary import Vocabulary
from inspector.core.wording import count
from inspector.encoding.encoders import encoder_for
from inspector.server.client import OPENING
from inspector.server.settings import APIS


def rehearse(
    vocabulary: Vocabulary,
    candidates: Candidates,
    api: str | None,
    most: int | None = None,
    progress: Progress = silent,
) -> Result[ProbeRow]:
    """List the tokens that a run would ask about, and count what that takes. Nothing is sent."""
    api = api or APIS[0]
    check_choice("API", api, APIS)
    plan = make_plan(vocabulary, candidates, api, most, progress)
    sizes = [len(encoder_for(vocabulary).encode(text)) for text in (OPENING, *samples(vocabulary))]
    sizes += [next(prompts_for(token, api)).size for token in (*plan.controls, *plan.asked)]
    summary = (
        f"Asking about {count(len(plan.asked), 'candidate')} and "
        f"{count(len(plan.controls), 'control')} through {api} takes about "
        f"{count(len(sizes), 'request')} and {count(sum(sizes), 'prompt token')}. Nothing was sent."
    )
    grades = {token.id: untested("this is a dry run") for token in plan.asked}
    return Result(
        vocabularies=[vocabulary],
        row_type=ProbeRow,
        rows=probe_rows(vocabulary, list(grades), grades),
        rows_are="tokens",
        columns=DRY_RUN_COLUMNS,
        summary=summary,
        asides=[summary],
        notes=[
            f"The candidates are {candidates.source}.",
            "Each token that the model fails on takes a second request.",
            *untested_notes(plan.left_out.values()),
        ],
        warnings=guess_warnings([vocabulary]),
        next_step=AFTER_DRY_RUN if plan.asked else None,
        about={
            "api": api,
            "requests": len(sizes),
            "prompt_tokens": sum(sizes),
            "control_ids": [token.id for token in plan.controls],
        },
        noun="tokens",
    )
