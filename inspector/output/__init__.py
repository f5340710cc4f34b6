"""From rows to a terminal, a file or a page."""
