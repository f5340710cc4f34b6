"""Vocabularies, tokens, merges and the Unicode facts about them."""

import time

IMPORTED_AT = time.time()
"""The cache compares this with the times of the files of code."""
