"""`inspector prune`."""

from collections.abc import Sequence

import click

from inspector.analysis.fix import choose
from inspector.analysis.fix import prune as analysis
from inspector.cli import fix_options, options
from inspector.cli.context import CommandContext


@options.command(
    "prune -v o200k --save clean.tiktoken",
    "prune category:adult -v tokenizer.json --save clean/tokenizer.json --spare my-texts/",
    "prune is:undertrained --with-descendants -v ./my-model --save my-model-pruned/",
    cls=options.QueryCommand,
)
@click.argument("terms", metavar="[QUERY]", nargs=-1)
@fix_options.save_file_or_folder()
@click.option(
    "--with-descendants", is_flag=True, help="Also prune the tokens that are built from these."
)
@fix_options.spare()
@options.vocab(encodes=True)
@options.findings()
@options.output()
def prune(
    context: CommandContext,
    terms: Sequence[str],
    save: str,
    with_descendants: bool,
    spare: Sequence[str],
    field: str | None,
    encoding: str | None,
) -> None:
    """The default query is `is:suspicious`. Every other token keeps its id, so the model still
    works. A token stays if ordinary text uses it, or if other tokens are built from it. -n limits
    the rows that are shown, not the tokens that are pruned.
    """
    query = options.query_text(terms)
    context.query(query)
    texts = choose.find_spare(spare, field, encoding)
    context.reads(*texts.paths)
    fix_options.declare(context, save)
    vocabulary = context.vocabulary(exact=True)
    to, audit = fix_options.destination(context, vocabulary, save), context.audit(vocabulary)
    result = analysis.run(
        vocabulary,
        choose.matching_ids(audit, query),
        to,
        audit=audit,
        with_descendants=with_descendants,
        spare=texts,
        progress=context.terminal.progress,
    )
    context.emit(result)
