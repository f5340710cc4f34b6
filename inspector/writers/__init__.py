"""Turning a vocabulary into the content of a file, with one module for each format."""
