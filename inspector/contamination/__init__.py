"""Finds the tokens that betray spam in a tokenizer's training text, with the evidence.

Start at `detect.py`. These words are used throughout:

- A *trade* is a line of business that spams, such as gambling.
- A *phrase* is a token in a script where one token can hold several words, such as Chinese.
- A *term* of the lexicon is *jargon* (a trade's own word), a *topic* word (poker), or a *hint*
  ("register"), which counts only with other evidence.
- *Surprise* is how many times rarer a phrase is in ordinary text than its rank implies.
- A *vote* is an unrelated vocabulary that has the same token.
- A token is *ordinary* if it is a word, is part of one, or has two votes.
- A token's *key* is its text in the form that is compared: see `keys.py`.
"""
