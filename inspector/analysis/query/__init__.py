"""The query language: its grammar, matching and sort orders."""
