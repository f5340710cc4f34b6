"""The program that `sandbox` starts. It renders templates with what transformers offers them.

It reads a JSON list of trials, and writes a line of outcomes for each. It imports only Jinja, so
that it starts at once.
"""

import faulthandler
import json
import sys
from collections.abc import Callable
from datetime import datetime
from typing import Any, NoReturn

from jinja2 import Template, TemplateError, TemplateSyntaxError, nodes
from jinja2.ext import Extension, loopcontrols
from jinja2.parser import Parser
from jinja2.sandbox import ImmutableSandboxedEnvironment

MOST_CHARACTERS = 100_000

_LONGEST_REASON = 200
_LONGEST_LIFE = 120
"""The seconds after which this process ends itself, in case the one that watches it is gone."""

Outcome = str | tuple[str, str]


class _RefusalError(TemplateError):
    pass


class _Generation(Extension):
    """`{% generation %}` marks the model's own text for training, and changes no output."""

    tags = {"generation"}  # noqa: RUF012

    def parse(self, parser: Parser) -> nodes.Node:
        line = next(parser.stream).lineno
        body = parser.parse_statements(("name:endgeneration",), drop_needle=True)
        return nodes.CallBlock(self.call_method("_body"), [], [], body, lineno=line)

    def _body(self, caller: Callable[[], str]) -> str:
        return caller()


def _refuse(message: object) -> NoReturn:
    raise _RefusalError(str(message))


def _to_json(value: Any, ensure_ascii: bool = False, indent: Any = None, **options: Any) -> str:
    """Jinja's own filter escapes HTML, and takes fewer options."""
    return json.dumps(value, ensure_ascii=ensure_ascii, indent=indent, **options)


def _compile(source: str) -> Template:
    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=[_Generation, loopcontrols]
    )
    environment.filters["tojson"] = _to_json
    environment.globals["raise_exception"] = _refuse
    environment.globals["strftime_now"] = lambda format: datetime.now().strftime(format)
    return environment.from_string(source)


def _render(template: Template, variables: dict[str, Any]) -> Outcome:
    text = ""
    try:
        for part in template.generate(variables):
            if len(text) + len(part) > MOST_CHARACTERS:
                return "limit", f"it writes more than {MOST_CHARACTERS:,} characters"
            text += part
        text.encode()  # half of a surrogate pair can't be tokenized
    except Exception as error:  # a template can raise anything
        return _failure(error)
    return text


def _failure(error: Exception) -> Outcome:
    if isinstance(error, MemoryError):
        return "limit", "it asks for more memory than there is"
    reason = str(error)[:_LONGEST_REASON].partition("\n")[0].rstrip(".") or type(error).__name__
    if isinstance(error, TemplateSyntaxError):
        return "syntax", f"line {error.lineno}: {reason}"
    return "refusal" if isinstance(error, _RefusalError) else "crash", reason


def _outcomes(source: str, all_variables: list[dict[str, Any]]) -> list[Outcome]:
    try:
        template = _compile(source)
    except Exception as error:  # nesting that is too deep is no TemplateSyntaxError
        return [_failure(error)] * len(all_variables)
    return [_render(template, variables) for variables in all_variables]


if __name__ == "__main__":
    faulthandler.dump_traceback_later(_LONGEST_LIFE, exit=True)
    for trial in json.load(sys.stdin):
        sys.stdout.write(json.dumps(_outcomes(*trial)) + "\n")
        sys.stdout.flush()
