"""The options of a scan, and the combinations that are refused."""

import os
from dataclasses import dataclass
from typing import Literal

from inspector.core.errors import InspectorError, check_choice
from inspector.core.files import AnyPath
from inspector.corpus import on_ray
from inspector.corpus.documents import Reading
from inspector.corpus.remote import is_url

By = Literal["token", "document", "site"]
Rule = Literal["evidence", "tokens"]


@dataclass(frozen=True, kw_only=True)
class Options:
    query: str | None = None
    by: By = "token"
    all: bool = False
    unseen: bool = False
    min_hits: int = 2
    rule: Rule | None = None
    reading: Reading
    clean: AnyPath | None = None
    jobs: int | None = None
    ray: str | None = None
    state: AnyPath | None = None
    skip_damaged: bool = False
    is_gate: bool = False
    """Whether the exit code will vouch for the corpus."""

    @property
    def counts_only(self) -> bool:
        return self.all or self.unseen

    @property
    def flags_on_evidence(self) -> bool:
        """Whether the rule is `evidence`: the default, unless a query or --min-hits is given."""
        if self.rule is not None:
            return self.rule == "evidence"
        return self.query is None and self.min_hits == 2 and not self.counts_only

    def __post_init__(self) -> None:
        check_choice("value for --by", self.by, ("token", "document", "site"))
        if self.rule is not None:
            check_choice("rule", self.rule, ("evidence", "tokens"))
        if self.all and self.unseen:
            raise InspectorError("--all already lists the unseen tokens. Give one of the two.")
        if self.counts_only and (self.by != "token" or self.clean is not None or self.rule):
            raise InspectorError(
                "--all and --unseen count tokens and flag no document. "
                "Leave them out for --by, --rule and --clean."
            )
        if self.min_hits < 1 or (self.jobs is not None and self.jobs < 1):
            raise InspectorError("--min-hits and --jobs count from 1. Give 1 or more.")
        if self.ray is not None:
            on_ray.check_address(self.ray)
            if self.jobs:
                raise InspectorError("With --ray, the cluster decides on cores. Leave out --jobs.")
        for flag, folder in (("--clean", self.clean), ("--state", self.state)):
            if folder is not None and (not os.fspath(folder) or is_url(os.fspath(folder))):
                raise InspectorError(f"{flag} writes to a folder. Give it a path, not '{folder}'.")
