"""Moved to `inspector.languages.parallel`."""

from inspector.languages.names import parse_language
from inspector.languages.parallel import CAVEAT, LANGUAGES, parallel_text

__all__ = ["CAVEAT", "LANGUAGES", "parallel_text", "parse_language"]
