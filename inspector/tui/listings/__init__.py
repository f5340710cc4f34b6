"""What each view lists. A listing is made in a worker, and drawn a row at a time."""
