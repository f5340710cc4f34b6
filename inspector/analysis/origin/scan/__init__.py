"""Which documents of a corpus hold the tokens of a query."""
