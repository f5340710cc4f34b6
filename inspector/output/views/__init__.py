"""What each command shows a person, as lines that the CLI and the TUI both draw."""
