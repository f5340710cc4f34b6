"""One module for each kind of evidence. Each has `run(evidence)`; `detect` orders them."""
