"""A module for each group of the benchmark. Its `results(bench)` yields the table's rows."""
