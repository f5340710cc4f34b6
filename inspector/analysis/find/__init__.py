"""Analyses that find what should not be in a vocabulary."""
