"""`inspector longest`."""

import click

from inspector.analysis.look import longest as analysis
from inspector.analysis.look.longest import UNITS, Unit
from inspector.cli import options
from inspector.cli.context import CommandContext
from inspector.core.errors import InspectorError

_TOP, _TOP_PER_SCRIPT = 30, 3


@options.command("longest --script Han", "longest --per-script -v FacebookAI/xlm-roberta-base")
@options.script()
@click.option("--per-script", is_flag=True, help="The longest 3, or -n, of every script.")
@click.option("--by", type=options.Choice(UNITS), default="chars", help="The unit of length.")
@click.option("--all", "include_all", is_flag=True, help="Include tokens with no letter.")
@click.option("--flags", is_flag=True, help="Add the detector's category to each token.")
@options.vocab()
@options.findings()
@options.output(tokens=True)
def longest(
    context: CommandContext,
    script: str | None,
    per_script: bool,
    by: Unit,
    include_all: bool,
    flags: bool,
) -> None:
    """With a script, only its characters count towards the length. Ties go to the lower id."""
    if script and per_script:
        raise InspectorError("--script picks one script and --per-script all. Give one of the two.")
    vocabulary = context.vocabulary()
    usual = _TOP_PER_SCRIPT if per_script else _TOP
    n = usual if context.limit is None else context.limit
    result = analysis.run(
        vocabulary, script, per_script=per_script, by=by, include_all=include_all, n=n
    )
    if flags:
        from inspector.analysis.find.flags import with_findings

        result = with_findings(result, context.audit(vocabulary))
    context.write(result)
