"""Forensics for the vocabularies of LLM tokenizers. This module names the whole public API.

>>> import inspector
>>> vocabulary = inspector.load("o200k_base")
>>> inspector.longest(vocabulary, "Han", n=1)[0]["id"]
181081
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from inspector.analysis.audit.defects import defects
    from inspector.analysis.audit.suspicious import families, suspicious
    from inspector.analysis.audit.undertrained import undertrained
    from inspector.analysis.compare.diff import diff, diff_tokens
    from inspector.analysis.compare.info import info
    from inspector.analysis.compare.scripts import scripts
    from inspector.analysis.look.decode import decode
    from inspector.analysis.look.fragments import fragments
    from inspector.analysis.look.longest import longest
    from inspector.analysis.look.show import show
    from inspector.analysis.query.match import search
    from inspector.analysis.text.cost import cost
    from inspector.analysis.text.labels import labels
    from inspector.analysis.text.tokenize import tokenize
    from inspector.analysis.text.why import why
    from inspector.contamination.audit import Audit
    from inspector.core.errors import InspectorError
    from inspector.core.vocabulary import Token, Vocabulary
    from inspector.encoding.training import train
    from inspector.sources.choose import load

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
    "Token": "core.vocabulary",
    "Vocabulary": "core.vocabulary",
    "diff_tokens": "analysis.compare.diff",
    "families": "analysis.audit.suspicious",
    "load": "sources.choose",
    "train": "encoding.training",
    "search": "analysis.query.match",
    **{n: f"analysis.look.{n}" for n in ("longest", "show", "fragments", "decode")},
    **{n: f"analysis.compare.{n}" for n in ("info", "scripts", "diff")},
    **{n: f"analysis.audit.{n}" for n in ("suspicious", "defects", "undertrained")},
    **{n: f"analysis.text.{n}" for n in ("tokenize", "why", "labels", "cost")},
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'inspector' has no attribute '{name}'")
        from inspector.core.arguments import checked

        found = getattr(import_module(f"inspector.{_HOMES[name]}"), name)
        globals()[name] = found if isinstance(found, type) else checked(found)
        return globals()[name]
