"""Moved to `inspector.core.vocabulary`."""

from inspector.core.vocabulary import by_script as by_script
