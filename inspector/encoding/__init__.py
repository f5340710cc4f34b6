"""What a vocabulary does to a text, and how a text makes a vocabulary."""
