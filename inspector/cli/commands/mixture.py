"""`inspector mixture`."""

import os
from collections.abc import Sequence

import click

from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.cli.corpus import encoding_option, field_option, open_corpus
from inspector.core.errors import InspectorError
from inspector.core.wording import listed


@options.command(
    "mixture -v cl100k",
    "mixture --of is:contaminated",
    "mixture --of category:gambling --language zh --by-length -o lengths.csv",
    "mixture --era -v gpt2",
    "mixture -v tokenizer.json --sample yo=yoruba.txt",
)
@click.option(
    "--of", metavar="QUERY", help="How much of each language's text lay inside these tokens."
)
@options.languages()
@click.option("--by-length", is_flag=True, help="With --of, count those tokens by their length.")
@click.option("--era", is_flag=True, help="List the tokens that date the text, such as Brexit.")
@click.option(
    "--sample",
    "samples",
    multiple=True,
    metavar="NAME=FILE",
    help="Add a category from a text of yours, best 100 KB or more. May be repeated.",
)
@field_option("text")
@encoding_option()
@options.vocab()
@options.findings()
@options.output(tokens=True)
def mixture(
    context: CommandContext,
    of: str | None,
    languages: Sequence[str],
    by_length: bool,
    era: bool,
    samples: Sequence[str],
    field: str | None,
    encoding: str | None,
) -> None:
    """It knows 43 languages and code. The shares need the merges of BPE or Unigram's scores."""
    questions = {"--of": of is not None, "--era": era, "--sample": bool(samples)}
    if len(asked := [option for option in questions if questions[option]]) > 1:
        raise InspectorError(f"{listed(asked)} ask different things. Give one at a time.")
    if of is not None:
        _share(context, of, languages, by_length)
    elif languages or by_length:
        option = "--language" if languages else "--by-length"
        raise InspectorError(f"{option} needs --of, as in --of is:contaminated.")
    elif era:
        from inspector.analysis.origin.mixture.era import run

        context.emit(run(context.vocabulary()))
    else:
        _languages(context, samples, field, encoding)


def _share(context: CommandContext, text: str, languages: Sequence[str], by_length: bool) -> None:
    from inspector.analysis.origin.mixture import share  # numpy is slow to import

    query = context.query(text)
    vocabulary = context.vocabulary()
    audit = context.audit(vocabulary)
    shares = share.run(vocabulary, text, query, audit, context.terminal.progress, languages)
    context.emit(share.as_lengths(shares) if by_length else shares)


def _languages(
    context: CommandContext, samples: Sequence[str], field: str | None, encoding: str | None
) -> None:
    from inspector.analysis.origin.mixture import analysis  # numpy is slow to import
    from inspector.analysis.origin.mixture.samples import count_corpus

    counted = [
        (name, count_corpus(name, open_corpus(context, [path], field, encoding), field, encoding))
        for name, path in map(_name_and_path, samples)
    ]
    result = analysis.run(context.vocabulary(), counted, context.terminal.progress)
    context.emit(result)


def _name_and_path(sample: str) -> tuple[str, str]:
    name, _, file = sample.partition("=")
    if not name.strip() or not file:
        raise InspectorError(f"--sample {sample} is not NAME=FILE. Write it as in yo=yoruba.txt.")
    return name.strip(), os.path.expanduser(file)  # noqa: PTH111 (a Path would break a URL)
