"""Vocabularies, tokens, merges and the Unicode facts about them."""
