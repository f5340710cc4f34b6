"""One module for each kind of evidence, with its `Signal` records and a `run` that posts reasons.

The records' names are part of the output, so three differ from their modules: `shared_stems` gives
"family", `spam_majority` gives "company", and `substrings` gives "piece". `word_surprise` gives
"rank surprise", as `surprise` does.
"""
