"""From a file to a `Vocabulary`: one module for each format, with a `sniff` and a `load`."""
