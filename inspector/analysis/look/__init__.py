"""Analyses that look at the tokens of one vocabulary."""
