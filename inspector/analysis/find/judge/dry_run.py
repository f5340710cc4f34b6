"""Say what a run would send, without a server."""

from inspector.analysis.find.asking import AFTER_DRY_RUN, DRY_RUN_COLUMNS
from inspector.analysis.find.judge.batches import make_batches
from inspector.analysis.find.judge.candidates import Candidates
from inspector.analysis.find.review import ReviewRow
from inspector.analysis.result import Result, lazy_rows
from inspector.core.vocabulary import Token, Vocabulary
from inspector.core.wording import count

# The judge may have any tokenizer. These are o200k's figures, on the shortlist of mT5.
_BYTES_IN_A_TOKEN = 3.6
_REPLY_TOKENS_IN_A_LINE = 13


def rehearse(vocabulary: Vocabulary, candidates: Candidates) -> Result[ReviewRow]:
    """List the tokens that a run would ask about, and estimate what that takes."""

    def make_row(token: Token) -> ReviewRow:
        row = vocabulary[token.id].row()
        return {**row, "verdict": None, "note": None, "category": None, "gloss": None}

    batches = make_batches(candidates.tokens)
    lines = sum(len(batch.items) for batch in batches)
    prompt_tokens = round(sum(len(batch.prompt.encode()) for batch in batches) / _BYTES_IN_A_TOKEN)
    reply_tokens = lines * _REPLY_TOKENS_IN_A_LINE
    summary = (
        f"Judging {count(len(candidates.tokens), 'token')} among "
        f"{count(lines - len(candidates.tokens), 'control')} takes "
        f"{count(len(batches), 'request')}, with about {round(prompt_tokens, -2):,} prompt tokens "
        f"and {round(reply_tokens, -2):,} in the replies. Nothing was sent."
    )
    return Result(
        vocabularies=[vocabulary],
        row_type=ReviewRow,
        rows=lazy_rows(candidates.tokens, make_row),
        rows_are="tokens",
        columns=DRY_RUN_COLUMNS,
        summary=summary,
        asides=[summary],
        notes=candidates.notes,
        next_step=AFTER_DRY_RUN if batches else None,
        about={
            "requests": len(batches),
            "prompt_tokens": prompt_tokens,
            "reply_tokens": reply_tokens,
        },
        noun="tokens",
    )
