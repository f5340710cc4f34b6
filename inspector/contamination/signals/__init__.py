"""One module for each kind of evidence. Each has a `run`; `detect` orders them."""
