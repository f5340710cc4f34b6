"""From a vocabulary to rows. The CLI, the TUI and the API all call these functions."""
