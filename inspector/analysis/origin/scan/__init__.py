"""Which documents of a corpus hold spam, or the tokens of a query."""
