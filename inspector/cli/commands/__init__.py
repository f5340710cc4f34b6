"""A module for each command: its options, and the call of its analysis."""
