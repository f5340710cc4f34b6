"""Analyses that explain what a vocabulary does to a text."""
