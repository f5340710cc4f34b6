"""The user's key, which comes only from INSPECTOR_API_KEY and reaches no output."""

import os
import re

from inspector.core.errors import InspectorError

VARIABLE = "INSPECTOR_API_KEY"

_SHORT = 8
"""A shorter key, such as `none`, is hidden only where it stands alone: not in "nonempty"."""


class Key:
    def __init__(self) -> None:
        self._secret = secret = os.environ.get(VARIABLE, "").strip()
        if not (secret.isascii() and secret.isprintable()):
            raise InspectorError(f"{VARIABLE} has a character that no key has. Set it again.")
        pattern = re.escape(secret) if secret else "(?!)"
        self._pattern = re.compile(rf"(?<!\w){pattern}(?!\w)" if len(secret) < _SHORT else pattern)

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self._secret}"} if self._secret else {}

    @property
    def remedy(self) -> str:
        """What to do if a server refuses the key."""
        return f"Check the key in {VARIABLE}." if self._secret else f"Put its key in {VARIABLE}."

    def is_in(self, text: str) -> bool:
        return self._pattern.search(text) is not None

    def hide(self, text: str) -> str:
        return self._pattern.sub("[key]", text)
