"""The command line. Each command has a module in `commands`, imported only when it is run."""
