"""One module for each kind of evidence. Each has a `run`, and `detect` puts them in order."""
