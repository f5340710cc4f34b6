"""Forensics for the vocabularies of LLM tokenizers. This module names the whole public API.

>>> import inspector
>>> vocabulary = inspector.load("o200k_base")
>>> inspector.longest(vocabulary, "Han", n=1)[0]["id"]
181081
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from inspector.analysis.cost import cost
    from inspector.analysis.decode import decode
    from inspector.analysis.defects import defects
    from inspector.analysis.diff import diff, diff_tokens
    from inspector.analysis.fragments import fragments
    from inspector.analysis.info import info
    from inspector.analysis.labels import labels
    from inspector.analysis.longest import longest
    from inspector.analysis.scripts import scripts
    from inspector.analysis.search import search
    from inspector.analysis.show import show
    from inspector.analysis.suspicious import families, suspicious
    from inspector.analysis.tokenize import tokenize
    from inspector.analysis.undertrained import undertrained
    from inspector.analysis.why import why
    from inspector.contamination.audit import Audit
    from inspector.core.errors import InspectorError
    from inspector.core.token import Token
    from inspector.core.vocabulary import Vocabulary
    from inspector.sources.choose import load
    from inspector.text.training import train

__all__ = [
    "Audit",
    "InspectorError",
    "Token",
    "Vocabulary",
    "cost",
    "decode",
    "defects",
    "diff",
    "diff_tokens",
    "families",
    "fragments",
    "info",
    "labels",
    "load",
    "longest",
    "scripts",
    "search",
    "show",
    "suspicious",
    "tokenize",
    "train",
    "undertrained",
    "why",
]

# Each name is imported when first used, so that a command pays only for what it runs.
_HOMES = {
    "Audit": "contamination.audit",
    "InspectorError": "core.errors",
    "Token": "core.token",
    "Vocabulary": "core.vocabulary",
    "diff_tokens": "analysis.diff",
    "families": "analysis.suspicious",
    "load": "sources.choose",
    "train": "text.training",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'inspector' has no attribute '{name}'")
        from inspector.core.arguments import checked

        found = getattr(import_module(f"inspector.{_HOMES.get(name, f'analysis.{name}')}"), name)
        globals()[name] = found if isinstance(found, type) else checked(found)
        return globals()[name]
