"""Parse the ways in which people write a place on the Hugging Face hub."""

import os
import re
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import quote, unquote

from inspector.core.errors import InspectorError

_NAME = r"[A-Za-z0-9_][A-Za-z0-9_.-]*"
_REVISION = r"refs/(?:pr|convert)/[^/]+|[^/]+"
_PLAIN = rf"({_NAME}/{_NAME})(/[^@]*)?(?:@(\S+))?"
_HF_PATH = rf"(?:models/)?({_NAME}(?:/{_NAME})?)(?:@({_REVISION}))?(/.*)?"
_PAGE = (
    rf"({_NAME}(?:/{_NAME})??)"
    rf"(?:/(?:tree|blob|resolve|raw|commits?)/({_REVISION})(/.*)?|/discussions.*)?/?"
)


class Address(NamedTuple):
    """A model's repository, or a folder or file in it."""

    repository: str
    """`org/name`"""
    revision: str = "main"
    path: str = ""
    """Empty for the whole repository."""

    def __str__(self) -> str:
        """The address in a form that `parse` reads back."""
        revision = "" if self.revision == "main" else "@" + self.revision
        if "/" not in self.repository:  # an old id, such as gpt2
            return f"hf://{self.repository}@{quote(self.revision, safe='')}/{self.path}"
        return f"{PurePosixPath(self.repository, self.path)}{revision}"

    def with_path_from_revision(self) -> "Address | None":
        """The other meaning of `org/name@a/b`: folder `b` of branch `a`, and not branch `a/b`."""
        match = re.fullmatch(rf"((?>{_REVISION}))/(.+)", self.revision)
        return _address(self.repository, match[1], match[2]) if match and not self.path else None


def parse(text: str, *, surely_on_hub: bool = False) -> Address | None:
    """Return the place that `text` names, or None if it is more likely a mistyped local path.

    These are the same: `org/name/sub@v1`, `hf://org/name@v1/sub`, and
    `https://huggingface.co/org/name/tree/v1/sub`.
    """
    hosts = r"(?:https?://)?(?:www\.)?(?:huggingface|hf)\.co"
    if mirror := os.environ.get("HF_ENDPOINT"):
        hosts += "|" + re.escape(mirror.rstrip("/"))
    if text.startswith("hf://"):
        return _from_url(text, text.removeprefix("hf://"), _HF_PATH)
    if page := re.match(rf"(?:{hosts})/([^?#]*)", text):
        return _from_url(text, page[1], _PAGE)
    if re.match(r"https?://", text):
        raise InspectorError(
            f"{text} is not on the Hugging Face hub. Download the file, and give its path."
        )
    match = re.fullmatch(_PLAIN, text)
    if match is None:
        return None
    address = _address(match[1], match[3], match[2])
    starts_here = os.path.isdir(text.partition("/")[0])  # noqa: PTH112
    return None if address.path and starts_here and not surely_on_hub else address


def _from_url(url: str, rest: str, pattern: str) -> Address:
    match = re.fullmatch(pattern, rest)
    if match is None or rest.startswith(("datasets/", "spaces/", "collections/", "buckets/")):
        raise InspectorError(
            f"{url} is not a model's repository. Give a model as org/name, or download the file "
            "and give its path."
        )
    return _address(match[1], unquote(match[2] or ""), unquote(match[3] or ""))


def _address(repository: str, revision: str | None, path: str | None) -> Address:
    return Address(repository, revision or "main", (path or "").strip("/"))
