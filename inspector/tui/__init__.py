"""The Textual app. It holds no analysis of its own."""
