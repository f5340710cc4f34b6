"""Forensics for the vocabularies of LLM tokenizers. This module names the whole public API.

>>> import inspector
>>> vocabulary = inspector.load("o200k_base")
>>> inspector.longest(vocabulary, "Han", n=1)[0]["id"]
181081
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from inspector.analysis.compare.changes import diff_changes as diff_changes
    from inspector.analysis.compare.compare import compare as compare
    from inspector.analysis.compare.diff import diff as diff
    from inspector.analysis.compare.diff import diff_tokens as diff_tokens
    from inspector.analysis.compare.info import info as info
    from inspector.analysis.compare.scripts import scripts as scripts
    from inspector.analysis.find.check.analysis import check as check
    from inspector.analysis.find.defects import defects as defects
    from inspector.analysis.find.judge.analysis import judge as judge
    from inspector.analysis.find.probe.analysis import probe as probe
    from inspector.analysis.find.suspicious import families as families
    from inspector.analysis.find.suspicious import suspicious as suspicious
    from inspector.analysis.find.undertrained import undertrained as undertrained
    from inspector.analysis.fix.ban import ban as ban
    from inspector.analysis.fix.convert import convert as convert
    from inspector.analysis.fix.extend import extend as extend
    from inspector.analysis.fix.prune import prune as prune
    from inspector.analysis.fix.train import train as train
    from inspector.analysis.look.decode import decode as decode
    from inspector.analysis.look.fragments import fragments as fragments
    from inspector.analysis.look.longest import longest as longest
    from inspector.analysis.look.search import search as search
    from inspector.analysis.look.show import show as show
    from inspector.analysis.origin.ancestry.analysis import ancestry as ancestry
    from inspector.analysis.origin.ancestry.analysis import blocks as blocks
    from inspector.analysis.origin.mixture.analysis import mixture as mixture
    from inspector.analysis.origin.mixture.era import era as era
    from inspector.analysis.origin.mixture.share import mixture_of as mixture_of
    from inspector.analysis.origin.scan.analysis import scan as scan
    from inspector.analysis.text.cost import cost as cost
    from inspector.analysis.text.labels import labels as labels
    from inspector.analysis.text.tokenize import tokenize as tokenize
    from inspector.analysis.text.why import why as why
    from inspector.analysis.text.words import words as words
    from inspector.core.errors import InspectorError as InspectorError
    from inspector.core.vocabulary import Token as Token
    from inspector.core.vocabulary import Vocabulary as Vocabulary
    from inspector.review.audit import Audit as Audit
    from inspector.sources.choose import load as load

# Each name is imported when it is first used, so that a command pays only for what it runs.
_MODULES = {
    "Audit": "review.audit",
    "InspectorError": "core.errors",
    "Token": "core.vocabulary",
    "Vocabulary": "core.vocabulary",
    "ancestry": "analysis.origin.ancestry.analysis",
    "ban": "analysis.fix.ban",
    "blocks": "analysis.origin.ancestry.analysis",
    "check": "analysis.find.check.analysis",
    "compare": "analysis.compare.compare",
    "convert": "analysis.fix.convert",
    "cost": "analysis.text.cost",
    "decode": "analysis.look.decode",
    "defects": "analysis.find.defects",
    "diff": "analysis.compare.diff",
    "diff_changes": "analysis.compare.changes",
    "diff_tokens": "analysis.compare.diff",
    "era": "analysis.origin.mixture.era",
    "extend": "analysis.fix.extend",
    "families": "analysis.find.suspicious",
    "fragments": "analysis.look.fragments",
    "info": "analysis.compare.info",
    "judge": "analysis.find.judge.analysis",
    "labels": "analysis.text.labels",
    "load": "sources.choose",
    "longest": "analysis.look.longest",
    "mixture": "analysis.origin.mixture.analysis",
    "mixture_of": "analysis.origin.mixture.share",
    "probe": "analysis.find.probe.analysis",
    "prune": "analysis.fix.prune",
    "scan": "analysis.origin.scan.analysis",
    "scripts": "analysis.compare.scripts",
    "search": "analysis.look.search",
    "show": "analysis.look.show",
    "suspicious": "analysis.find.suspicious",
    "tokenize": "analysis.text.tokenize",
    "train": "analysis.fix.train",
    "undertrained": "analysis.find.undertrained",
    "why": "analysis.text.why",
    "words": "analysis.text.words",
}


def __dir__() -> list[str]:
    return list(_MODULES)


if not TYPE_CHECKING:
    __all__ = list(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'inspector' has no attribute '{name}'")
        from inspector.core.arguments import checked

        found = getattr(import_module(f"inspector.{_MODULES[name]}"), name)
        if not isinstance(found, type):
            found = checked(found)
            found.__module__ = __name__  # where pickle looks for it
        return globals().setdefault(name, found)
