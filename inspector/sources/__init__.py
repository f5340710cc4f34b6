"""From what the user typed to a vocabulary: known names, caches, OpenAI and the hub."""
