"""Finding the tokens that betray spam in a tokenizer's training text, with the evidence."""
