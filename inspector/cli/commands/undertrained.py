"""`inspector undertrained`."""

import click

from inspector.analysis.find import embedding_scores
from inspector.analysis.find import undertrained as analysis
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.cli.ids import parse_ids
from inspector.core.vocabulary import Vocabulary
from inspector.sources.network import Network

weights_options = options.together(
    click.option("--weights", metavar="PATH", help="Safetensors: a file, a folder or a hub id."),
    click.option(
        "--unused",
        metavar="IDS",
        default="",
        help="Ids that you know were never trained, to compare with, as in 5,177-187.",
    ),
)


@options.command("undertrained -v openai-community/gpt2", "undertrained -v ./model --unused 3-9")
@weights_options
@options.vocab()
@options.findings()
@options.output(tokens=True)
def undertrained(context: CommandContext, weights: str | None, unused: str) -> None:
    """Only the embedding matrix is read, by default from the vocabulary's repository or folder."""
    vocabulary = context.vocabulary(exact=True)
    scores = score(context, vocabulary, weights, unused)
    context.emit(analysis.run(vocabulary, context.audit(vocabulary), scores))


def score(
    context: CommandContext, vocabulary: Vocabulary, weights: str | None, unused: str
) -> embedding_scores.Scores:
    network = Network(context.offline, context.terminal.progress)
    return embedding_scores.score(vocabulary, weights, parse_ids([unused]), network)
