"""`inspector extend`."""

from collections.abc import Sequence

import click

from inspector.analysis.fix import extend as analysis
from inspector.cli import fix_options, options
from inspector.cli.context import CommandContext
from inspector.cli.corpus import field_option, open_corpus, paths_argument, text_options


@options.command(
    "extend hindi.txt -v ./my-model --tokens 500 --save my-model-hindi/",
    "extend crawl/ --field text -v tokenizer.json --tokens 2000 --join-marks --save new.json",
)
@paths_argument()
@click.option(
    "--tokens",
    type=click.IntRange(1, analysis.MOST_TOKENS),
    required=True,
    metavar="N",
    help="The most tokens to add.",
)
@fix_options.save_file_or_folder()
@click.option(
    "--join-marks", is_flag=True, help="Let the pattern keep combining marks with their letters."
)
@click.option(
    "--script", metavar="SCRIPT", help="The new tokens' script. [default: the text's main ones]"
)
@field_option()
@text_options()
@options.vocab(encodes=True)
@options.findings()
@options.output(tokens=True)
def extend(
    context: CommandContext,
    paths: Sequence[str],
    tokens: int,
    save: str,
    join_marks: bool,
    script: str | None,
    field: str | None,
    encoding: str | None,
    keep_line_ends: bool,
) -> None:
    """It continues BPE on the text, and first fills the slots that `prune` freed. A folder gets
    the new embedding rows too. The model must be fine-tuned before it reads the new tokens well.
    """
    sources = open_corpus(context, paths, field, encoding)
    text = analysis.Text(sources, field, encoding, keep_line_ends)
    fix_options.declare(context, save)
    vocabulary = context.vocabulary(exact=True)
    analysis.check_extendable(vocabulary, save)
    to, progress = fix_options.destination(context, vocabulary, save), context.terminal.progress
    context.emit(
        analysis.run(
            vocabulary, text, tokens, to, join_marks=join_marks, script=script, progress=progress
        )
    )
