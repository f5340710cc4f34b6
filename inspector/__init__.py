"""Forensics for the vocabularies of LLM tokenizers. This module names the whole public API.

>>> import inspector
>>> vocabulary = inspector.load("o200k_base")
>>> inspector.longest(vocabulary, "Han", n=1)[0]["id"]
181081
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from inspector.analysis.compare.changes import diff_changes
    from inspector.analysis.compare.compare import compare
    from inspector.analysis.compare.diff import diff, diff_tokens
    from inspector.analysis.compare.info import info
    from inspector.analysis.compare.scripts import scripts
    from inspector.analysis.find.defects import defects
    from inspector.analysis.find.suspicious import families, suspicious
    from inspector.analysis.find.undertrained import undertrained
    from inspector.analysis.fix.ban import ban
    from inspector.analysis.fix.convert import convert
    from inspector.analysis.fix.prune import prune
    from inspector.analysis.fix.train import train
    from inspector.analysis.look.decode import decode
    from inspector.analysis.look.fragments import fragments
    from inspector.analysis.look.longest import longest
    from inspector.analysis.look.search import search
    from inspector.analysis.look.show import show
    from inspector.analysis.origin.ancestry.analysis import ancestry, blocks
    from inspector.analysis.origin.mixture.analysis import mixture
    from inspector.analysis.origin.scan.analysis import scan
    from inspector.analysis.text.cost import cost
    from inspector.analysis.text.labels import labels
    from inspector.analysis.text.tokenize import tokenize
    from inspector.analysis.text.why import why
    from inspector.analysis.text.words import words
    from inspector.core.errors import InspectorError
    from inspector.core.vocabulary import Token, Vocabulary
    from inspector.review.audit import Audit
    from inspector.sources.choose import load

__all__ = [
    "Audit",
    "InspectorError",
    "Token",
    "Vocabulary",
    "ancestry",
    "ban",
    "blocks",
    "compare",
    "convert",
    "cost",
    "decode",
    "defects",
    "diff",
    "diff_changes",
    "diff_tokens",
    "families",
    "fragments",
    "info",
    "labels",
    "load",
    "longest",
    "mixture",
    "prune",
    "scan",
    "scripts",
    "search",
    "show",
    "suspicious",
    "tokenize",
    "train",
    "undertrained",
    "why",
    "words",
]

# Each name is imported when first used, so that a command pays only for what it runs. A function
# that has its command's name is found through the registry.
_OTHER_MODULES = {
    "Audit": "inspector.review.audit",
    "InspectorError": "inspector.core.errors",
    "Token": "inspector.core.vocabulary",
    "Vocabulary": "inspector.core.vocabulary",
    "diff_tokens": "inspector.analysis.compare.diff",
    "blocks": "inspector.analysis.origin.ancestry.analysis",
    "diff_changes": "inspector.analysis.compare.changes",
    "families": "inspector.analysis.find.suspicious",
    "load": "inspector.sources.choose",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'inspector' has no attribute '{name}'")
        from inspector.analysis import registry
        from inspector.core.arguments import checked

        found = getattr(import_module(_OTHER_MODULES.get(name) or registry.find(name).module), name)
        globals()[name] = found if isinstance(found, type) else checked(found)
        return globals()[name]
