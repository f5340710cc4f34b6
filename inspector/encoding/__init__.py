"""Encoding text with a vocabulary, explaining the result, and training a vocabulary."""
