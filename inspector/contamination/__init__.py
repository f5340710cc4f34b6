"""Finds the tokens that betray spam in a tokenizer's training text, with the evidence.

Start at `detect.py`. A *trade* is a line of business that spams, such as gambling. A *phrase* is a
token in a script where one token can hold several words, such as Chinese.
"""
