"""Analyses that tell where a vocabulary and its tokens came from."""
