"""Check a model's files for the faults of a tokenizer that break the model."""
