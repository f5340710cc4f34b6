"""`inspector check`."""

from dataclasses import replace

import click

from inspector.analysis.find.check import analysis
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.core.errors import InspectorError
from inspector.core.wording import count, listed
from inspector.sources.network import Network


@options.command(
    "check -v ./my-model",
    "check -v model.gguf --fail-at 1",
    "check -v openai-community/gpt2 --weights openai-community/gpt2",
)
@click.option("--weights", metavar="PATH", help="Other safetensors: a file, a folder or a hub id.")
@options.fail_at()
@options.vocab()
@options.findings()
@options.output()
def check(context: CommandContext, weights: str | None, fail_at: int | None) -> None:
    """An error changes ids or breaks generation. A warning may. Healthy models get notes too.
    --fail-at counts errors. Weights in the folder are read; only --weights downloads any.
    """
    vocabulary = context.vocabulary(exact=True)
    network = Network(context.offline, context.terminal.progress)
    result = analysis.run(vocabulary, context.audit(vocabulary), weights, network)
    context.reads(*result.files)
    context.emit(result if fail_at is None else replace(result, next_step=None))
    context.gate(result.errors, fail_at, count(result.errors, "error"))
    if fail_at is not None and result.failed:
        raise InspectorError(
            f"--fail-at can't pass, because {listed(result.failed)} could not be checked. "
            "Fix the cause above."
        )
