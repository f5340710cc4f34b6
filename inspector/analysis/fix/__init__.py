"""Analyses that build a vocabulary, or act on its findings."""
