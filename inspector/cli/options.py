"""The options that mean the same in every command. They fill in the `CommandContext`."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from inspect import cleandoc
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem

from inspector.analysis import registry
from inspector.cli.context import CommandContext
from inspector.core.errors import check_choice
from inspector.core.scripts import parse_script, script_names
from inspector.output.export import ID_FORMATS, WRITERS
from inspector.sources.catalogue import BY_NAME

Decorator = Callable[[Any], Any]

FILE = click.Path(dir_okay=False, path_type=Path, allow_dash=True)
_NEW_FOLDERS = ("clean", "state", "save")
"""The options that can name a folder for the command to make."""


class Choice(click.Choice):  # type: ignore[type-arg]  # before click 8.2 it takes none
    """A choice that ignores case, and is refused with Inspector's usual message."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        flag = max(param.opts, key=len) if param else "this"
        check_choice(f"value for {flag}", str(value).lower(), self.choices)
        return str(value).lower()


class Command(click.Command):
    def invoke(self, ctx: click.Context) -> Any:
        has_formats = any(param.name == "format" for param in self.params)
        new_folders = [Path(ctx.params[name]) for name in _NEW_FOLDERS if ctx.params.get(name)]
        ctx.ensure_object(CommandContext).check_output_name(new_folders, has_formats=has_formats)
        return super().invoke(ctx)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Examples"):
            for example in (self.epilog or "").split("\n"):
                formatter.write(f"  inspector {example}\n")


class QueryCommand(Command):
    """A command that reads `-kind:fragment` as a negated query term, and not as options."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        negated = re.compile(r"-(?:[a-z]{2,}[:<>=]|[^-nvoh]).*", re.DOTALL).fullmatch
        options = [opt for p in self.params if not getattr(p, "is_flag", True) for opt in p.opts]
        terms = [
            n for n in range(end) if negated(args[n]) and (not n or args[n - 1] not in options)
        ]
        others = [arg for n, arg in enumerate(args[:end]) if n not in terms]
        return super().parse_args(ctx, [*others, "--", *(args[n] for n in terms), *args[end + 1 :]])


def command(
    *examples: str, cls: type[Command] = Command
) -> Callable[[Callable[..., None]], Command]:
    """Make a command that gets the `CommandContext` as its first argument."""

    def make(function: Callable[..., None]) -> Command:
        text = help_text(function.__name__, function.__doc__)
        decorate = click.command(cls=cls, help=text, epilog="\n".join(examples))
        return decorate(click.pass_obj(function))

    return make


def help_text(name: str, docstring: str | None = None) -> str:
    """The purpose that the registry gives, and then the command's own docstring."""
    analysis = registry.find(name)
    parts = (analysis and analysis.purpose, docstring and cleandoc(docstring))
    return "\n\n".join(part for part in parts if part)


def query_text(words: Iterable[str]) -> str:
    """Join the words of a query. One with a space at its edge gets its quotes back."""
    from inspector.analysis.query.grammar import quote

    return " ".join(quote(w) if w != w.strip() and not set('"/:') & set(w) else w for w in words)


def _store(ctx: click.Context, param: click.Parameter, value: Any) -> None:
    if value is None or value is False or value == ():
        return
    context = ctx.ensure_object(CommandContext)
    name = param.name or ""
    if name == "output" and str(value) == "-":
        return
    setattr(context, name, getattr(context, name) + value if isinstance(value, tuple) else value)


def _shared(*names: str, **settings: Any) -> Decorator:
    return click.option(*names, expose_value=False, callback=_store, **settings)


def together(*decorators: Decorator) -> Decorator:
    return lambda function: reduce(lambda f, decorate: decorate(f), reversed(decorators), function)


def _complete_vocab(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
    names = [CompletionItem(n, help=k.about) for n, k in BY_NAME.items() if n.startswith(typed)]
    return names or [CompletionItem(typed, type="file")]


def _complete_script(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return [name for name in script_names() if name.lower().startswith(typed.lower())]


def _check_script(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    if value is not None and not ctx.resilient_parsing:
        parse_script(value)  # before a vocabulary is fetched
    return value


def vocab(*, several: bool = False, encodes: bool = False) -> Decorator:
    again = " Repeat it to compare." if several else ""
    pattern = _shared(
        "--pattern",
        metavar="NAME|REGEX",
        help="What cuts text into pre-tokens, for a file that doesn't say.",
    )
    return together(
        _shared(
            "-v",
            "--vocab",
            multiple=True,
            metavar="VOCAB",
            shell_complete=_complete_vocab,
            help=f"A known name, a hub id, a file or a folder.{again} [default: o200k_base]",
        ),
        *([pattern] if encodes else []),
        _shared("--offline", is_flag=True, help="Never use the network."),
    )


def output(*, tokens: bool = False) -> Decorator:
    formats = ["table", *(name for name in WRITERS if tokens or name not in ID_FORMATS)]
    return together(
        _shared(
            "-n", "limit", type=click.IntRange(0), metavar="N", help="At most N rows; 0 for all."
        ),
        _shared("--format", type=Choice(formats), metavar="FORMAT", help=f"{', '.join(formats)}."),
        _shared(
            "-o", "--output", type=FILE, help="Write to a file, in the format of its extension."
        ),
    )


def findings() -> Decorator:
    """Add --mask, and the two options that change which tokens it hides."""
    return together(
        _shared("--lexicon", type=FILE, multiple=True, help="Your own terms: a list or a CSV."),
        _shared("--review", type=FILE, help="The file of verdicts. [default: in your data folder]"),
        _shared("--mask", is_flag=True, help="Hide explicit tokens."),
    )


def script() -> Decorator:
    return click.option(
        "--script",
        metavar="SCRIPT",
        callback=_check_script,
        shell_complete=_complete_script,
        help="A Unicode script, its ISO code, or a name such as hindi.",
    )


def _parse_languages(ctx: click.Context, param: click.Parameter, given: Sequence[str]) -> list[str]:
    names = [name.strip() for names in given for name in names.split(",") if name.strip()]
    if not names or ctx.resilient_parsing:
        return []
    from inspector.languages.names import parse_language

    return list(dict.fromkeys(map(parse_language, names)))


def languages() -> Decorator:
    return click.option(
        "--language",
        "languages",
        multiple=True,
        metavar="L,...",
        callback=_parse_languages,
        help="Only findings in these languages, by ISO 639-1 code or name.",
    )


def fail_at() -> Decorator:
    return click.option(
        "--fail-at", type=click.IntRange(1), metavar="N", help="Exit with 1 if N or more are found."
    )
