"""One modal screen in each module."""
