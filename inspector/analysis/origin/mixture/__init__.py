"""The shares of languages and of code in a vocabulary's training text."""
