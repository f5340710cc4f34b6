"""Analyses that describe whole vocabularies and compare them."""
